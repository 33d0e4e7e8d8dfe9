use k8s_openapi::api::core::v1::Taint;

use super::node_unschedulable::CORDON_TAINT;
use crate::scheduler::plugin::{Filtering, Scoring, filter_if, scale_to_highest, scorer_if};
use crate::scheduler::{Change, Filter, Finding, MAX_SCORE, NodeInfo, Plugin, PodInfo, Refusal, Scorer, Snapshot};

const REASON: &str = "node(s) had untolerated taint(s)";
const SOFT: &str = "PreferNoSchedule";

/// Keeps pods off nodes whose taints they do not tolerate.
#[derive(Default)]
pub(super) struct TaintToleration;

struct ForPod<'a>(&'a PodInfo);

impl Plugin for TaintToleration {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Filtering<'a> {
        filter_if(snapshot.outline().any_tainted, ForPod(pod))
    }

    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &[&NodeInfo], _: &'a Snapshot) -> Scoring<'a> {
        scorer_if(true, ForPod(pod))
    }

    fn wakes_on(&self, change: Change) -> bool {
        change == Change::NodeUpdated
    }
}

/// The taints that keep the pod off the node.
pub(super) fn repelling<'a>(pod: &'a PodInfo, node: &'a NodeInfo) -> impl Iterator<Item = &'a Taint> {
    node.taints.iter().filter(|taint| taint.effect != SOFT && !pod.tolerates(taint))
}

impl Filter for ForPod<'_> {
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal> {
        repelling(self.0, node).next().map_or(Ok(()), |_| Err(Refusal::unsuitable(REASON)))
    }

    fn explain(&self, node: &NodeInfo, _: &Refusal) -> Vec<Finding> {
        let explain = |Taint { key, value, effect, .. }: &Taint| {
            let value = value.as_deref().filter(|value| !value.is_empty()).map(|value| format!("={value}"));
            let taint = format!("{key}{}:{effect}", value.unwrap_or_default());
            let finding = Finding::new(REASON, &taint);
            match key.strip_prefix("node.kubernetes.io/") {
                _ if key == CORDON_TAINT => finding.remedy(format!("uncordon {}", node.name())).effort(0.0),
                // The cluster sets these on a node in trouble, where a pod would not run well.
                Some(trouble) => finding.remedy(format!("repair {} ({trouble})", node.name())).effort(3.0),
                None => finding.remedy(format!("tolerate {taint}")),
            }
        };
        repelling(self.0, node).map(explain).collect()
    }
}

impl Scorer for ForPod<'_> {
    fn score(&self, node: &NodeInfo) -> i64 {
        node.taints.iter().map(|taint| i64::from(taint.effect == SOFT && !self.0.tolerates(taint))).sum()
    }

    fn normalize(&self, scores: &mut [i64]) {
        scale_to_highest(scores);
        scores.iter_mut().for_each(|score| *score = MAX_SCORE - *score);
    }
}
