//! What the built-in plugins ask of the store, and how they refuse.

use std::sync::Arc;

use k8s_openapi::Resource;
use serde_json::Value;

use super::Request;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::stored;
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::Reader;

impl Request<'_> {
    pub(super) fn find<T: Resource>(&self, namespace: &str, name: &str) -> ApiResult<Option<Value>> {
        let entry = self.registry.store.get(&self.registry.built_in::<T>().key(namespace, name));
        entry.map(|entry| stored::json(&entry)).transpose()
    }

    /// For kinds with few objects that every write of another kind reads: each is decoded once.
    pub(super) fn all<T: Resource>(&self, namespace: &str) -> ApiResult<Vec<Arc<Value>>> {
        let entries = self.registry.store.list(&self.registry.built_in::<T>().prefix(namespace));
        entries.iter().map(|entry| stored::typed(entry)).collect()
    }

    pub(super) fn refuse(&self, object: &Value, cause: impl std::fmt::Display) -> ApiError {
        let metadata = &object["metadata"];
        ApiError::forbidden(self.target.kind, metadata["name"].as_str().unwrap_or(metadata.text("generateName")), cause)
    }
}
