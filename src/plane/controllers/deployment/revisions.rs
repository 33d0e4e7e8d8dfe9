//! A Deployment's ReplicaSets as its history: which has the present template, and what number each bears.

use std::sync::Arc;

use k8s_openapi::api::apps::v1::{Deployment, DeploymentSpec, ReplicaSet};
use serde_json::{Value, json};

use super::rollout::{Bounds, Size};
use crate::model::kube::edit::Edit;
use crate::plane::controllers::Typed;
use crate::plane::controllers::history::{hashed_name, template_hash};

pub(super) const REVISION: &str = "deployment.kubernetes.io/revision";
const HASH_LABEL: &str = "pod-template-hash";
/// The numbers that a set bore before its template came back.
const EARLIER_REVISIONS: &str = "deployment.kubernetes.io/revision-history";
const LONGEST_HISTORY: usize = 2000;
/// The Deployment's size, without and with its surge, when the set was last scaled.
pub(super) const DESIRED: &str = "deployment.kubernetes.io/desired-replicas";
pub(super) const MOST: &str = "deployment.kubernetes.io/max-replicas";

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
    pub(super) fn promote(&self, deployment: &Deployment, spec: &DeploymentSpec, set: &mut Value, size: i64) {
        resize(set, size, Bounds::of(spec));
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
        let own = self.current.as_deref().map_or(0, number);
        if own < next {
            let earlier = annotations.text(EARLIER_REVISIONS);
            if own > 0 && earlier.len() < LONGEST_HISTORY {
                annotations.set(EARLIER_REVISIONS, format!("{earlier},{own}").trim_start_matches(','));
            }
            annotations.set(REVISION, next.to_string());
        }
    }

    /// Whether every pod is of the present template, and available.
    pub(super) fn have_settled(&self, bounds: Bounds) -> bool {
        self.current.as_deref().is_some_and(|set| Size::of(set).is_saturated(bounds))
            && self.old.iter().all(|set| Size::of(set).wanted == 0)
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

pub(super) fn resize(set: &mut Value, size: i64, bounds: Bounds) {
    set["spec"].set("replicas", size);
    let annotations = &mut set["metadata"]["annotations"];
    annotations.set(DESIRED, bounds.desired.to_string());
    annotations.set(MOST, (bounds.desired + bounds.surge).to_string());
}

pub(super) fn number(set: &ReplicaSet) -> u64 {
    set.annotation(REVISION).and_then(|text| text.parse().ok()).unwrap_or(0)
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
    let hash = template_hash(&template, collisions(deployment));
    template["metadata"]["labels"].set(HASH_LABEL, hash.as_str());
    selector["matchLabels"].set(HASH_LABEL, hash.as_str());
    let metadata = json!({"name": hashed_name(deployment.name(), &hash), "labels": template["metadata"]["labels"],
        "ownerReferences": [deployment.as_controller()]});
    json!({"metadata": metadata, "spec": {"selector": selector, "template": template}})
}
