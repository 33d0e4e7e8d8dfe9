//! A Deployment's ReplicaSets as its history: which has the present template, and what number each bears.

use std::sync::Arc;

use k8s_openapi::api::apps::v1::{Deployment, DeploymentSpec, ReplicaSet};
use serde_json::{Value, json};

use super::rollout::{Bounds, Size};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::spell;
use crate::plane::controllers::claim;

pub(super) const REVISION: &str = "deployment.kubernetes.io/revision";
const HASH_LABEL: &str = "pod-template-hash";
/// Leaves room for a dash and the hash in a name of 253.
const LONGEST_STEM: usize = 242;

pub(super) struct Revisions {
    pub(super) current: Option<Arc<ReplicaSet>>,
    /// Oldest first.
    pub(super) old: Vec<Arc<ReplicaSet>>,
}

impl Revisions {
    pub(super) fn sort(spec: &DeploymentSpec, mut old: Vec<Arc<ReplicaSet>>) -> Self {
        old.sort_by_key(|set| number(set));
        let current = old.iter().position(|set| has_template(set, spec)).map(|index| old.remove(index));
        Self { current, old }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &ReplicaSet> + Clone {
        self.current.iter().chain(&self.old).map(AsRef::as_ref)
    }

    /// Makes `set` the latest revision, with what it inherits from the Deployment.
    pub(super) fn promote(&self, deployment: &Deployment, spec: &DeploymentSpec, set: &mut Value) {
        set["spec"].set("minReadySeconds", spec.min_ready_seconds);
        let annotations = &mut set["metadata"]["annotations"];
        for (key, value) in deployment.metadata.annotations.iter().flatten() {
            if !key.starts_with("deployment.kubernetes.io/")
                && key != "kubectl.kubernetes.io/last-applied-configuration"
            {
                annotations.set(key, value.as_str());
            }
        }
        let next = self.old.last().map_or(0, |set| number(set)).saturating_add(1);
        let bounds = Bounds::of(spec);
        annotations.set(REVISION, next.max(self.current.as_deref().map_or(0, number)).to_string());
        annotations.set("deployment.kubernetes.io/desired-replicas", bounds.desired.to_string());
        annotations.set("deployment.kubernetes.io/max-replicas", (bounds.desired + bounds.surge).to_string());
    }

    /// The empty sets that are older than the history keeps.
    pub(super) fn beyond_history(&self, spec: &DeploymentSpec) -> impl Iterator<Item = &Arc<ReplicaSet>> {
        let kept = spec.revision_history_limit.and_then(|limit| usize::try_from(limit).ok()).unwrap_or(usize::MAX);
        self.old[..self.old.len().saturating_sub(kept)].iter().filter(|set| {
            Size::of(set).wanted == 0
                && set.status.as_ref().is_none_or(|status| status.replicas == 0)
                && set.metadata.deletion_timestamp.is_none()
        })
    }
}

pub(super) fn number(set: &ReplicaSet) -> u64 {
    set.metadata.annotations.as_ref().and_then(|all| all.get(REVISION)?.parse().ok()).unwrap_or(0)
}

fn has_template(set: &ReplicaSet, spec: &DeploymentSpec) -> bool {
    let unhashed = |mut template: k8s_openapi::api::core::v1::PodTemplateSpec| {
        template.metadata.get_or_insert_default().labels.get_or_insert_default().remove(HASH_LABEL);
        template
    };
    set.spec.as_ref().and_then(|own| own.template.clone()).map(unhashed) == Some(unhashed(spec.template.clone()))
}

pub(super) fn collisions(deployment: &Deployment) -> i64 {
    deployment.status.as_ref().and_then(|status| status.collision_count).unwrap_or(0).into()
}

/// The ReplicaSet for the present template, still without a size or a revision.
pub(super) fn new_set(deployment: &Deployment, spec: &DeploymentSpec) -> Value {
    let (mut template, mut selector) = (json!(spec.template), json!(spec.selector));
    let hash = spell(fnv1a(format!("{template}{}", collisions(deployment)).as_bytes()));
    template["metadata"]["labels"].set(HASH_LABEL, hash.as_str());
    selector["matchLabels"].set(HASH_LABEL, hash.as_str());
    let stem: String = deployment.metadata.name.iter().flat_map(|name| name.chars()).take(LONGEST_STEM).collect();
    json!({
        "metadata": {"name": format!("{stem}-{hash}"), "labels": template["metadata"]["labels"], "ownerReferences": [claim::reference(deployment)]},
        "spec": {"selector": selector, "template": template},
    })
}

/// The same in every build, unlike the standard library's hasher, so a manifest always gives the same names.
fn fnv1a(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}
