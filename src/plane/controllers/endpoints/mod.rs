//! Publishes the pods behind each Service, as Endpoints and as EndpointSlices.

pub(super) mod legacy;
pub(super) mod mirroring;
mod slice_writer;
pub(super) mod slices;

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use k8s_openapi::api::core::v1::{Pod, Service, ServicePort, ServiceSpec};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Cluster, Typed, pods};
use crate::informer::{Informer, Watched, WorkQueue};
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::{has_finished, is_sidecar};
use crate::model::kube::selector::{Labels, Selector};

const HEADLESS: &str = "service.kubernetes.io/headless";

/// The same in both kinds.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
struct Port {
    name: String,
    port: i32,
    protocol: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    app_protocol: Option<String>,
}

struct Backend {
    pod: Arc<Pod>,
    address: IpAddr,
}

/// A queue of the Services that have changed, or whose pods have.
fn follow(cluster: &Cluster) -> Arc<WorkQueue> {
    let services = cluster.informer::<Service>();
    let queue = services.queue();
    cluster.pods.feed(&queue, move |delta| {
        let is_reachable = delta.states().any(|pod| addresses(pod).next().is_some());
        if !is_reachable || !(pods::counts_differently(delta) || delta.alters(|pod| Vec::from_iter(addresses(pod)))) {
            return Vec::new();
        }
        let selects = |service: &&Arc<Service>| {
            let selector = selecting(service).map(|(_, labels)| Selector::from_labels(labels));
            selector.is_some_and(|selector| delta.states().any(|pod| selector.matches(pod.metadata.labels.as_ref())))
        };
        services.under(&delta.object().key_beside("")).iter().filter(selects).map(|service| service.key()).collect()
    });
    queue
}

/// `None` for a Service whose endpoints are not found by a selector.
fn selecting(service: &Service) -> Option<(&ServiceSpec, &Labels)> {
    let spec = service.spec.as_ref().filter(|spec| spec.type_.as_deref() != Some("ExternalName"))?;
    Some((spec, spec.selector.as_ref().filter(|labels| !labels.is_empty())?))
}

/// An endpoint may not be on loopback, which is where the plane's node has its host network.
fn addresses(pod: &Pod) -> impl Iterator<Item = IpAddr> {
    let all = pod.status.iter().flat_map(|own| own.pod_ips.iter().flatten().map(|it| &it.ip).chain(&own.pod_ip));
    all.filter_map(|text| text.parse::<IpAddr>().ok()).filter(|address| !address.is_loopback())
}

fn address_type(address: IpAddr) -> &'static str {
    if address.is_ipv4() { "IPv4" } else { "IPv6" }
}

fn families(spec: &ServiceSpec) -> Vec<&str> {
    spec.ip_families.as_ref().map_or(vec!["IPv4"], |families| families.iter().map(String::as_str).collect())
}

/// The Service's pods that have an address of this family, grouped by the ports on which they serve it.
fn backends(pods: &Informer<Pod>, service: &Service, family: &str) -> BTreeMap<Vec<Port>, Vec<Backend>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    let Some((spec, labels)) = selecting(service) else { return groups };
    for pod in pods::selected(pods, service.namespace(), Some(labels), &Selector::from_labels(labels)) {
        let address = addresses(&pod).find(|address| address_type(*address) == family);
        if let Some(address) = address.filter(|_| !has_finished(&pod)) {
            let ports = spec.ports.iter().flatten().filter_map(|port| resolve(port, &pod)).collect();
            groups.entry(ports).or_default().push(Backend { pod, address });
        }
    }
    groups
}

fn resolve(port: &ServicePort, pod: &Pod) -> Option<Port> {
    let number = match &port.target_port {
        None => port.port,
        Some(IntOrString::Int(number)) => *number,
        Some(IntOrString::String(name)) => {
            let spec = pod.spec.as_ref()?;
            let lasting =
                spec.containers.iter().chain(spec.init_containers.iter().flatten().filter(|it| is_sidecar(it)));
            let mut offered = lasting.flat_map(|container| container.ports.iter().flatten());
            offered.find(|own| own.name.as_ref() == Some(name) && own.protocol == port.protocol)?.container_port
        }
    };
    let ServicePort { name, protocol, app_protocol, .. } = port.clone();
    Some(Port { name: name.unwrap_or_default(), port: number, protocol, app_protocol })
}

/// The Service's own, and the mark of a headless one.
fn labels(service: &Service) -> Value {
    let mut labels = json!(service.metadata.labels);
    let is_headless = service.spec.as_ref().is_some_and(|spec| spec.cluster_ip.as_deref() == Some("None"));
    labels.set(HEADLESS, is_headless.then_some(""));
    labels
}

impl Backend {
    /// What both kinds say of it, beside its address.
    fn describe(&self, service: &Service) -> Value {
        let (pod, spec) = (&self.pod, self.pod.spec.as_ref());
        let target = json!({"kind": "Pod", "namespace": pod.namespace(), "name": pod.name(), "uid": pod.uid()});
        let mut described = json!({"targetRef": target});
        described.set("nodeName", spec.and_then(|spec| spec.node_name.as_deref()));
        let in_domain = spec.filter(|spec| spec.subdomain.as_deref() == Some(service.name()));
        described.set("hostname", in_domain.and_then(|spec| spec.hostname.as_deref()));
        described
    }
}
