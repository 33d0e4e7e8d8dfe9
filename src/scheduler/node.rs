//! A node with its pods, and their sums.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{Node, Taint};

use super::PodInfo;
use super::resources::Resources;
use crate::model::kube::placement::taints;
use crate::model::kube::pod::resources::Amounts;
use crate::model::kube::selector::Labels;

/// A node, as the scheduler sees it.
#[derive(Clone)]
pub struct NodeInfo {
    pub(crate) object: Arc<Node>,
    /// Its position in the snapshot.
    pub(super) slot: usize,
    pub(super) cordoned: bool,
    pub(super) taints: Arc<[Taint]>,
    pub(super) most_pods: i64,
    pub(super) allocatable: Resources,
    pub(super) requested: Resources,
    pub(super) scored_requested: Resources,
    pub(super) pods: Vec<Arc<PodInfo>>,
    /// Pods that preempted here, and wait for their victims to go.
    pub(super) nominated: Vec<Arc<PodInfo>>,
}

impl NodeInfo {
    pub(super) fn new(object: Arc<Node>) -> Self {
        let allocatable = Amounts::of(object.status.as_ref().and_then(|status| status.allocatable.as_ref()));
        Self {
            slot: 0,
            cordoned: object.spec.as_ref().is_some_and(|spec| spec.unschedulable == Some(true)),
            taints: taints(&object).into(),
            most_pods: allocatable.get("pods"),
            allocatable: Resources::of(&allocatable),
            requested: Resources::default(),
            scored_requested: Resources::default(),
            pods: Vec::new(),
            nominated: Vec::new(),
            object,
        }
    }

    /// Its `metadata.name`.
    pub fn name(&self) -> &str {
        self.object.metadata.name.as_deref().unwrap_or_default()
    }

    /// The value of one label.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels()?.get(key).map(String::as_str)
    }

    /// The value of one annotation.
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.object.metadata.annotations.as_ref()?.get(key).map(String::as_str)
    }

    /// How much of a resource it offers, in the units of [`PodInfo::request`].
    #[inline]
    pub fn allocatable(&self, resource: &str) -> i64 {
        self.allocatable.get(resource)
    }

    /// How much of a resource its pods ask for.
    #[inline]
    pub fn requested(&self, resource: &str) -> i64 {
        self.requested.get(resource)
    }

    /// Its pods that have not finished, and those on their way to it, in no order.
    pub fn pods(&self) -> impl ExactSizeIterator<Item = &PodInfo> {
        self.pods.iter().map(AsRef::as_ref)
    }

    /// The whole object, encoded anew at each call.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self.object)
    }

    /// Below zero if the node has shrunk under its pods.
    pub(crate) fn free(&self, resource: &str) -> i64 {
        self.allocatable(resource).saturating_sub(self.requested(resource))
    }

    pub(super) fn labels(&self) -> Option<&Labels> {
        self.object.metadata.labels.as_ref()
    }

    pub(super) fn add(&mut self, pod: Arc<PodInfo>) {
        self.count(&pod, 1);
        self.pods.push(pod);
    }

    pub(super) fn remove(&mut self, pod: &PodInfo) {
        if let Some(position) = self.pods.iter().rposition(|own| std::ptr::eq(&**own, pod)) {
            self.pods.swap_remove(position);
            self.count(pod, -1);
        }
    }

    fn count(&mut self, pod: &PodInfo, sign: i64) {
        self.requested.add(&pod.requests, sign);
        self.scored_requested.add(&pod.scored_requests, sign);
    }
}
