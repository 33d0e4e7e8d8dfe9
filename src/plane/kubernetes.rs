//! Puts the cluster together: registry, node, controllers and API server.

use std::sync::Arc;

use axum::Router;
use tokio::task::JoinSet;

use super::apiserver::access::rbac;
use super::apiserver::access::tokens::Tokens;
use super::apiserver::aggregator::front_proxy;
use super::apiserver::registry::Registry;
use super::apiserver::{ApiServer, AuditLog, bootstrap};
use super::controllers::{self, Cluster};
use super::identity::Identity;
use super::{ClusterOptions, Ground, Pki, node};
use crate::error::Result;

pub(super) async fn start(
    ground: &Ground,
    identity: Arc<Identity>,
    pki: &Pki,
    options: &ClusterOptions,
    tasks: &mut JoinSet<()>,
) -> Result<Router> {
    let audit = options.audit_log.as_deref().map(AuditLog::open).transpose()?;
    let registry = Arc::new(Registry::new(ground.store.clone(), ground.clock.clone()));
    let address = ground.endpoints.kubernetes.trim_start_matches("https://").to_owned();
    bootstrap::ensure(&registry, address.rsplit(':').next().and_then(|port| port.parse().ok())).await?;

    let cluster = Cluster::new(&registry, options, &pki.authority.certificate);
    // Side by side, so that their writes share the store's syncs.
    let (published, logs, class, (), ()) = tokio::join!(
        front_proxy::ensure(&registry, &pki.authority.certificate),
        node::start(&cluster, tasks),
        controllers::ensure_storage_class(&cluster),
        rbac::defaults::ensure(&registry),
        controllers::ensure_project_namespaces(&cluster)
    );
    class?;
    let (logs, tokens) = (logs?, Tokens::new(&registry));
    published?;
    controllers::start(&cluster, tasks);
    cluster.start(tasks);
    Ok(ApiServer { registry, identity, tokens, audit, logs, address }.router())
}
