//! The built-in plugins, a file each and named as upstream names them, and those that a program adds.

mod balanced_allocation;
mod cel;
mod default_binder;
mod default_preemption;
mod image_locality;
mod inter_pod_affinity;
mod node_affinity;
mod node_name;
mod node_ports;
mod node_resources_fit;
mod node_unschedulable;
mod pod_topology_spread;
mod priority_sort;
mod scheduling_gates;
mod taint_toleration;
mod volume_binding;

use std::sync::Arc;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::Value;
pub(crate) use volume_binding::claim_names;

use super::Plugin;
use super::profile::Point::{self, *};
use crate::model::text::nearest;

/// Upstream's other plugins. A profile may disable them, since they do not run anyway.
pub(super) const ABSENT: [&str; 4] = ["DynamicResources", "NodeVolumeLimits", "VolumeRestrictions", "VolumeZone"];

type Built = Result<Arc<dyn Plugin>, String>;
type Row = (&'static str, i64, &'static [Point], fn(Value) -> Built);

const FILTERS: &[Point] = &[PreFilter, Filter];
const SCORES: &[Point] = &[PreScore, Score];
const BOTH: &[Point] = &[PreFilter, Filter, PreScore, Score];

/// The default profile, in upstream's order and with its weights.
const DEFAULTS: [Row; 15] = [
    ("SchedulingGates", 1, &[PreEnqueue], plain::<scheduling_gates::SchedulingGates>),
    ("PrioritySort", 1, &[QueueSort], plain::<priority_sort::PrioritySort>),
    ("NodeUnschedulable", 1, FILTERS, plain::<node_unschedulable::NodeUnschedulable>),
    ("NodeName", 1, FILTERS, plain::<node_name::NodeName>),
    ("TaintToleration", 3, BOTH, plain::<taint_toleration::TaintToleration>),
    ("NodeAffinity", 2, BOTH, node_affinity::build),
    ("NodePorts", 1, FILTERS, plain::<node_ports::NodePorts>),
    ("NodeResourcesFit", 1, BOTH, node_resources_fit::build),
    ("VolumeBinding", 1, &[PreFilter, Filter, Reserve, PreBind], volume_binding::build),
    ("PodTopologySpread", 2, BOTH, pod_topology_spread::build),
    ("InterPodAffinity", 2, BOTH, inter_pod_affinity::build),
    ("DefaultPreemption", 1, &[PostFilter], default_preemption::build),
    ("NodeResourcesBalancedAllocation", 1, SCORES, balanced_allocation::build),
    ("ImageLocality", 1, SCORES, plain::<image_locality::ImageLocality>),
    ("DefaultBinder", 1, &[Bind], plain::<default_binder::DefaultBinder>),
];
const OPTIONAL: [Row; 1] = [("Cel", 1, BOTH, cel::build)];

static REGISTERED: Mutex<Vec<Entry>> = Mutex::new(Vec::new());

/// Lets profiles enable a plugin under `name`. Call it before `cairn::run`.
///
/// `build` makes one for each profile that uses it, from the `args` of its `pluginConfig` entry or from `{}`. A plugin
/// with the name of an earlier or a built-in one takes its place.
pub fn register<P: Plugin>(name: &'static str, build: impl Fn(Value) -> Result<P, String> + Send + Sync + 'static) {
    let build = Arc::new(move |args| -> Built { Ok(Arc::new(build(args)?)) });
    REGISTERED.lock().insert(0, Entry { name, points: &Point::ALL, build });
}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) name: &'static str,
    points: &'static [Point],
    build: Arc<dyn Fn(Value) -> Built + Send + Sync>,
}

impl Entry {
    pub(super) fn extends(&self, point: Point) -> bool {
        self.points.contains(&point)
    }

    pub(super) fn build(&self, args: Value) -> Built {
        (self.build)(args).map_err(|problem| format!("plugin {:?}: {problem}", self.name))
    }
}

pub(super) fn find(name: &str) -> Result<Entry, String> {
    let built_in = DEFAULTS.into_iter().chain(OPTIONAL);
    let mut all = REGISTERED.lock().clone();
    all.extend(built_in.map(|(name, _, points, build)| Entry { name, points, build: Arc::new(build) }));
    all.iter().find(|entry| entry.name == name).cloned().ok_or_else(|| {
        match nearest(name, all.iter().map(|entry| entry.name)) {
            _ if ABSENT.contains(&name) => format!("plugin {name:?} is not supported"),
            Some(near) => format!("plugin {name:?} does not exist; did you mean {near}?"),
            None => format!("plugin {name:?} does not exist"),
        }
    })
}

/// Each with its weight.
pub(super) fn defaults() -> Vec<(Entry, i64)> {
    DEFAULTS.iter().filter_map(|(name, weight, ..)| Some((find(name).ok()?, *weight))).collect()
}

fn plain<P: Plugin + Default>(args: Value) -> Built {
    require(args.as_object().is_some_and(|args| args.is_empty()), "it takes no arguments")?;
    Ok(Arc::new(P::default()))
}

fn arguments<T: DeserializeOwned>(args: Value) -> Result<T, String> {
    serde_json::from_value(args).map_err(|cause| cause.to_string())
}

fn require(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}
