use crate::scheduler::plugin::{Filtering, filter_if};
use crate::scheduler::{Change, NodeInfo, Plugin, PodInfo, Refusal, Snapshot};

/// A pod that names its node goes nowhere else. A cluster never asks about one, but `plan` does.
#[derive(Default)]
pub(super) struct NodeName;

impl Plugin for NodeName {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Filtering<'a> {
        let wanted = pod.spec().node_name.as_deref().unwrap_or_default();
        filter_if(!wanted.is_empty(), move |node: &NodeInfo| match node.name() == wanted {
            true => Ok(()),
            false => Err(Refusal::unsuitable("node(s) didn't match the requested node name")),
        })
    }

    fn wakes_on(&self, _: Change) -> bool {
        false
    }
}
