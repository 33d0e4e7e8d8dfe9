//! The objects other than pods and nodes that placement depends on.

use std::collections::BTreeMap;
use std::sync::Arc;

use k8s_openapi::api::apps::v1::{ReplicaSet, StatefulSet};
use k8s_openapi::api::core::v1::{Namespace, PersistentVolume, PersistentVolumeClaim, ReplicationController, Service};
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use k8s_openapi::api::storage::v1::StorageClass;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

#[derive(Clone, Default)]
pub(super) struct Related {
    pub(super) namespaces: Shelf<Namespace>,
    pub(super) services: Shelf<Service>,
    pub(super) replication_controllers: Shelf<ReplicationController>,
    pub(super) replica_sets: Shelf<ReplicaSet>,
    pub(super) stateful_sets: Shelf<StatefulSet>,
    pub(super) budgets: Shelf<PodDisruptionBudget>,
    pub(super) claims: Shelf<PersistentVolumeClaim>,
    pub(super) volumes: Shelf<PersistentVolume>,
    pub(super) classes: Shelf<StorageClass>,
}

/// By namespace, which is empty for a kind that has none, and then by name.
#[derive(Clone, Default)]
pub(super) struct Shelf<T>(BTreeMap<String, BTreeMap<String, Arc<T>>>);

impl<T: k8s_openapi::Metadata<Ty = ObjectMeta>> Shelf<T> {
    pub(super) fn get(&self, namespace: &str, name: &str) -> Option<&T> {
        self.0.get(namespace)?.get(name).map(AsRef::as_ref)
    }

    pub(super) fn within(&self, namespace: &str) -> impl Iterator<Item = &T> + use<'_, T> {
        self.0.get(namespace).into_iter().flat_map(BTreeMap::values).map(AsRef::as_ref)
    }

    pub(super) fn set(&mut self, object: Arc<T>, gone: bool) {
        let ObjectMeta { namespace, name, .. } = object.metadata();
        let (namespace, name) = (namespace.clone().unwrap_or_default(), name.clone().unwrap_or_default());
        if !gone {
            self.0.entry(namespace).or_default().insert(name, object);
        } else if self.0.get_mut(&namespace).is_some_and(|names| names.remove(&name).is_some() && names.is_empty()) {
            self.0.remove(&namespace);
        }
    }
}
