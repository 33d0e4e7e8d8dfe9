use k8s_openapi::api::core::v1::{NodeSelectorRequirement, NodeSelectorTerm};

use crate::model::kube::selector::{Requirement, Selector};
use crate::scheduler::framework::{Filter, FilterPlugin, ScorePlugin, Scorer, refuse_when, scale_to_highest};
use crate::scheduler::snapshot::{NodeInfo, PodInfo, Snapshot};

/// A pod's `nodeSelector`, and its required and preferred node affinity.
pub(super) struct NodeAffinity;

struct Term {
    on_labels: Vec<Requirement>,
    on_name: Vec<Requirement>,
}

impl Term {
    /// `None` for an empty or malformed term, which matches no node.
    fn of(term: &NodeSelectorTerm) -> Option<Self> {
        let read = |list: &Option<Vec<NodeSelectorRequirement>>| {
            let one = |each: &NodeSelectorRequirement| {
                Requirement::from_expression(&each.key, &each.operator, each.values.as_deref().unwrap_or_default()).ok()
            };
            list.iter().flatten().map(one).collect::<Option<Vec<_>>>()
        };
        let (on_labels, on_name) = (read(&term.match_expressions)?, read(&term.match_fields)?);
        (on_labels.len() + on_name.len() > 0).then_some(Self { on_labels, on_name })
    }

    fn matches(&self, node: &NodeInfo) -> bool {
        let metadata = &node.node.metadata;
        self.on_labels.iter().all(|each| each.matches(metadata.labels.as_ref()))
            && self.on_name.iter().all(|each| each.admits(metadata.name.as_ref()))
    }
}

fn affinity(pod: &PodInfo) -> Option<&k8s_openapi::api::core::v1::NodeAffinity> {
    pod.spec().affinity.as_ref()?.node_affinity.as_ref()
}

impl FilterPlugin for NodeAffinity {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Option<Filter<'a>> {
        let selector = pod.spec().node_selector.as_ref().map(Selector::from_labels);
        let required =
            affinity(pod).and_then(|affinity| affinity.required_during_scheduling_ignored_during_execution.as_ref());
        let terms =
            required.map(|required| required.node_selector_terms.iter().filter_map(Term::of).collect::<Vec<_>>());
        (selector.is_some() || terms.is_some()).then(|| {
            refuse_when("node(s) didn't match Pod's node affinity/selector", move |node| {
                selector.as_ref().is_some_and(|selector| !selector.matches(node.node.metadata.labels.as_ref()))
                    || terms.as_ref().is_some_and(|terms| !terms.iter().any(|term| term.matches(node)))
            })
        })
    }
}

impl ScorePlugin for NodeAffinity {
    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Option<Scorer<'a>> {
        let preferred = affinity(pod)?.preferred_during_scheduling_ignored_during_execution.as_ref()?;
        let terms: Vec<_> =
            preferred.iter().filter_map(|each| Some((Term::of(&each.preference)?, i64::from(each.weight)))).collect();
        Some(Box::new(move |node| terms.iter().filter(|(term, _)| term.matches(node)).map(|(_, weight)| weight).sum()))
    }

    fn normalize(&self, scores: &mut [i64]) {
        scale_to_highest(scores);
    }
}
