//! Keeps the default ServiceAccount and the root CA's ConfigMap in every namespace.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{ConfigMap, Namespace, ServiceAccount};
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{Cluster, Controller, Next, spawn};
use crate::informer::WorkQueue;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::{Api, Part};
use crate::plane::apiserver::{ApiResult, DEFAULT_ACCOUNT, ROOT_CA};

struct NamespaceDefaults {
    namespaces: Api<Namespace>,
    accounts: Api<ServiceAccount>,
    maps: Api<ConfigMap>,
    authority: Value,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (registry, queue) = (&cluster.registry, Arc::<WorkQueue>::default());
    let for_handler = queue.clone();
    cluster.objects.on_change(move |delta| {
        let (object, name) = (delta.object(), &delta.object().facets.name);
        if object.is::<Namespace>() {
            for_handler.add(name.clone());
        } else if (object.is::<ServiceAccount>() && name == DEFAULT_ACCOUNT)
            || (object.is::<ConfigMap>() && name == ROOT_CA)
        {
            for_handler.add(object.facets.namespace.clone());
        }
    });
    let authority = json!({"ca.crt": cluster.authority});
    let controller = NamespaceDefaults {
        namespaces: Api::new(registry),
        accounts: Api::new(registry),
        maps: Api::new(registry),
        authority,
    };
    spawn(Arc::new(controller), queue, cluster, tasks);
}

impl Controller for NamespaceDefaults {
    const NAME: &'static str = "namespace-defaults";

    async fn sync(&self, namespace: &str) -> ApiResult<Next> {
        if self.namespaces.get("", namespace)?.is_none_or(|found| found.metadata.deletion_timestamp.is_some()) {
            return Ok(None);
        }
        if !self.accounts.exists(namespace, DEFAULT_ACCOUNT) {
            self.accounts.create(namespace, json!({"metadata": {"name": DEFAULT_ACCOUNT}})).await?;
        }
        match self.maps.get(namespace, ROOT_CA)? {
            Some(map) => self.maps.edit(&map, Part::Main, |map| map.set("data", self.authority.clone())).await?,
            None => self.maps.create(namespace, json!({"metadata": {"name": ROOT_CA}, "data": self.authority})).await?,
        };
        Ok(None)
    }
}
