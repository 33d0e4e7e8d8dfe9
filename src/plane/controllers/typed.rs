//! What controllers read from the metadata of any built-in object.

use jiff::Timestamp;
use k8s_openapi::Metadata;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::informer::object_key;

pub(crate) trait Typed: Metadata<Ty = ObjectMeta> + DeserializeOwned + Send + Sync + 'static {
    fn name(&self) -> &str {
        self.metadata().name.as_deref().unwrap_or_default()
    }

    fn namespace(&self) -> &str {
        self.metadata().namespace.as_deref().unwrap_or_default()
    }

    /// The informer's key for `name` in this object's namespace. With `""`, what all such keys begin with.
    fn key_beside(&self, name: &str) -> String {
        object_key(Some(self.namespace()), name)
    }

    fn label(&self, key: &str) -> Option<&str> {
        self.metadata().labels.as_ref()?.get(key).map(String::as_str)
    }

    fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata().annotations.as_ref()?.get(key).map(String::as_str)
    }

    fn created(&self) -> Timestamp {
        self.metadata().creation_timestamp.as_ref().map_or(Timestamp::UNIX_EPOCH, |time| time.0)
    }

    fn is_deleting(&self) -> bool {
        self.metadata().deletion_timestamp.is_some()
    }

    fn has_finalizer(&self, name: &str) -> bool {
        self.metadata().finalizers.iter().flatten().any(|found| found == name)
    }

    fn controller(&self) -> Option<&OwnerReference> {
        self.metadata().owner_references.iter().flatten().find(|owner| owner.controller == Some(true))
    }

    /// The key of its controller, if that is an `O`.
    fn controller_key<O: Typed>(&self) -> Option<String> {
        let owner = self.controller().filter(|owner| owner.kind == O::KIND && owner.api_version == O::API_VERSION)?;
        Some(self.key_beside(&owner.name))
    }

    /// The owner reference by which it controls another object.
    fn as_controller(&self) -> Value {
        json!({"apiVersion": Self::API_VERSION, "kind": Self::KIND, "name": self.name(), "uid": self.metadata().uid,
            "controller": true, "blockOwnerDeletion": true})
    }

    /// As a claim's, an endpoint's or an event's reference to it.
    fn as_reference(&self) -> Value {
        let ObjectMeta { namespace, name, uid, resource_version, .. } = self.metadata();
        json!({"apiVersion": Self::API_VERSION, "kind": Self::KIND, "namespace": namespace, "name": name, "uid": uid,
            "resourceVersion": resource_version})
    }
}

impl<T: Metadata<Ty = ObjectMeta> + DeserializeOwned + Send + Sync + 'static> Typed for T {}
