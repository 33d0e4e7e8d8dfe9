use k8s_openapi::api::core::v1::ContainerPort;

use crate::scheduler::plugin::{Filtering, filter_if};
use crate::scheduler::{Change, Filter, Finding, NodeInfo, Plugin, PodInfo, Refusal, Snapshot};

const REASON: &str = "node(s) didn't have free ports for the requested pod ports";

/// No two pods of a node may have the same host port.
#[derive(Default)]
pub(super) struct NodePorts;

struct Wanted<'a>(&'a [ContainerPort]);

impl Plugin for NodePorts {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Filtering<'a> {
        filter_if(!pod.host_ports.is_empty(), Wanted(&pod.host_ports))
    }

    fn wakes_on(&self, change: Change) -> bool {
        change == Change::PodRemoved
    }
}

fn protocol(port: &ContainerPort) -> &str {
    port.protocol.as_deref().unwrap_or("TCP")
}

/// `None` for all of the node's addresses.
fn address(port: &ContainerPort) -> Option<&str> {
    port.host_ip.as_deref().filter(|address| !["", "0.0.0.0"].contains(address))
}

fn clash(one: &ContainerPort, other: &ContainerPort) -> bool {
    one.host_port == other.host_port
        && protocol(one) == protocol(other)
        && address(one).zip(address(other)).is_none_or(|(one, other)| one == other)
}

impl Wanted<'_> {
    fn taken<'a>(&'a self, node: &'a NodeInfo) -> impl Iterator<Item = (&'a ContainerPort, &'a PodInfo)> {
        let held = node.pods().flat_map(|holder| holder.host_ports.iter().map(move |port| (port, holder)));
        held.filter(|(held, _)| self.0.iter().any(|wanted| clash(wanted, held)))
    }
}

impl Filter for Wanted<'_> {
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal> {
        self.taken(node).next().map_or(Ok(()), |_| Err(Refusal::crowded(REASON)))
    }

    fn explain(&self, node: &NodeInfo, _: &Refusal) -> Vec<Finding> {
        let explain = |(port, holder): (&ContainerPort, &PodInfo)| {
            let port = format!("{}/{}", port.host_port.unwrap_or(0), protocol(port));
            Finding::new(REASON, format!("{port} is held by {}", holder.key()))
                .remedy(format!("use a host port other than {port}"))
                .effort(1.5)
        };
        self.taken(node).map(explain).collect()
    }
}
