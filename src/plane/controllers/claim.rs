//! Which objects a controller owns: it adopts the orphans that its selector matches, and lets go of the rest.

use std::sync::Arc;

use k8s_openapi::Metadata;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, ObjectMeta, OwnerReference};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::cluster::caught_up;
use crate::informer::{Delta, Indexer, Informer, Watched, WorkQueue, object_key};
use crate::model::kube::edit::Edit;
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::registry::{Api, Part};
use crate::plane::apiserver::{ApiError, ApiResult};

/// Files an object under its controller's uid, or under its namespace if it has none.
pub(super) const BY_CONTROLLER: &str = "controller";

pub(crate) trait Typed: Metadata<Ty = ObjectMeta> + DeserializeOwned + Send + Sync + 'static {}

impl<T: Metadata<Ty = ObjectMeta> + DeserializeOwned + Send + Sync + 'static> Typed for T {}

pub(super) fn indexer<T: Typed>() -> Indexer<T> {
    Indexer {
        name: BY_CONTROLLER,
        values: |object| {
            vec![
                controller_of(object.metadata())
                    .map_or_else(|| orphans_of(object.metadata()), |owner| owner.uid.clone()),
            ]
        },
    }
}

/// A namespace's name, marked so that it is no uid.
fn orphans_of(metadata: &ObjectMeta) -> String {
    format!("{}/", metadata.namespace.as_deref().unwrap_or_default())
}

pub(super) fn controller_of(metadata: &ObjectMeta) -> Option<&OwnerReference> {
    metadata.owner_references.iter().flatten().find(|owner| owner.controller == Some(true))
}

pub(super) fn reference<O: Typed>(owner: &O) -> Value {
    json!({"apiVersion": O::API_VERSION, "kind": O::KIND, "name": owner.metadata().name, "uid": owner.uid(),
        "controller": true, "blockOwnerDeletion": true})
}

/// Queues an owner whenever it, or an object that it has or could adopt, changes.
pub(super) fn follow<O: Typed, T: Typed>(owners: &Arc<Informer<O>>, owned: &Informer<T>, queue: &Arc<WorkQueue>) {
    owned.index(indexer());
    let for_owners = queue.clone();
    owners.on_change(move |delta| for_owners.add(delta.object().key()));

    let (queue, owners) = (queue.clone(), Arc::downgrade(owners));
    owned.on_change(move |delta| {
        for metadata in delta.states().map(|object| object.metadata()) {
            if let Some(owner) = controller_of(metadata).filter(|owner| owner.kind == O::KIND) {
                queue.add(object_key(metadata.namespace.as_deref(), &owner.name));
            }
        }
        let now = delta.object().metadata();
        let newly_free = match delta {
            Delta::Updated { old, .. } => {
                old.metadata().labels != now.labels || controller_of(old.metadata()).is_some()
            }
            other => !other.is_gone(),
        };
        if let Some(owners) = owners.upgrade().filter(|_| newly_free && controller_of(now).is_none()) {
            owners.under(&orphans_of(now)).iter().for_each(|owner| queue.add(owner.key()));
        }
    });
}

/// `owner` must be fresh from the store: one that is being deleted claims nothing.
pub(super) async fn claim<O: Typed, T: Typed>(
    owner: &O,
    selector: &LabelSelector,
    informer: &Informer<T>,
    api: &Api<T>,
) -> ApiResult<Vec<Arc<T>>> {
    let (selector, uid) = (Selector::from_spec(selector).map_err(ApiError::internal)?, owner.uid());
    let selected = |object: &T| selector.matches(object.metadata().labels.as_ref());
    if owner.metadata().deletion_timestamp.is_none() {
        let (owned, orphans) =
            (informer.find(BY_CONTROLLER, uid), informer.find(BY_CONTROLLER, &orphans_of(owner.metadata())));
        for stray in owned.iter().filter(|object| !selected(object)) {
            let release = |object: &mut Value| object["metadata"].keep("ownerReferences", |owner| owner["uid"] != uid);
            caught_up(informer, api.edit(stray, Part::Main, release).await?.revision).await;
        }
        for orphan in orphans.iter().filter(|object| selected(object) && object.metadata().deletion_timestamp.is_none())
        {
            let adopt = |object: &mut Value| {
                if object["metadata"].items("ownerReferences").iter().all(|owner| owner["controller"] != true) {
                    object["metadata"].append("ownerReferences", reference(owner));
                }
            };
            caught_up(informer, api.edit(orphan, Part::Main, adopt).await?.revision).await;
        }
    }
    Ok(informer.find(BY_CONTROLLER, uid))
}
