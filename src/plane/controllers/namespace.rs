//! Empties a namespace that is being deleted, and then lets it go.

use std::sync::Arc;

use futures_util::future::try_join_all;
use k8s_openapi::api::core::v1::Namespace;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use serde_json::Value;
use tokio::task::JoinSet;

use super::cluster::Object;
use super::{Cluster, Controller, Next, spawn};
use crate::informer::{Watched, WorkQueue};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::{Api, Part, Registry};
use crate::plane::apiserver::{ApiResult, CONTENT_FINALIZER};
use crate::plane::store::Reader;

struct Namespaces {
    registry: Arc<Registry>,
    namespaces: Api<Namespace>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let queue = Arc::<WorkQueue>::default();
    let for_handler = queue.clone();
    cluster.objects.on_change(move |delta| match delta.object() {
        namespace if namespace.is::<Namespace>() => for_handler.add(namespace.facets.name.clone()),
        content if delta.is_gone() && content.kind.namespaced => for_handler.add(content.facets.namespace.clone()),
        _ => {}
    });
    let controller = Namespaces { registry: cluster.registry.clone(), namespaces: Api::new(&cluster.registry) };
    spawn(Arc::new(controller), queue, cluster, tasks);
}

impl Controller for Namespaces {
    const NAME: &'static str = "namespace-controller";

    async fn sync(&self, name: &str) -> ApiResult<Next> {
        let Some(namespace) =
            self.namespaces.get("", name)?.filter(|found| found.metadata.deletion_timestamp.is_some())
        else {
            return Ok(None);
        };
        let registry = &self.registry;
        let kinds = registry.kinds();
        let entries =
            kinds.stored().filter(|kind| kind.namespaced).flat_map(|kind| registry.store.list(&kind.prefix(name)));
        let content = entries.map(|entry| Object::of(registry, &entry)).collect::<ApiResult<Vec<_>>>()?;
        if content.is_empty() {
            let release =
                |object: &mut Value| object["spec"].keep("finalizers", |finalizer| finalizer != CONTENT_FINALIZER);
            self.namespaces.edit(&namespace, Part::Finalize, release).await?;
        }
        // What is already marked goes in its own time, and brings the namespace back here when it does.
        let unmarked = content.iter().filter(|object| object.facets.deletion_timestamp.is_none());
        try_join_all(
            unmarked
                .map(|object| registry.delete_exactly(object.target(), (object.uid(), None), DeleteOptions::default())),
        )
        .await?;
        Ok(None)
    }
}
