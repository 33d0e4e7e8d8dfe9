use k8s_openapi::api::core::v1::Taint;

use crate::scheduler::plugin::{Filtering, filter_if};
use crate::scheduler::{Change, Filter, Finding, NodeInfo, Plugin, PodInfo, Refusal, Snapshot};

const REASON: &str = "node(s) were unschedulable";

/// Keeps pods off cordoned nodes.
#[derive(Default)]
pub(super) struct NodeUnschedulable;

impl Plugin for NodeUnschedulable {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Filtering<'a> {
        let cordon = || Taint { key: CORDON_TAINT.to_owned(), effect: "NoSchedule".to_owned(), ..Taint::default() };
        filter_if(snapshot.outline().any_cordoned && !pod.tolerates(&cordon()), Self)
    }

    fn wakes_on(&self, change: Change) -> bool {
        change == Change::NodeUpdated
    }
}

pub(super) const CORDON_TAINT: &str = "node.kubernetes.io/unschedulable";

impl Filter for NodeUnschedulable {
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal> {
        if node.cordoned { Err(Refusal::unsuitable(REASON)) } else { Ok(()) }
    }

    fn explain(&self, node: &NodeInfo, _: &Refusal) -> Vec<Finding> {
        vec![Finding::new(REASON, "cordoned").remedy(format!("uncordon {}", node.name())).effort(0.9)]
    }
}
