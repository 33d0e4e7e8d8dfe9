//! What controllers ask of pods: how far each has come, and how to find some without reading all.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::{ContainerStatus, Pod};

use super::{Next, Typed};
use crate::informer::{Delta, Indexer, Informer};
use crate::model::kube::pod::{has_finished, node_name, phase, true_condition};
use crate::model::kube::selector::{Labels, Selector};

/// Files a bound pod under its node's name.
pub(crate) const BY_NODE: &str = "node";
const BY_LABEL: &str = "label";

pub(crate) fn by_node() -> Indexer<Pod> {
    Indexer { name: BY_NODE, values: |pod| node_name(pod).map(str::to_owned).into_iter().collect() }
}

/// The pods of a namespace that `selector` matches. `required` are labels that each of them must have.
pub(super) fn selected(
    pods: &Informer<Pod>,
    namespace: &str,
    required: Option<&Labels>,
    selector: &Selector,
) -> Vec<Arc<Pod>> {
    // Made at its first use, so that a cluster with no selector to serve does not keep it up.
    pods.index(Indexer { name: BY_LABEL, values: |pod| filings(pod.namespace(), pod.metadata.labels.as_ref()) });
    let rarest = filings(namespace, required).into_iter().min_by_key(|label| pods.count(BY_LABEL, label));
    let mut found = rarest.map_or_else(|| pods.under(&format!("{namespace}/")), |label| pods.find(BY_LABEL, &label));
    found.retain(|pod| selector.matches(pod.metadata.labels.as_ref()));
    found
}

fn filings(namespace: &str, labels: Option<&Labels>) -> Vec<String> {
    labels.into_iter().flatten().map(|(key, value)| format!("{namespace}/{key}={value}")).collect()
}

/// Whether a change could alter what an owner counts. Being bound, the commonest of all, does not.
pub(super) fn counts_differently(delta: &Delta<Pod>) -> bool {
    delta.alters(|pod| {
        let metadata = &pod.metadata;
        let marks = (&metadata.labels, &metadata.owner_references, &metadata.finalizers, pod.is_deleting());
        (marks, phase(pod), ready_since(pod), restarts(pod))
    })
}

pub(super) fn is_active(pod: &Pod) -> bool {
    !pod.is_deleting() && !has_finished(pod)
}

pub(super) fn is_ready(pod: &Pod) -> bool {
    ready_since(pod).is_some()
}

pub(super) fn ready_since(pod: &Pod) -> Option<Timestamp> {
    let ready = true_condition(pod, "Ready")?;
    Some(ready.last_transition_time.as_ref().map_or(Timestamp::UNIX_EPOCH, |time| time.0))
}

/// Those of the init containers first.
pub(super) fn container_statuses(pod: &Pod) -> impl Iterator<Item = &ContainerStatus> {
    pod.status
        .iter()
        .flat_map(|status| status.init_container_statuses.iter().chain(&status.container_statuses))
        .flatten()
}

pub(super) fn restarts(pod: &Pod) -> i64 {
    container_statuses(pod).map(|status| i64::from(status.restart_count)).sum()
}

/// Tells the pods that have been ready for a workload's `minReadySeconds`.
#[derive(Clone, Copy)]
pub(super) struct Availability {
    wait: SignedDuration,
    pub(super) now: Timestamp,
}

impl Availability {
    pub(super) fn new(min_ready_seconds: Option<i32>, now: Timestamp) -> Self {
        Self { wait: SignedDuration::from_secs(min_ready_seconds.unwrap_or(0).into()), now }
    }

    pub(super) fn holds(self, pod: &Pod) -> bool {
        self.begins(pod).is_some_and(|time| self.wait.is_zero() || time <= self.now)
    }

    /// When the next of them becomes available.
    pub(super) fn next(self, pods: &[Arc<Pod>]) -> Next {
        pods.iter().filter(|pod| !self.holds(pod)).filter_map(|pod| self.begins(pod)).min()
    }

    fn begins(self, pod: &Pod) -> Option<Timestamp> {
        ready_since(pod)?.checked_add(self.wait).ok()
    }
}
