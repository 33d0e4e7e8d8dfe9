use crate::scheduler::{Plugin, PodInfo, Refusal};

/// Holds a pod back for as long as it has scheduling gates.
#[derive(Default)]
pub(super) struct SchedulingGates;

impl Plugin for SchedulingGates {
    fn pre_enqueue(&self, pod: &PodInfo) -> Result<(), Refusal> {
        let gates: Vec<_> = pod.spec().scheduling_gates.iter().flatten().map(|gate| &*gate.name).collect();
        if gates.is_empty() {
            return Ok(());
        }
        Err(Refusal::unsuitable(format!("waiting for scheduling gates: [{}]", gates.join(" "))))
    }
}
