//! Keeps the rules of each ClusterRole with an `aggregationRule` equal to those of the roles that it selects.

use std::sync::Arc;

use futures_util::future::join_all;
use k8s_openapi::api::rbac::v1::ClusterRole;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{Cluster, Controller, Next, spawn};
use crate::informer::WorkQueue;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::access::rbac::Role;
use crate::plane::apiserver::registry::{Part, Registry, Target, stored};
use crate::plane::store::Reader;

struct RoleAggregation(Arc<Registry>);

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let queue = Arc::<WorkQueue>::default();
    let for_handler = queue.clone();
    cluster.objects.on_change(move |delta| {
        // Any role may feed any other, so one key stands for all.
        if delta.object().is::<ClusterRole>() {
            for_handler.add("clusterroles".to_owned());
        }
    });
    spawn(Arc::new(RoleAggregation(cluster.registry.clone())), queue, cluster, tasks);
}

impl Controller for RoleAggregation {
    const NAME: &'static str = "clusterrole-aggregation";

    async fn sync(&self, _: &str) -> ApiResult<Next> {
        let (registry, kind) = (&self.0, self.0.built_in::<ClusterRole>());
        let entries = registry.store.list(&kind.prefix(""));
        let roles = entries.iter().map(|entry| stored::typed::<Role>(entry)).collect::<ApiResult<Vec<_>>>()?;
        let writes = roles.iter().filter_map(|role| {
            let rules = role.aggregated(&roles).filter(|rules| *rules != role.rules)?;
            Some(async move {
                let target = Target { kind, namespace: "", name: &role.metadata.name };
                let mut fill = |object: &mut Value| object.set("rules", json!(rules));
                registry.edit(target, &role.metadata.uid, Part::Main, &mut fill).await
            })
        });
        join_all(writes).await.into_iter().find_map(Result::err).map_or(Ok(None), Err)
    }
}
