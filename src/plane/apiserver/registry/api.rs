//! The registry as the plane's own controllers use it: one kind, typed.

use std::marker::PhantomData;
use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{DeleteOptions, ObjectMeta, Preconditions};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Kind, Part, Registry, StoreSource, Target, Write, Written, check_precondition, stored};
use crate::informer::Watched;
use crate::plane::apiserver::ApiResult;
use crate::plane::store::Reader;

impl Registry {
    /// Edits the latest version of an object, unless another has taken its name.
    pub(crate) async fn edit(
        &self,
        target: Target<'_>,
        uid: &str,
        part: Part,
        edit: &mut (dyn FnMut(&mut Value) + Send),
    ) -> ApiResult<Written> {
        self.edit_as(Write::default(), (target, uid), part, edit).await
    }

    async fn edit_as(
        &self,
        mut write: Write,
        (target, uid): (Target<'_>, &str),
        part: Part,
        edit: &mut (dyn FnMut(&mut Value) + Send),
    ) -> ApiResult<Written> {
        let mut change =
            |current: &mut Value| check_precondition(target, current, "uid", Some(uid)).map(|()| edit(current));
        self.update(target, part, &mut write, &mut change).await
    }

    /// Deletes an object if it still has this uid and, where one is given, this version.
    pub(crate) async fn delete_exactly(
        &self,
        target: Target<'_>,
        (uid, version): (&str, Option<&str>),
        options: DeleteOptions,
    ) -> ApiResult<Written> {
        let preconditions =
            Some(Preconditions { uid: Some(uid.to_owned()), resource_version: version.map(str::to_owned) });
        Ok(self.delete(target, &DeleteOptions { preconditions, ..options }, &mut Write::default()).await?.object)
    }
}

pub(crate) struct Api<T> {
    registry: Arc<Registry>,
    kind: Arc<Kind>,
    manager: Option<&'static str>,
    of: PhantomData<fn() -> T>,
}

impl<T: k8s_openapi::Metadata<Ty = ObjectMeta> + DeserializeOwned + Send + Sync + 'static> Api<T> {
    pub(crate) fn new(registry: &Arc<Registry>) -> Self {
        Self { kind: registry.built_in::<T>().clone(), registry: registry.clone(), manager: None, of: PhantomData }
    }

    /// For a part that is not the controller manager, so that it owns the fields that it writes.
    pub(crate) fn managed_by(self, manager: &'static str) -> Self {
        Self { manager: Some(manager), ..self }
    }

    fn write(&self) -> Write {
        Write { manager: self.manager.map(Into::into), ..Write::default() }
    }

    pub(crate) fn source(&self) -> StoreSource<T> {
        StoreSource::new(&self.registry.store, self.kind.prefix(""), stored::typed)
    }

    pub(crate) fn exists(&self, namespace: &str, name: &str) -> bool {
        self.registry.store.get(&self.kind.key(namespace, name)).is_some()
    }

    /// From the store, so never stale.
    pub(crate) fn get(&self, namespace: &str, name: &str) -> ApiResult<Option<Arc<T>>> {
        self.registry.store.get(&self.kind.key(namespace, name)).map(|entry| stored::typed(&entry)).transpose()
    }

    pub(crate) async fn create(&self, namespace: &str, object: Value) -> ApiResult<Written> {
        self.registry.create(&self.kind, namespace, object, &mut self.write()).await
    }

    pub(crate) async fn edit(
        &self,
        object: &T,
        part: Part,
        mut edit: impl FnMut(&mut Value) + Send,
    ) -> ApiResult<Written> {
        self.registry.edit_as(self.write(), (self.target(object), object.uid()), part, &mut edit).await
    }

    pub(crate) async fn delete(&self, object: &T, grace_period_seconds: Option<i64>) -> ApiResult<Written> {
        let options = DeleteOptions { grace_period_seconds, ..DeleteOptions::default() };
        self.registry.delete_exactly(self.target(object), (object.uid(), None), options).await
    }

    pub(crate) fn target<'a>(&'a self, object: &'a T) -> Target<'a> {
        let ObjectMeta { namespace, name, .. } = object.metadata();
        Target {
            kind: &self.kind,
            namespace: namespace.as_deref().unwrap_or_default(),
            name: name.as_deref().unwrap_or_default(),
        }
    }
}
