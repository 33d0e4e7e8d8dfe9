//! The built-in plugins, a file each, named as upstream names them.

mod balanced_allocation;
mod node_affinity;
mod node_ports;
mod node_resources_fit;
mod node_unschedulable;
mod scheduling_gates;
mod taint_toleration;

use super::Profile;
use balanced_allocation::BalancedAllocation;
use node_affinity::NodeAffinity;
use node_ports::NodePorts;
use node_resources_fit::NodeResourcesFit;
use node_unschedulable::NodeUnschedulable;
use scheduling_gates::SchedulingGates;
use taint_toleration::TaintToleration;

/// In upstream's order and with its weights.
pub(super) fn default_profile() -> Profile {
    Profile {
        pre_enqueue: vec![Box::new(SchedulingGates)],
        filters: vec![
            Box::new(NodeUnschedulable),
            Box::new(TaintToleration),
            Box::new(NodeAffinity),
            Box::new(NodePorts),
            Box::new(NodeResourcesFit),
        ],
        scorers: vec![
            (Box::new(TaintToleration), 3),
            (Box::new(NodeAffinity), 2),
            (Box::new(NodeResourcesFit), 1),
            (Box::new(BalancedAllocation), 1),
        ],
    }
}
