//! The templates that a StatefulSet or DaemonSet has had, as ControllerRevisions.

use std::collections::HashSet;
use std::sync::Arc;

use k8s_openapi::api::apps::v1::ControllerRevision;
use k8s_openapi::api::core::v1::PodTemplateSpec;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Cluster, Collection, Typed, claim};
use crate::informer::{Informer, WorkQueue};
use crate::model::kube::edit::Edit;
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Part, spell};

/// On a pod, the revision that it was made from.
pub(super) const REVISION_LABEL: &str = "controller-revision-hash";
/// Leaves room for a dash and the hash in a name of 253.
const LONGEST_STEM: usize = 242;

pub(super) struct History {
    revisions: Collection<ControllerRevision>,
    /// The label under which a revision bears its hash.
    hash_label: &'static str,
}

pub(super) struct Revisions {
    /// That of the present template.
    pub(super) latest: Arc<ControllerRevision>,
    /// Oldest first.
    pub(super) earlier: Vec<Arc<ControllerRevision>>,
    pub(super) collisions: i32,
}

impl History {
    pub(super) fn following<O: Typed>(
        cluster: &Cluster,
        owners: &Arc<Informer<O>>,
        queue: &Arc<WorkQueue>,
        hash_label: &'static str,
    ) -> Self {
        let revisions = Collection::new(cluster);
        claim::follow(owners, &revisions, queue, |_| true);
        Self { revisions, hash_label }
    }

    /// Makes `template` the owner's latest revision. `None` if the owner is being deleted, and has none for it.
    pub(super) async fn record(
        &self,
        owner: &impl Typed,
        selector: &Selector,
        template: &PodTemplateSpec,
        collisions: Option<i32>,
    ) -> ApiResult<Option<Revisions>> {
        let mut earlier = claim::claim(owner, selector, &self.revisions).await?;
        earlier.sort_by_key(|revision| revision.revision);
        let same = earlier.iter().rposition(|revision| template_of(revision).as_ref() == Some(template));
        let (same, mut collisions) = (same.map(|index| earlier.remove(index)), collisions.unwrap_or(0));
        let number = earlier.last().map_or(0, |revision| revision.revision).saturating_add(1);
        let written = match same {
            Some(latest) if latest.revision >= number => return Ok(Some(Revisions { latest, earlier, collisions })),
            Some(old) => self.revisions.edit(&old, Part::Main, |old| old.set("revision", number)).await?,
            None if owner.is_deleting() => return Ok(None),
            None => loop {
                let revision = self.new_revision(owner, template, number, collisions);
                if self.revisions.get(&owner.key_beside(revision["metadata"].text("name"))).is_none() {
                    break self.revisions.create(owner.namespace(), revision).await?;
                }
                collisions = collisions.wrapping_add(1);
            },
        };
        Ok(Some(Revisions { latest: Arc::new(serde_json::from_slice(&written.bytes)?), earlier, collisions }))
    }

    fn new_revision(&self, owner: &impl Typed, template: &PodTemplateSpec, number: i64, collisions: i32) -> Value {
        let mut template = json!(template);
        let (hash, mut labels) = (template_hash(&template, collisions.into()), template["metadata"]["labels"].clone());
        labels.set(self.hash_label, hash.as_str());
        // `kubectl rollout undo` sends the data as a strategic merge patch.
        template.set("$patch", "replace");
        let metadata = json!({"name": hashed_name(owner.name(), &hash), "labels": labels,
            "annotations": owner.metadata().annotations, "ownerReferences": [owner.as_controller()]});
        json!({"metadata": metadata, "data": {"spec": {"template": template}}, "revision": number})
    }

    /// Deletes the oldest beyond `limit`. `in_use` holds the names or hashes of those that must stay.
    pub(super) async fn trim(&self, all: &Revisions, limit: Option<i32>, in_use: HashSet<&str>) -> ApiResult<()> {
        let is_used = |revision: &ControllerRevision| {
            in_use.contains(revision.name()) || revision.label(REVISION_LABEL).is_some_and(|hash| in_use.contains(hash))
        };
        let unused: Vec<_> = all.earlier.iter().filter(|revision| !is_used(revision)).collect();
        let kept = limit.and_then(|limit| usize::try_from(limit).ok()).unwrap_or(usize::MAX);
        for revision in &unused[..unused.len().saturating_sub(kept)] {
            self.revisions.delete(revision).await?;
        }
        Ok(())
    }
}

pub(super) fn template_of(revision: &ControllerRevision) -> Option<PodTemplateSpec> {
    PodTemplateSpec::deserialize(revision.data.as_ref()?.0.pointer("/spec/template")?).ok()
}

/// FNV-1a, which is the same in every build, so a manifest always gives the same names.
pub(super) fn template_hash(template: &Value, collisions: i64) -> String {
    let text = format!("{template}{collisions}");
    spell(text.bytes().fold(0x811c_9dc5, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)))
}

pub(super) fn hashed_name(owner: &str, hash: &str) -> String {
    format!("{}-{hash}", owner.chars().take(LONGEST_STEM).collect::<String>().trim_end_matches('.'))
}
