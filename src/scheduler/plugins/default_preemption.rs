use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::{Built, arguments, require};
use crate::model::kube::pod::true_condition;
use crate::model::kube::selector::Selector;
use crate::scheduler::rescue::unavailable;
use crate::scheduler::{Failure, NodeInfo, Nomination, Plugin, PodInfo, Refusal, Rescue, Snapshot};

/// Upstream's plugin for devices speaks first in every such message, and tools compare the whole of it.
const OPENING: &str = "no new claims to deallocate, preemption:";

/// Makes room for a pod by deleting pods of lower priority, as few and as unimportant as will do.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct DefaultPreemption {
    min_candidate_nodes_percentage: usize,
    min_candidate_nodes_absolute: usize,
}

impl Default for DefaultPreemption {
    fn default() -> Self {
        Self { min_candidate_nodes_percentage: 10, min_candidate_nodes_absolute: 100 }
    }
}

pub(super) fn build(args: Value) -> Built {
    let plugin: DefaultPreemption = arguments(args)?;
    let (percentage, absolute) = (plugin.min_candidate_nodes_percentage, plugin.min_candidate_nodes_absolute);
    require(percentage <= 100, "minCandidateNodesPercentage must be from 0 to 100")?;
    require(percentage > 0 || absolute > 0, "the two least numbers of candidate nodes cannot both be 0")?;
    Ok(Arc::new(plugin))
}

struct Candidate<'a> {
    node: &'a NodeInfo,
    /// The most important first.
    victims: Vec<&'a PodInfo>,
    /// How many of them a disruption budget would not let go.
    violations: usize,
}

impl Plugin for DefaultPreemption {
    fn post_filter(&self, failure: &mut Failure<'_>) -> Rescue {
        let (pod, snapshot, mut crowded) = (failure.pod(), failure.snapshot(), failure.crowded_nodes());
        if pod.spec().preemption_policy.as_deref() == Some("Never") {
            return Rescue::Declined(format!("{OPENING} not eligible due to preemptionPolicy=Never."));
        }
        let is_leaving = |other: &PodInfo| other.priority() < pod.priority() && is_preempted(other, snapshot);
        let nominated = failure.nominated_node().filter(|node| crowded.iter().any(|each| each.slot == node.slot));
        if nominated.is_some_and(|node| node.pods().any(is_leaving)) {
            return Rescue::Declined(format!("{OPENING} not eligible due to a terminating pod on the nominated node."));
        }

        crowded.sort_by_key(|node| snapshot.outline().rank[node.slot]);
        let enough = (crowded.len() * self.min_candidate_nodes_percentage / 100).max(self.min_candidate_nodes_absolute);
        let (mut candidates, mut refusals) = (Vec::new(), Vec::new());
        for node in &crowded {
            match candidate(failure, node) {
                Ok(found) => candidates.push(found),
                Err(refusal) => refusals.push(refusal),
            }
            if candidates.len() >= enough && candidates.iter().any(|each| each.violations == 0) {
                break;
            }
        }
        let least = candidates.iter().map(Candidate::harm).min();
        let best = candidates.iter().filter(|each| Some(each.harm()) == least);
        let mut best = best.map(|each| Nomination::new(each.node, &each.victims));
        if let Some(first) = best.next() {
            return Rescue::Nominate(Nomination { equals: best.collect(), ..first });
        }
        let total = snapshot.nodes.len();
        let beyond_help = std::iter::repeat_n("Preemption is not helpful for scheduling", total - crowded.len());
        let reasons = refusals.iter().flat_map(Refusal::reasons).chain(beyond_help);
        Rescue::Hopeless(format!("{OPENING} {}", unavailable(total, reasons)))
    }
}

fn is_preempted(pod: &PodInfo, snapshot: &Snapshot) -> bool {
    let reason = true_condition(&pod.object, "DisruptionTarget").and_then(|condition| condition.reason.as_deref());
    snapshot.preempted.contains(pod.uid()) || (pod.is_terminating() && reason == Some("PreemptionByScheduler"))
}

/// Greater for a pod that is more worth keeping. One that has not started is the youngest of all.
fn importance(pod: &PodInfo) -> (i32, Reverse<Timestamp>) {
    let started = pod.object.status.as_ref().and_then(|status| status.start_time.as_ref());
    (pod.priority(), Reverse(started.map_or(Timestamp::MAX, |time| time.0)))
}

/// Takes all lesser pods off the node, and then spares each that the pod can do without.
fn candidate<'a>(failure: &mut Failure<'a>, node: &'a NodeInfo) -> Result<Candidate<'a>, Refusal> {
    let priority = failure.pod().priority();
    let mut victims: Vec<_> = node.pods().filter(|other| other.priority() < priority).collect();
    if victims.is_empty() {
        return Err(Refusal::unsuitable("No preemption victims found for incoming pod"));
    }
    failure.check_without(node, &victims)?;
    victims.sort_by_key(|pod| (Reverse(importance(pod)), pod.name()));

    let mut allowances = HashMap::new();
    let mut to_spare: Vec<_> =
        victims.iter().map(|pod| (breaks_budget(pod, failure.snapshot(), &mut allowances), *pod)).collect();
    to_spare.sort_by_key(|(protected, _)| !protected);
    let mut violations = 0;
    for (protected, spared) in to_spare {
        let others: Vec<_> = victims.iter().copied().filter(|pod| !std::ptr::eq(*pod, spared)).collect();
        match failure.check_without(node, &others) {
            Ok(()) => victims = others,
            Err(_) => violations += usize::from(protected),
        }
    }
    Ok(Candidate { node, victims, violations })
}

/// Charges the pod to each budget that covers it. `allowances` holds what is left of those charged before.
fn breaks_budget<'a>(pod: &'a PodInfo, snapshot: &'a Snapshot, allowances: &mut HashMap<[&'a str; 2], i64>) -> bool {
    let mut broken = false;
    for budget in snapshot.related.budgets.within(pod.namespace()).filter(|_| pod.labels().is_some()) {
        let selector = budget.spec.as_ref().and_then(|spec| Selector::from_spec(spec.selector.as_ref()?).ok());
        let status = budget.status.as_ref();
        let is_charged =
            status.is_some_and(|status| status.disrupted_pods.iter().any(|all| all.contains_key(pod.name())));
        if !is_charged && selector.is_some_and(|selector| !selector.is_empty() && selector.matches(pod.labels())) {
            let key = [pod.namespace(), budget.metadata.name.as_deref().unwrap_or_default()];
            let left = allowances.entry(key).or_insert(status.map_or(0, |status| status.disruptions_allowed.into()));
            *left -= 1;
            broken |= *left < 0;
        }
    }
    broken
}

impl Candidate<'_> {
    /// Less is better, in upstream's order of concerns.
    fn harm(&self) -> (usize, Option<i32>, i64, usize, Option<Reverse<Timestamp>>) {
        let greatest = self.victims.first().map(|pod| importance(pod));
        // Counted from the lowest there is, so that one more victim never lowers the sum.
        let priorities = self.victims.iter().map(|pod| i64::from(pod.priority()) - i64::from(i32::MIN)).sum();
        let (priority, age) = greatest.unzip();
        (self.violations, priority, priorities, self.victims.len(), age)
    }
}
