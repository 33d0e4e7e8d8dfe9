//! One kind's cache and its writes. A write returns once the cache shows it, so no controller misses its own work.

use std::ops::Deref;
use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use serde_json::Value;

use super::cluster::caught_up;
use super::{Cluster, Typed, split_key};
use crate::informer::{Informer, Watched};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, Part, Registry, Written};

pub(crate) struct Collection<T> {
    registry: Arc<Registry>,
    api: Api<T>,
    pub(crate) cache: Arc<Informer<T>>,
}

impl<T: Typed> Collection<T> {
    pub(crate) fn new(cluster: &Cluster) -> Self {
        Self { registry: cluster.registry.clone(), api: Api::new(&cluster.registry), cache: cluster.informer() }
    }

    /// From the store, so never stale.
    pub(crate) fn fresh(&self, key: &str) -> ApiResult<Option<Arc<T>>> {
        let (namespace, name) = split_key(key);
        self.api.get(namespace, name)
    }

    pub(crate) async fn create(&self, namespace: &str, object: Value) -> ApiResult<Written> {
        self.shown(self.api.create(namespace, object).await?).await
    }

    /// Edits whichever version is the latest.
    pub(crate) async fn edit(&self, object: &T, part: Part, edit: impl Fn(&mut Value) + Sync) -> ApiResult<Written> {
        self.write(object, part, &edit).await
    }

    /// For an edit that is right only for the version that was read: any later one is a conflict.
    pub(crate) async fn edit_seen(
        &self,
        object: &T,
        part: Part,
        edit: impl Fn(&mut Value) + Sync,
    ) -> ApiResult<Written> {
        let pinned = |latest: &mut Value| {
            edit(latest);
            latest["metadata"].set("resourceVersion", object.version());
        };
        self.write(object, part, &pinned).await
    }

    async fn write(&self, object: &T, part: Part, edit: &(dyn Fn(&mut Value) + Sync)) -> ApiResult<Written> {
        self.shown(self.api.edit(object, part, edit).await?).await
    }

    pub(crate) async fn remove_finalizer(&self, object: &T, name: &str) -> ApiResult<()> {
        let remove = |latest: &mut Value| latest["metadata"].keep("finalizers", |found| found != name);
        self.write(object, Part::Main, &remove).await.map(drop)
    }

    /// Its dependents follow it.
    pub(crate) async fn delete(&self, object: &T) -> ApiResult<()> {
        self.delete_with(object, DeleteOptions { propagation_policy: Some("Background".into()), ..Default::default() })
            .await
    }

    pub(crate) async fn delete_with(&self, object: &T, options: DeleteOptions) -> ApiResult<()> {
        let written = self.registry.delete_exactly(self.api.target(object), (object.uid(), None), options).await?;
        self.shown(written).await.map(drop)
    }

    async fn shown(&self, written: Written) -> ApiResult<Written> {
        caught_up(&self.cache, written.revision).await;
        Ok(written)
    }
}

impl<T> Deref for Collection<T> {
    type Target = Informer<T>;

    fn deref(&self) -> &Informer<T> {
        &self.cache
    }
}
