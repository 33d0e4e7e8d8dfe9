use crate::scheduler::framework::PreEnqueuePlugin;
use crate::scheduler::snapshot::PodInfo;

/// Holds a pod back until its last gate is removed.
pub(super) struct SchedulingGates;

impl PreEnqueuePlugin for SchedulingGates {
    fn admits(&self, pod: &PodInfo) -> bool {
        pod.spec().scheduling_gates.as_ref().is_none_or(Vec::is_empty)
    }
}
