use k8s_openapi::api::core::v1::ContainerPort;

use crate::model::kube::pod::is_sidecar;
use crate::scheduler::framework::{Filter, FilterPlugin, refuse_when};
use crate::scheduler::snapshot::{PodInfo, Snapshot};

/// No two pods on a node take the same host port.
pub(super) struct NodePorts;

fn host_ports(pod: &PodInfo) -> impl Iterator<Item = &ContainerPort> {
    let lasting = pod
        .spec()
        .init_containers
        .iter()
        .flatten()
        .filter(|container| is_sidecar(container))
        .chain(&pod.spec().containers);
    lasting.flat_map(|container| container.ports.iter().flatten()).filter(|port| port.host_port.is_some())
}

fn collide(a: &ContainerPort, b: &ContainerPort) -> bool {
    let everywhere = |port: &ContainerPort| port.host_ip.as_deref().is_none_or(|address| address == "0.0.0.0");
    a.host_port == b.host_port && a.protocol == b.protocol && (everywhere(a) || everywhere(b) || a.host_ip == b.host_ip)
}

impl FilterPlugin for NodePorts {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Option<Filter<'a>> {
        let wanted: Vec<_> = host_ports(pod).collect();
        (!wanted.is_empty()).then(|| {
            refuse_when("node(s) didn't have free ports for the requested pod ports", move |node| {
                node.pods
                    .values()
                    .flat_map(|other| host_ports(other))
                    .any(|taken| wanted.iter().any(|port| collide(port, taken)))
            })
        })
    }
}
