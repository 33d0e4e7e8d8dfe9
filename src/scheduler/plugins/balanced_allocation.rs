use crate::model::kube::pod::resources::{CPU, MEMORY};
use crate::scheduler::framework::{MAX_SCORE, ScorePlugin, Scorer};
use crate::scheduler::snapshot::{PodInfo, Snapshot};

/// Prefers the node whose CPU and memory would be equally full.
pub(super) struct BalancedAllocation;

impl ScorePlugin for BalancedAllocation {
    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Option<Scorer<'a>> {
        // A pod that asks for nothing changes no balance, and would always pile onto the same node.
        [CPU, MEMORY].iter().find(|name| pod.requests.get(name) > 0)?;
        Some(Box::new(|node| {
            let [cpu, memory] = [CPU, MEMORY].map(|name| {
                let (capacity, used) =
                    (node.allocatable.get(name), node.requested.get(name).saturating_add(pod.requests.get(name)));
                (capacity > 0).then(|| (used as f64 / capacity as f64).min(1.0))
            });
            let deviation = cpu.zip(memory).map_or(0.0, |(cpu, memory)| (cpu - memory).abs() / 2.0);
            ((1.0 - deviation) * MAX_SCORE as f64) as i64
        }))
    }
}
