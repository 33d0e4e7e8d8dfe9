//! Deletes objects whose owners are gone, and carries out the Orphan and Foreground policies.

mod owners;

use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{DeleteOptions, OwnerReference};
use owners::{Owner, Owners, owner_key};
use serde_json::Value;
use tokio::task::JoinSet;

use super::cluster::{BY_OWNER, Object, caught_up};
use super::{Cluster, Controller, Next, spawn};
use crate::informer::{Delta, Indexer, Watched, WorkQueue};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{FOREGROUND, Facets, ORPHAN, Part};
use crate::plane::store::Reader;

/// Files every object under its own uid.
const BY_UID: &str = "uid";

struct GarbageCollector {
    cluster: Arc<Cluster>,
    queue: Arc<WorkQueue>,
    owners: Owners,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let collector =
        Arc::new(GarbageCollector { cluster: cluster.clone(), queue: Arc::default(), owners: Owners::new(cluster) });
    cluster.objects.index(Indexer { name: BY_UID, values: |object| vec![object.uid().to_owned()] });
    let for_handler = Arc::downgrade(&collector);
    cluster
        .objects
        .on_change(move |delta| for_handler.upgrade().into_iter().for_each(|collector| collector.notice(delta)));
    spawn(collector.clone(), collector.queue.clone(), cluster, tasks);
}

impl Controller for GarbageCollector {
    const NAME: &'static str = "garbage-collector";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let registry = &self.cluster.registry;
        // An object whose definition is gone cannot be written.
        let Some(entry) = registry.store.get(key).filter(|_| registry.kind_holding(key).is_some()) else {
            return Ok(None);
        };
        let object = Object::of(registry, &entry)?;
        if object.facets.deletion_timestamp.is_none() {
            return self.collect(&object).await.map(|()| None);
        }
        // Dependents made before the delete must be in the cache before it is asked for them.
        caught_up(&self.cluster.objects, entry.revision).await;
        let (uid, dependents) = (object.uid(), self.cluster.objects.find(BY_OWNER, object.uid()));
        if waits_on(&object.facets, ORPHAN) {
            for dependent in &dependents {
                self.drop_from(dependent, "ownerReferences", &|owner| owner["uid"] == uid).await?;
            }
            self.drop_from(&object, "finalizers", &|finalizer| finalizer == ORPHAN).await?;
        } else if waits_on(&object.facets, FOREGROUND) {
            dependents
                .iter()
                .filter(|each| each.facets.deletion_timestamp.is_none())
                .for_each(|each| self.queue.add(each.key()));
            let blocks = |owner: &OwnerReference| owner.uid == uid && owner.block_owner_deletion == Some(true);
            if !dependents.iter().any(|dependent| dependent.facets.owner_references.iter().any(blocks)) {
                self.drop_from(&object, "finalizers", &|finalizer| finalizer == FOREGROUND).await?;
            }
        }
        Ok(None)
    }
}

impl GarbageCollector {
    fn notice(&self, delta: &Delta<Object>) {
        let object = delta.object();
        self.owners.notice(delta).into_iter().for_each(|key| self.queue.add(key));
        let ties_changed = match delta {
            Delta::Updated { old, new } => old.facets.owner_references != new.facets.owner_references,
            _ => true,
        };
        if delta.is_gone() {
            self.cluster
                .objects
                .find(BY_OWNER, object.uid())
                .iter()
                .for_each(|dependent| self.queue.add(dependent.key()));
        } else if object.facets.deletion_timestamp.is_some()
            || (ties_changed && !object.facets.owner_references.is_empty())
        {
            self.queue.add(object.key());
        }
        // An owner may have been waiting for just this.
        for state in delta.states().filter(|_| ties_changed && !matches!(delta, Delta::Added(_))) {
            let owners = state.facets.owner_references.iter();
            owners
                .filter_map(|owner| owner_key(&self.cluster.registry, state, owner))
                .for_each(|key| self.queue.add(key));
        }
    }

    async fn collect(&self, object: &Object) -> ApiResult<()> {
        let references = &*object.facets.owner_references;
        let mut owners = Vec::new();
        for reference in references {
            owners.push(self.owners.look_up(object, reference).await?);
        }
        // Only this version is deleted: an owner may have orphaned the object, and gone, since it was read.
        let mut version = object.version().to_owned();
        let lost: Vec<_> = references
            .iter()
            .zip(&owners)
            .filter(|(_, owner)| **owner != Owner::Present)
            .map(|(lost, _)| &lost.uid)
            .collect();
        if lost.is_empty() || owners.contains(&Owner::Unknown) {
            return Ok(());
        }
        if owners.contains(&Owner::Present) {
            return self
                .drop_from(object, "ownerReferences", &|owner| lost.iter().any(|uid| owner["uid"] == **uid))
                .await;
        }
        let dependents = self.cluster.objects.find(BY_OWNER, object.uid());
        let cascades = owners.contains(&Owner::Waiting) && !dependents.is_empty();
        let blocks = references.iter().any(|owner| owner.block_owner_deletion == Some(true));
        // A dependent that is already waiting may be waiting for this object, in a cycle that nothing else would break.
        if cascades && blocks && dependents.iter().any(|dependent| waits_on(&dependent.facets, FOREGROUND)) {
            let mut unblock = |object: &mut Value| {
                object["metadata"]
                    .items_mut("ownerReferences")
                    .iter_mut()
                    .for_each(|owner| owner.set("blockOwnerDeletion", false));
            };
            let written = self.cluster.registry.edit(object.target(), object.uid(), Part::Main, &mut unblock).await?;
            version = written.revision.to_string();
        }
        let options =
            DeleteOptions { propagation_policy: cascades.then(|| "Foreground".to_owned()), ..DeleteOptions::default() };
        self.cluster.registry.delete_exactly(object.target(), (object.uid(), Some(&version)), options).await.map(drop)
    }

    async fn drop_from(
        &self,
        object: &Object,
        list: &str,
        unwanted: &(dyn Fn(&Value) -> bool + Sync),
    ) -> ApiResult<()> {
        let mut edit = |object: &mut Value| object["metadata"].keep(list, |item| !unwanted(item));
        self.cluster.registry.edit(object.target(), object.uid(), Part::Main, &mut edit).await.map(drop)
    }
}

fn waits_on(facets: &Facets, finalizer: &str) -> bool {
    facets.deletion_timestamp.is_some() && facets.finalizers.iter().any(|found| found == finalizer)
}
