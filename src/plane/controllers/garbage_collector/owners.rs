//! Whether the owner that a reference names is still there.

use std::collections::HashSet;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Event;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use parking_lot::Mutex;
use serde_json::json;

use super::waits_on;
use crate::informer::{Delta, Watched};
use crate::model::kube::edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, FOREGROUND, Facets, Registry};
use crate::plane::controllers::Cluster;
use crate::plane::controllers::cluster::{BY_OWNER, Object};
use crate::plane::store::Reader;

#[derive(PartialEq)]
pub(super) enum Owner {
    Present,
    /// Being deleted in the foreground, and waiting for its dependents.
    Waiting,
    Gone,
    /// It cannot be looked up, so its dependent is left alone.
    Unknown,
}

pub(super) struct Owners {
    cluster: Arc<Cluster>,
    events: Api<Event>,
    /// The uids of owners that were seen to go and still have dependents. Their kind may go before those do.
    gone: Mutex<HashSet<String>>,
    /// The keys of dependents that wait for a definition of their owner's kind.
    unresolved: Mutex<HashSet<String>>,
}

impl Owners {
    pub(super) fn new(cluster: &Arc<Cluster>) -> Self {
        let events = Api::new(&cluster.registry);
        Self { cluster: cluster.clone(), events, gone: Mutex::default(), unresolved: Mutex::default() }
    }

    /// Returns the keys of the dependents whose owners may now be known.
    pub(super) fn notice(&self, delta: &Delta<Object>) -> HashSet<String> {
        let (object, mut gone) = (delta.object(), self.gone.lock());
        let has_dependents = |uid: &str| !self.cluster.objects.find(BY_OWNER, uid).is_empty();
        if delta.is_gone() {
            self.unresolved.lock().remove(&object.key());
            gone.extend(
                (object.kind.custom.is_some() && has_dependents(object.uid())).then(|| object.uid().to_owned()),
            );
        }
        for owner in delta.states().flat_map(|state| state.facets.owner_references.iter()) {
            if gone.contains(&owner.uid) && !has_dependents(&owner.uid) {
                gone.remove(&owner.uid);
            }
        }
        if object.is::<CustomResourceDefinition>() { self.unresolved.lock().clone() } else { HashSet::new() }
    }

    pub(super) async fn look_up(&self, dependent: &Object, reference: &OwnerReference) -> ApiResult<Owner> {
        let registry = &self.cluster.registry;
        let find_kind = || registry.kind_named(&reference.api_version, &reference.kind);
        // Asked again once it is noted, or a definition that came between would never bring it back.
        let kind = find_kind().or_else(|| {
            self.unresolved.lock().insert(dependent.key());
            find_kind()
        });
        let Some(kind) = kind else {
            return Ok(if self.gone.lock().contains(&reference.uid) { Owner::Gone } else { Owner::Unknown });
        };
        let Some(key) = owner_key(registry, dependent, reference) else {
            self.report_namespace(dependent, reference).await;
            return Ok(Owner::Unknown);
        };
        let owner = registry.store.get(&key).map(|entry| Facets::of(&entry, &kind)).transpose()?;
        Ok(match owner.filter(|owner| owner.uid == reference.uid) {
            Some(owner) if waits_on(&owner, FOREGROUND) => Owner::Waiting,
            Some(_) => Owner::Present,
            None => {
                if kind.namespaced
                    && !self.cluster.objects.find(super::BY_UID, &reference.uid).iter().all(|found| found.key() == key)
                {
                    self.report_namespace(dependent, reference).await;
                }
                Owner::Gone
            }
        })
    }

    /// An owner must be in its dependent's namespace, or in none.
    async fn report_namespace(&self, dependent: &Object, owner: &OwnerReference) {
        let Facets { namespace, name, uid, .. } = &*dependent.facets;
        let subject = json!({"apiVersion": dependent.kind.api_version, "kind": dependent.kind.name,
            "namespace": dependent.kind.namespaced.then_some(namespace), "name": name, "uid": uid});
        let message = format!(
            "ownerRef [{}/{}, namespace: {namespace}, name: {}, uid: {}] does not exist in namespace {namespace:?}",
            owner.api_version, owner.kind, owner.name, owner.uid
        );
        let now = edit::time(self.cluster.registry.clock.now());
        let event = json!({"metadata": {"name": format!("{uid}.owner")}, "involvedObject": subject, "type": "Warning",
            "reason": "OwnerRefInvalidNamespace", "message": message, "source": {"component": "garbage-collector-controller"},
            "count": 1, "firstTimestamp": now, "lastTimestamp": now});
        // Once is enough, and the collection goes on without it.
        let _ = self.events.create(if namespace.is_empty() { "default" } else { namespace }, event).await;
    }
}

/// Where the owner would be, if a dependent of this scope may have one of its kind.
pub(super) fn owner_key(registry: &Registry, dependent: &Object, owner: &OwnerReference) -> Option<String> {
    match registry.kind_named(&owner.api_version, &owner.kind)? {
        kind if !kind.namespaced => Some(kind.key("", &owner.name)),
        kind => dependent.kind.namespaced.then(|| kind.key(&dependent.facets.namespace, &owner.name)),
    }
}
