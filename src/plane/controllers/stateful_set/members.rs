//! A StatefulSet's pods by their ordinals: what to do next, and how they stand.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use k8s_openapi::api::apps::v1::{ControllerRevision, StatefulSet, StatefulSetSpec};
use k8s_openapi::api::core::v1::Pod;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::pod::{has_finished, phase};
use crate::plane::controllers::Typed;
use crate::plane::controllers::history::{self, REVISION_LABEL, Revisions};
use crate::plane::controllers::pod_control::{BURST, from_template};
use crate::plane::controllers::pods::{Availability, is_ready};

pub(super) struct Members<'a> {
    pub(super) set: &'a StatefulSet,
    pub(super) spec: &'a StatefulSetSpec,
    pub(super) pods: BTreeMap<i64, &'a Pod>,
    /// The revision that the last finished rollout left.
    pub(super) current: &'a ControllerRevision,
    revisions: &'a Revisions,
    wanted: Range<i64>,
    availability: Availability,
}

pub(super) enum Move<'a> {
    Create(i64),
    Delete(&'a Pod),
}

pub(super) fn ordinal(set: &StatefulSet, pod: &Pod) -> Option<i64> {
    let digits = pod.name().strip_prefix(set.name())?.strip_prefix('-')?;
    digits.parse::<u32>().ok().filter(|number| number.to_string() == digits).map(i64::from)
}

impl<'a> Members<'a> {
    pub(super) fn new(
        set: &'a StatefulSet,
        spec: &'a StatefulSetSpec,
        revisions: &'a Revisions,
        pods: &'a [Arc<Pod>],
        availability: Availability,
    ) -> Self {
        let named = set.status.as_ref().and_then(|status| status.current_revision.as_deref());
        let current = revisions.earlier.iter().find(|old| Some(old.name()) == named).unwrap_or(&revisions.latest);
        let first = i64::from(spec.ordinals.as_ref().and_then(|ordinals| ordinals.start).unwrap_or(0));
        let wanted = first..first + i64::from(spec.replicas.unwrap_or(1));
        let pods = pods.iter().filter_map(|pod| Some((ordinal(set, pod)?, &**pod))).collect();
        Self { set, spec, pods, current, revisions, wanted, availability }
    }

    pub(super) fn is_wanted(&self, ordinal: i64) -> bool {
        self.wanted.contains(&ordinal)
    }

    pub(super) fn must_restart(&self, pod: &Pod) -> bool {
        has_finished(pod) && ordinal(self.set, pod).is_some_and(|ordinal| self.is_wanted(ordinal))
    }

    pub(super) fn moves(&self) -> Vec<Move<'a>> {
        let (ordered, mut moves) = (self.spec.pod_management_policy.as_deref() != Some("Parallel"), Vec::new());
        for ordinal in self.wanted.clone() {
            match self.pods.get(&ordinal) {
                None => moves.push(Move::Create(ordinal)),
                Some(pod) if has_finished(pod) && !pod.is_deleting() => moves.push(Move::Delete(pod)),
                Some(pod) if self.is_healthy(pod) => continue,
                Some(_) => {}
            }
            if ordered || moves.len() == BURST {
                return moves;
            }
        }
        let first_unhealthy = self.pods.iter().find(|(_, pod)| !self.is_healthy(pod)).map(|(ordinal, _)| ordinal);
        for (ordinal, pod) in self.pods.iter().rev().filter(|(ordinal, _)| !self.is_wanted(**ordinal)) {
            let may_go = !ordered || self.is_healthy(pod) || first_unhealthy == Some(ordinal);
            moves.extend((may_go && !pod.is_deleting()).then_some(Move::Delete(pod)));
            if ordered {
                return moves;
            }
        }
        for ordinal in self.updated().into_iter().flatten().rev() {
            match self.pods.get(&ordinal) {
                Some(pod) if pod.is_deleting() || has_finished(pod) => {}
                Some(pod) if !has_revision(pod, &self.revisions.latest) => moves.push(Move::Delete(pod)),
                Some(pod) if self.is_healthy(pod) => continue,
                _ => {}
            }
            break;
        }
        moves
    }

    fn is_healthy(&self, pod: &Pod) -> bool {
        phase(pod) == "Running" && self.availability.holds(pod) && !pod.is_deleting()
    }

    /// The ordinals that a rolling update reaches. `None` under `OnDelete`.
    fn updated(&self) -> Option<Range<i64>> {
        let strategy = self.spec.update_strategy.as_ref().filter(|it| it.type_.as_deref() != Some("OnDelete"))?;
        let partition = strategy.rolling_update.as_ref().and_then(|rolling| rolling.partition).unwrap_or(0);
        Some(self.wanted.start + i64::from(partition)..self.wanted.end)
    }

    pub(super) fn pod_name(&self, ordinal: i64) -> String {
        format!("{}-{ordinal}", self.set.name())
    }

    pub(super) fn new_pod(&self, ordinal: i64) -> Value {
        let held_back = self.updated().is_some_and(|updated| ordinal < updated.start);
        let revision = if held_back { self.current } else { &self.revisions.latest };
        let template = history::template_of(revision);
        let mut pod = from_template(self.set, template.as_ref().unwrap_or(&self.spec.template));
        let (metadata, name) = (&mut pod["metadata"], self.pod_name(ordinal));
        metadata.set("name", name.as_str());
        metadata["labels"].set("statefulset.kubernetes.io/pod-name", name.as_str());
        metadata["labels"].set("apps.kubernetes.io/pod-index", ordinal.to_string());
        metadata["labels"].set(REVISION_LABEL, revision.name());

        let spec = &mut pod["spec"];
        spec.set("hostname", name);
        spec.set("subdomain", self.spec.service_name.as_deref());
        let mut volumes: Vec<_> = (self.claims(ordinal))
            .map(|(template, name)| json!({"name": template.name(), "persistentVolumeClaim": {"claimName": name}}))
            .collect();
        spec.keep("volumes", |own| volumes.iter().all(|claimed| claimed["name"] != own["name"]));
        volumes.extend_from_slice(spec.items("volumes"));
        spec.set("volumes", volumes);
        pod
    }

    pub(super) fn write_status(&self, status: &mut Value) {
        let count = |test: &dyn Fn(&Pod) -> bool| self.pods.values().filter(|pod| test(pod)).count();
        let of_revision = |revision| count(&|pod| !pod.is_deleting() && has_revision(pod, revision));
        let (latest, ready) = (&*self.revisions.latest, count(&|pod| phase(pod) == "Running" && is_ready(pod)));
        let size = usize::try_from(self.wanted.end - self.wanted.start).unwrap_or(0);
        let rolled_out = self.updated().is_some() && of_revision(latest).min(ready) >= size;
        let current = if rolled_out { latest } else { self.current };
        status.set("observedGeneration", self.set.metadata.generation);
        status.set("replicas", self.pods.len());
        status.set("readyReplicas", ready);
        status.set("availableReplicas", count(&|pod| phase(pod) == "Running" && self.availability.holds(pod)));
        status.set("currentReplicas", of_revision(current));
        status.set("updatedReplicas", of_revision(latest));
        status.set("currentRevision", current.name());
        status.set("updateRevision", latest.name());
        status.set("collisionCount", self.revisions.collisions);
    }
}

fn has_revision(pod: &Pod, revision: &ControllerRevision) -> bool {
    pod.label(REVISION_LABEL) == Some(revision.name())
}
