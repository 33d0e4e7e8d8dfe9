//! Which objects a controller owns: it adopts the orphans that its selector matches, and lets go of the rest.

use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use serde_json::Value;

use super::{Collection, Typed};
use crate::informer::{Delta, Indexer, Informer, Watched, WorkQueue};
use crate::model::kube::edit::Edit;
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::registry::Part;
use crate::plane::apiserver::{ApiError, ApiResult};

/// Files an object under its controller's uid, or under `NAMESPACE/` if it has none.
pub(super) const BY_CONTROLLER: &str = "controller";

pub(super) fn indexer<T: Typed>() -> Indexer<T> {
    let values = |object: &T| vec![object.controller().map_or_else(|| object.key_beside(""), |by| by.uid.clone())];
    Indexer { name: BY_CONTROLLER, values }
}

/// Queues an owner whenever an object that it has, or could adopt, changes in a way that `matters`.
pub(super) fn follow<O: Typed, T: Typed>(
    owners: &Arc<Informer<O>>,
    owned: &Informer<T>,
    queue: &Arc<WorkQueue>,
    matters: fn(&Delta<T>) -> bool,
) {
    owned.index(indexer());
    let owners = owners.clone();
    owned.feed(queue, move |delta| {
        if !matters(delta) {
            return Vec::new();
        }
        let mut keys: Vec<_> = delta.states().filter_map(|object| object.controller_key::<O>()).collect();
        let is_free = !delta.is_gone() && delta.object().controller().is_none();
        if is_free && delta.alters(|object| (&object.metadata().labels, object.controller())) {
            keys.extend(owners.under(&delta.object().key_beside("")).iter().map(|owner| owner.key()));
        }
        keys
    });
}

pub(super) fn read_selector(selector: &LabelSelector) -> ApiResult<Selector> {
    Selector::from_spec(selector).map_err(ApiError::internal)
}

/// `owner` must be fresh from the store: one that is being deleted claims nothing.
pub(super) async fn claim<O: Typed, T: Typed>(
    owner: &O,
    selector: &Selector,
    objects: &Collection<T>,
) -> ApiResult<Vec<Arc<T>>> {
    claim_where(owner, &|object: &T| selector.matches(object.metadata().labels.as_ref()), objects).await
}

pub(super) async fn claim_where<O: Typed, T: Typed>(
    owner: &O,
    belongs: &(dyn Fn(&T) -> bool + Sync),
    objects: &Collection<T>,
) -> ApiResult<Vec<Arc<T>>> {
    let uid = owner.uid();
    // A reference from another namespace names no owner.
    let owned = || {
        let mut owned = objects.find(BY_CONTROLLER, uid);
        owned.retain(|object| object.namespace() == owner.namespace());
        owned
    };
    let (before, mut changed) = (owned(), false);
    if owner.is_deleting() {
        return Ok(before);
    }
    for stray in before.iter().filter(|object| !belongs(object)) {
        let release = |object: &mut Value| object["metadata"].keep("ownerReferences", |owner| owner["uid"] != uid);
        objects.edit(stray, Part::Main, release).await?;
        changed = true;
    }
    let orphans = objects.find(BY_CONTROLLER, &owner.key_beside(""));
    for orphan in orphans.iter().filter(|object| belongs(object) && !object.is_deleting()) {
        let adopt = |object: &mut Value| {
            let metadata = &mut object["metadata"];
            if metadata.items("ownerReferences").iter().all(|owner| owner["controller"] != true) {
                metadata.keep("ownerReferences", |owner| owner["uid"] != uid);
                metadata.append("ownerReferences", owner.as_controller());
            }
        };
        objects.edit(orphan, Part::Main, adopt).await?;
        changed = true;
    }
    Ok(if changed { owned() } else { before })
}
