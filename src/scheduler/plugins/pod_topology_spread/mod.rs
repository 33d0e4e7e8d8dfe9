mod filter;
mod score;

use std::sync::Arc;

use k8s_openapi::api::core::v1::TopologySpreadConstraint;
use serde::Deserialize;
use serde_json::Value;

use super::taint_toleration::repelling;
use super::{Built, arguments, require};
use crate::model::kube::placement::NodeFilter;
use crate::model::kube::selector::{Labels, Selector};
use crate::scheduler::index::{HOSTNAME, Selection, Tally, ZONE};
use crate::scheduler::plugin::{Filtering, Scoring, filter_if, scorer_if};
use crate::scheduler::terms::narrowed;
use crate::scheduler::{Change, NodeInfo, Plugin, PodInfo, Snapshot};

const HARD: &str = "DoNotSchedule";
const SOFT: &str = "ScheduleAnyway";

/// Spreads like pods over zones, hosts and other domains.
struct PodTopologySpread {
    /// For a pod that has no constraints of its own, but belongs to a Service or a workload.
    defaults: Vec<TopologySpreadConstraint>,
    /// The built-in defaults also score a node that lacks some of their labels.
    lenient: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Args {
    default_constraints: Vec<TopologySpreadConstraint>,
    defaulting_type: Defaulting,
}

#[derive(Default, PartialEq, Deserialize)]
enum Defaulting {
    #[default]
    System,
    List,
}

pub(super) fn build(args: Value) -> Built {
    let Args { default_constraints: mut defaults, defaulting_type } = arguments(args)?;
    let lenient = defaulting_type == Defaulting::System;
    require(!lenient || defaults.is_empty(), "defaultConstraints need defaultingType: List")?;
    for each in &defaults {
        require(each.max_skew > 0 && !each.topology_key.is_empty(), "a constraint needs maxSkew and topologyKey")?;
        require([HARD, SOFT].contains(&&*each.when_unsatisfiable), "whenUnsatisfiable has no known value")?;
        require(each.label_selector.is_none(), "a default constraint takes its selector from each pod")?;
    }
    if lenient {
        defaults.extend([(HOSTNAME, 3), (ZONE, 5)].map(|(key, max_skew)| TopologySpreadConstraint {
            topology_key: key.to_owned(),
            when_unsatisfiable: SOFT.to_owned(),
            max_skew,
            ..Default::default()
        }));
    }
    Ok(Arc::new(PodTopologySpread { defaults, lenient }))
}

impl Plugin for PodTopologySpread {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Filtering<'a> {
        self.spread(pod, HARD, snapshot)
            .map_or(Ok(None), |spread| filter_if(true, filter::Skews::new(spread, snapshot)))
    }

    fn pre_score<'a>(&'a self, pod: &'a PodInfo, nodes: &[&NodeInfo], snapshot: &'a Snapshot) -> Scoring<'a> {
        let Some(spread) = self.spread(pod, SOFT, snapshot) else { return Ok(None) };
        scorer_if(true, score::Crowding::new(spread, nodes, snapshot))
    }

    fn wakes_on(&self, change: Change) -> bool {
        change != Change::Storage
    }
}

/// The hard or the soft constraints of one pod.
struct Spread<'a> {
    pod: &'a PodInfo,
    affinity: Selection,
    needs_every_label: bool,
    constraints: Vec<Constraint<'a>>,
}

struct Constraint<'a> {
    spec: &'a TopologySpreadConstraint,
    /// `None` selects no pod.
    selector: Option<Selector>,
    honours_affinity: bool,
    honours_taints: bool,
    tally: Tally,
}

impl PodTopologySpread {
    fn spread<'a>(&'a self, pod: &'a PodInfo, kind: &str, snapshot: &Snapshot) -> Option<Spread<'a>> {
        let own = pod.spec().topology_spread_constraints.as_deref().filter(|own| !own.is_empty());
        let mut specs = own.unwrap_or(&self.defaults).iter().filter(|spec| spec.when_unsatisfiable == kind).peekable();
        specs.peek()?;
        let implied = if own.is_none() { Some(implied_selector(pod, snapshot)?) } else { None };
        let constraint = |spec: &'a TopologySpreadConstraint| Constraint {
            selector: (implied.clone())
                .or_else(|| narrowed(spec.label_selector.as_ref(), &[("In", &spec.match_label_keys)], pod.labels())),
            honours_affinity: spec.node_affinity_policy.as_deref() != Some("Ignore"),
            honours_taints: spec.node_taints_policy.as_deref() == Some("Honor"),
            tally: Tally::new(snapshot, &spec.topology_key),
            spec,
        };
        let (constraints, needs_every_label) = (specs.map(constraint).collect(), own.is_some() || !self.lenient);
        Some(Spread { pod, affinity: snapshot.selection(&NodeFilter::of(pod.spec())), needs_every_label, constraints })
    }
}

/// What the pod's Services and its controller select, together.
fn implied_selector(pod: &PodInfo, snapshot: &Snapshot) -> Option<Selector> {
    let (related, namespace) = (&snapshot.related, pod.namespace());
    let selects = |wanted: &&Labels| wanted.iter().all(|(key, value)| pod.label(key) == Some(value));
    let of_services = related.services.within(namespace).filter_map(|each| each.spec.as_ref()?.selector.as_ref());
    let mut labels: Labels = of_services.filter(selects).flat_map(Clone::clone).collect();

    let mut owners = pod.object.metadata.owner_references.iter().flatten();
    let of_owner = owners.find(|owner| owner.controller == Some(true)).and_then(|owner| {
        match (&*owner.api_version, &*owner.kind) {
            ("apps/v1", "ReplicaSet") => {
                Some(&related.replica_sets.get(namespace, &owner.name)?.spec.as_ref()?.selector)
            }
            ("apps/v1", "StatefulSet") => {
                Some(&related.stateful_sets.get(namespace, &owner.name)?.spec.as_ref()?.selector)
            }
            ("v1", "ReplicationController") => {
                let controller = related.replication_controllers.get(namespace, &owner.name)?;
                labels.extend(controller.spec.as_ref()?.selector.clone()?);
                None
            }
            _ => None,
        }
    });
    let mut selector = of_owner.cloned().unwrap_or_default();
    selector.match_labels.get_or_insert_default().extend(labels);
    Selector::from_spec(&selector).ok().filter(|selector| !selector.is_empty())
}

impl Constraint<'_> {
    fn counts(&self, other: &PodInfo, pod: &PodInfo) -> bool {
        let selects = |selector: &Selector| !selector.is_empty() && selector.matches(other.labels());
        other.namespace() == pod.namespace() && !other.is_terminating() && self.selector.as_ref().is_some_and(selects)
    }
}

impl Spread<'_> {
    #[inline]
    fn has_labels(&self, node: &NodeInfo) -> bool {
        !self.needs_every_label || self.constraints.iter().all(|each| each.tally.at(node).is_some())
    }

    /// Whether the node and its pods play a part in a constraint.
    fn includes(&self, constraint: &Constraint<'_>, node: &NodeInfo) -> bool {
        self.has_labels(node)
            && (!constraint.honours_affinity || self.affinity[node.slot])
            && (!constraint.honours_taints || repelling(self.pod, node).next().is_none())
    }

    /// Fills in a constraint's tally from the nodes that it includes, or from `every_node`.
    fn count(&mut self, index: usize, snapshot: &Snapshot, every_node: bool) {
        let constraint = &self.constraints[index];
        let mut counts = vec![0; constraint.tally.counts.len()];
        for slot in snapshot.pods.slots_of(|other| constraint.counts(other, self.pod)) {
            let counts_here = every_node || self.includes(constraint, &snapshot.nodes[slot]);
            if let Some(domain) = constraint.tally.topology.domain(slot).filter(|_| counts_here) {
                counts[domain] += 1;
            }
        }
        self.constraints[index].tally.counts = counts;
    }
}
