//! What plugins see: pods and nodes, with the sums that they keep needing.

use std::collections::BTreeMap;
use std::sync::Arc;

use k8s_openapi::api::core::v1::{Node, Pod, PodSpec, Taint};

use crate::informer::Watched;
use crate::model::kube::pod::resources::{self, Amounts, CPU, MEMORY};

/// Scoring counts a container that asks for nothing as asking for this, so that such pods spread too.
const ASSUMED_REQUESTS: [(&str, i64); 2] = [(CPU, 100), (MEMORY, 200 << 20)];

pub(crate) struct PodInfo {
    pub(crate) pod: Arc<Pod>,
    pub(crate) requests: Amounts,
    pub(crate) assumed_requests: Amounts,
}

impl PodInfo {
    pub(crate) fn new(pod: Arc<Pod>) -> Arc<Self> {
        let requests = |assumed| pod.spec.as_ref().map(|spec| resources::requests(spec, assumed)).unwrap_or_default();
        Arc::new(Self { requests: requests(&[]), assumed_requests: requests(&ASSUMED_REQUESTS), pod })
    }

    pub(crate) fn uid(&self) -> &str {
        self.pod.uid()
    }

    pub(crate) fn spec(&self) -> &PodSpec {
        static NONE: std::sync::LazyLock<PodSpec> = std::sync::LazyLock::new(PodSpec::default);
        self.pod.spec.as_ref().unwrap_or(&NONE)
    }
}

#[derive(Clone)]
pub(crate) struct NodeInfo {
    pub(crate) node: Arc<Node>,
    pub(crate) allocatable: Amounts,
    /// By uid.
    pub(crate) pods: BTreeMap<String, Arc<PodInfo>>,
    pub(crate) requested: Amounts,
    pub(crate) assumed_requested: Amounts,
}

impl NodeInfo {
    pub(super) fn new(node: Arc<Node>) -> Self {
        let allocatable = Amounts::of(node.status.as_ref().and_then(|status| status.allocatable.as_ref()));
        Self {
            node,
            allocatable,
            pods: BTreeMap::new(),
            requested: Amounts::default(),
            assumed_requested: Amounts::default(),
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.node.metadata.name.as_deref().unwrap_or_default()
    }

    pub(crate) fn taints(&self) -> &[Taint] {
        self.node.spec.as_ref().and_then(|spec| spec.taints.as_deref()).unwrap_or_default()
    }

    pub(super) fn add(&mut self, pod: Arc<PodInfo>) {
        self.count(&pod, i64::saturating_add);
        self.pods.insert(pod.uid().to_owned(), pod);
    }

    pub(super) fn remove(&mut self, uid: &str) {
        if let Some(pod) = self.pods.remove(uid) {
            self.count(&pod, i64::saturating_sub);
        }
    }

    fn count(&mut self, pod: &PodInfo, how: fn(i64, i64) -> i64) {
        self.requested.combine(&pod.requests, how);
        self.assumed_requested.combine(&pod.assumed_requests, how);
    }
}

/// The nodes by name. A clone shares every node until the cache changes it.
#[derive(Clone, Default)]
pub(crate) struct Snapshot {
    pub(super) nodes: BTreeMap<String, Arc<NodeInfo>>,
}

impl Snapshot {
    pub(crate) fn nodes(&self) -> impl Iterator<Item = &NodeInfo> {
        self.nodes.values().map(AsRef::as_ref)
    }
}
