//! A pod, with what the plugins keep needing worked out once.

use std::sync::{Arc, LazyLock};

use crate::model::kube::placement;
use k8s_openapi::api::core::v1::{ContainerPort, Pod, PodSpec, Taint};

use super::resources::Resources;
use super::terms::PodTerms;
use crate::informer::Watched;
use crate::model::kube::pod::resources::{self, CPU, MEMORY};
use crate::model::kube::pod::{DEFAULT_SCHEDULER, is_sidecar};
use crate::model::kube::selector::Labels;

/// Scoring counts a container that asks for nothing as asking for this, so that such pods spread too.
const ASSUMED_REQUESTS: [(&str, i64); 2] = [(CPU, 100), (MEMORY, 200 << 20)];

/// A pod, as the scheduler sees it.
pub struct PodInfo {
    pub(crate) object: Arc<Pod>,
    pub(crate) requests: Resources,
    pub(super) scored_requests: Resources,
    pub(super) host_ports: Vec<ContainerPort>,
    pub(super) terms: Option<Box<PodTerms>>,
}

impl PodInfo {
    pub(crate) fn new(object: Arc<Pod>) -> Arc<Self> {
        let spec = spec_of(&object);
        let requests = |assumed| Resources::of(&resources::requests(spec, assumed));
        let lasting = spec.init_containers.iter().flatten().filter(|each| is_sidecar(each)).chain(&spec.containers);
        let ports = lasting.flat_map(|container| container.ports.iter().flatten());
        Arc::new(Self {
            requests: requests(&[]),
            scored_requests: requests(&ASSUMED_REQUESTS),
            host_ports: ports.filter(|port| port.host_port > Some(0)).cloned().collect(),
            terms: PodTerms::of(&object).map(Box::new),
            object,
        })
    }

    /// Its `metadata.name`.
    pub fn name(&self) -> &str {
        self.object.metadata.name.as_deref().unwrap_or_default()
    }

    /// Its `metadata.namespace`.
    pub fn namespace(&self) -> &str {
        self.object.metadata.namespace.as_deref().unwrap_or_default()
    }

    /// Tells it from any other pod, of the same name too.
    pub fn uid(&self) -> &str {
        self.object.uid()
    }

    /// The value of one label.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels()?.get(key).map(String::as_str)
    }

    /// The value of one annotation.
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.object.metadata.annotations.as_ref()?.get(key).map(String::as_str)
    }

    /// Its `spec.priority`, or 0.
    pub fn priority(&self) -> i32 {
        self.spec().priority.unwrap_or(0)
    }

    /// The most of a resource that it needs at any moment, with init containers, sidecars and overhead. CPU is in
    /// thousandths, and all else in whole units.
    pub fn request(&self, resource: &str) -> i64 {
        self.requests.get(resource)
    }

    /// Whether it is being deleted. It keeps its room until it is gone.
    pub fn is_terminating(&self) -> bool {
        self.object.metadata.deletion_timestamp.is_some()
    }

    /// The whole object, encoded anew at each call.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self.object)
    }

    pub(crate) fn spec(&self) -> &PodSpec {
        spec_of(&self.object)
    }

    pub(crate) fn scheduler_name(&self) -> &str {
        self.spec().scheduler_name.as_deref().unwrap_or(DEFAULT_SCHEDULER)
    }

    /// `namespace/name`.
    pub(crate) fn key(&self) -> String {
        self.object.key()
    }

    pub(super) fn labels(&self) -> Option<&Labels> {
        self.object.metadata.labels.as_ref()
    }

    pub(super) fn tolerates(&self, taint: &Taint) -> bool {
        self.spec().tolerations.iter().flatten().any(|toleration| placement::tolerates(toleration, taint))
    }

    pub(super) fn nominated_in_status(&self) -> Option<&str> {
        self.object.status.as_ref()?.nominated_node_name.as_deref().filter(|name| !name.is_empty())
    }
}

fn spec_of(pod: &Pod) -> &PodSpec {
    static NONE: LazyLock<PodSpec> = LazyLock::new(PodSpec::default);
    pod.spec.as_ref().unwrap_or_else(|| &NONE)
}
