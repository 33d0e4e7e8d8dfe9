//! Puts the cluster together: registry, node, controllers and API server.

use std::sync::Arc;

use axum::Router;
use tokio::task::JoinSet;

use super::apiserver::access::rbac;
use super::apiserver::access::tokens::Tokens;
use super::apiserver::aggregator::front_proxy;
use super::apiserver::registry::Registry;
use super::apiserver::{ApiServer, AuditLog, bootstrap, exempt, metrics};
use super::controllers::{self, Cluster};
use super::identity::Identity;
use super::image::ImageRegistry;
use super::{ClusterOptions, Ground, Pki, journal, node};
use crate::error::Result;

pub(super) async fn start(
    ground: &Ground,
    identity: Arc<Identity>,
    glance: Arc<ImageRegistry>,
    pki: &Pki,
    options: &ClusterOptions,
    tasks: &mut JoinSet<()>,
) -> Result<(Router, Arc<Cluster>, Arc<node::Kubelet>)> {
    let audit = options.audit_log.as_deref().map(AuditLog::open).transpose()?;
    let registry = Arc::new(Registry::new(ground.store.clone(), ground.clock.clone(), options.node.is_real()));
    let address = ground.endpoints.kubernetes.trim_start_matches("https://").to_owned();
    // No stored rule may keep the plane from starting, since only a plane that runs can be rid of it.
    let port = address.rsplit(':').next().and_then(|port| port.parse().ok());
    let basics = exempt(bootstrap::ensure(&registry, port)).await;

    let cluster = Cluster::new(&registry, glance, options, &pki.authority.certificate, &ground.state_dir);
    // Side by side, so that their writes share the store's syncs.
    let (metered, published, runtimes, node, class, (), ()) = tokio::join!(
        exempt(metrics::register(&registry)),
        exempt(front_proxy::ensure(&registry, &pki.authority.certificate)),
        exempt(node::classes::ensure(&cluster)),
        exempt(node::start(&cluster, &ground.state_dir, tasks)),
        exempt(controllers::ensure_storage_class(&cluster)),
        rbac::defaults::ensure(&registry),
        controllers::ensure_project_namespaces(&cluster)
    );
    for failure in [basics, metered, published, runtimes, class].into_iter().filter_map(|outcome| outcome.err()) {
        journal::error(format_args!("cannot restore one of the cluster's own objects: {failure}"));
    }
    let (node, tokens) = (node?, Tokens::new(&registry));
    exempt(Box::pin(options.fleet.seed(&registry))).await?;
    controllers::start(&cluster, tasks);
    cluster.start(tasks);
    let server = ApiServer { ground: ground.clone(), registry, identity, tokens, audit, node: node.clone(), address };
    Ok((server.router(), cluster, node))
}
