use std::sync::Arc;

use k8s_openapi::api::core::v1::{self as core, NodeSelectorTerm, PreferredSchedulingTerm};
use serde::Deserialize;
use serde_json::Value;

use super::{Built, arguments, require};
use crate::model::kube::placement::{NodeFilter, NodeTerm, required_affinity};
use crate::scheduler::index::Selection;
use crate::scheduler::plugin::{Filtering, Scoring, filter_if, scale_to_highest, scorer_if};
use crate::scheduler::{Change, Filter, Finding, NodeInfo, Plugin, PodInfo, Refusal, Scorer, Snapshot};

const OF_POD: &str = "node(s) didn't match Pod's node affinity/selector";
const OF_PROFILE: &str = "node(s) didn't match scheduler-enforced node affinity";

/// A pod's `nodeSelector` and node affinity, and any that its profile adds.
struct NodeAffinity {
    enforced: NodeFilter,
    preferred: Vec<PreferredSchedulingTerm>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Args {
    added_affinity: core::NodeAffinity,
}

pub(super) fn build(args: Value) -> Built {
    let added = arguments::<Args>(args)?.added_affinity;
    let required = added.required_during_scheduling_ignored_during_execution.as_ref();
    let preferred = added.preferred_during_scheduling_ignored_during_execution.unwrap_or_default();
    let mut terms = required.iter().flat_map(|all| &all.node_selector_terms);
    let sound = |term| NodeTerm::of(term).is_some();
    let all_sound = terms.all(sound) && preferred.iter().all(|each| sound(&each.preference));
    require(all_sound, "addedAffinity has an empty or malformed term")?;
    Ok(Arc::new(NodeAffinity { enforced: NodeFilter::requiring(required), preferred }))
}

struct Required<'a> {
    enforced: &'a NodeFilter,
    own: NodeFilter,
    /// The verdicts of those two.
    passes: [Selection; 2],
    names: Option<Vec<&'a str>>,
}

struct Preferred(Vec<(NodeTerm, i64)>);

impl Plugin for NodeAffinity {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Filtering<'a> {
        let terms = required_affinity(pod.spec()).map(|required| &required.node_selector_terms);
        let each: Option<Vec<_>> =
            terms.filter(|terms| !terms.is_empty()).and_then(|terms| terms.iter().map(named_nodes).collect());
        let (own, names) = (NodeFilter::of(pod.spec()), each.map(|each| each.concat()));
        if names.as_ref().is_some_and(Vec::is_empty) {
            return Err(Refusal::unsuitable("pod affinity terms conflict"));
        }
        let passes = [snapshot.selection(&self.enforced), snapshot.selection(&own)];
        filter_if(
            !own.is_empty() || !self.enforced.is_empty(),
            Required { enforced: &self.enforced, own, passes, names },
        )
    }

    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &[&NodeInfo], _: &'a Snapshot) -> Scoring<'a> {
        let affinity = pod.spec().affinity.iter().flat_map(|affinity| &affinity.node_affinity);
        let own = affinity.flat_map(|affinity| &affinity.preferred_during_scheduling_ignored_during_execution);
        let weighted = |each: &PreferredSchedulingTerm| Some((NodeTerm::of(&each.preference)?, each.weight.into()));
        let terms: Vec<_> = own.flatten().chain(&self.preferred).filter_map(weighted).collect();
        scorer_if(!terms.is_empty(), Preferred(terms))
    }

    fn wakes_on(&self, change: Change) -> bool {
        change == Change::NodeUpdated
    }
}

/// The only nodes that a term could match, if it names them, as a DaemonSet's does.
fn named_nodes(term: &NodeSelectorTerm) -> Option<Vec<&str>> {
    let naming = term.match_fields.iter().flatten().filter(|each| each.key == "metadata.name" && each.operator == "In");
    let lists = naming.map(|each| each.values.iter().flatten().map(String::as_str).collect::<Vec<_>>());
    lists.reduce(|one, other| one.into_iter().filter(|name| other.contains(name)).collect())
}

impl Filter for Required<'_> {
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal> {
        match (self.passes[0][node.slot], self.passes[1][node.slot]) {
            (false, _) => Err(Refusal::unsuitable(OF_PROFILE)),
            (_, false) => Err(Refusal::unsuitable(OF_POD)),
            _ => Ok(()),
        }
    }

    fn candidates(&self) -> Option<&[&str]> {
        self.names.as_deref()
    }

    fn explain(&self, node: &NodeInfo, _: &Refusal) -> Vec<Finding> {
        let unmet = [(OF_PROFILE, self.enforced), (OF_POD, &self.own)].into_iter().flat_map(|(reason, filter)| {
            filter.unmet(&node.object).into_iter().map(move |requirement| (reason, requirement))
        });
        let explain = |(reason, requirement): (_, String)| match Finding::new(reason, format!("needs {requirement}")) {
            // No node can be told to be another.
            finding if ["metadata.name ", "kubernetes.io/hostname"].iter().any(|key| requirement.starts_with(key)) => {
                finding
            }
            finding => finding.remedy(format!("label {} to match {requirement}", node.name())).effort(1.2),
        };
        unmet.map(explain).collect()
    }
}

impl Scorer for Preferred {
    fn score(&self, node: &NodeInfo) -> i64 {
        self.0.iter().filter(|(term, _)| term.matches(&node.object)).map(|(_, weight)| weight).sum()
    }

    fn normalize(&self, scores: &mut [i64]) {
        scale_to_highest(scores);
    }
}
