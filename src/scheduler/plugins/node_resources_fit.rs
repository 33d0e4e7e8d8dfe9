use crate::model::kube::pod::resources::{CPU, MEMORY};
use crate::scheduler::framework::{Filter, FilterPlugin, MAX_SCORE, Reasons, ScorePlugin, Scorer};
use crate::scheduler::snapshot::{PodInfo, Snapshot};

/// A pod's requests must fit what a node has left, and the emptiest node is best.
pub(super) struct NodeResourcesFit;

impl FilterPlugin for NodeResourcesFit {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Option<Filter<'a>> {
        Some(Box::new(|node| {
            let mut reasons = Reasons::new();
            if node.pods.len() as i64 >= node.allocatable.get("pods") {
                reasons.push("Too many pods".into());
            }
            for (name, amount) in pod.requests.iter() {
                if amount > 0 && amount > node.allocatable.get(name).saturating_sub(node.requested.get(name)) {
                    reasons.push(format!("Insufficient {name}").into());
                }
            }
            reasons
        }))
    }
}

impl ScorePlugin for NodeResourcesFit {
    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Option<Scorer<'a>> {
        Some(Box::new(|node| {
            let free_shares = [CPU, MEMORY].into_iter().filter_map(|name| {
                let capacity = i128::from(node.allocatable.get(name));
                let used = i128::from(node.assumed_requested.get(name)) + i128::from(pod.assumed_requests.get(name));
                (capacity > 0).then(|| ((capacity - used).max(0) * i128::from(MAX_SCORE) / capacity) as i64)
            });
            let (sum, count) = free_shares.fold((0, 0), |(sum, count), share| (sum + share, count + 1));
            sum / count.max(1)
        }))
    }
}
