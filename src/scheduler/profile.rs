//! The plugins that serve one scheduler name, at each extension point.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::{Change, Permit, Plugin, PodInfo, Refusal, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Point {
    PreEnqueue,
    QueueSort,
    PreFilter,
    Filter,
    PostFilter,
    PreScore,
    Score,
    Reserve,
    Permit,
    PreBind,
    Bind,
    PostBind,
    /// In a configuration: every point that a plugin extends.
    #[serde(rename = "multiPoint")]
    Everywhere,
}

impl Point {
    pub(super) const ALL: [Self; 12] = [
        Self::PreEnqueue,
        Self::QueueSort,
        Self::PreFilter,
        Self::Filter,
        Self::PostFilter,
        Self::PreScore,
        Self::Score,
        Self::Reserve,
        Self::Permit,
        Self::PreBind,
        Self::Bind,
        Self::PostBind,
    ];
}

#[derive(Clone)]
pub(super) struct Step {
    pub(super) name: &'static str,
    pub(super) plugin: Arc<dyn Plugin>,
    /// Only scoring has a use for it.
    pub(super) weight: i64,
}

impl Step {
    pub(super) fn failure(&self, point: Point, refusal: &Refusal) -> String {
        format!("running {point:?} plugin {:?}: {refusal}", self.name)
    }
}

pub(crate) struct Profile {
    pub(crate) name: String,
    /// How many nodes in a hundred are enough to choose from; 0 adapts to the cluster's size.
    pub(super) percentage: usize,
    pub(super) steps: [Vec<Step>; Point::ALL.len()],
}

/// What the Permit plugins say together.
pub(crate) enum Clearance {
    Granted,
    /// For the shortest time that any plugin asked for.
    Withheld {
        plugin: &'static str,
        patience: Duration,
    },
    Denied(String),
}

impl Profile {
    pub(super) fn at(&self, point: Point) -> &[Step] {
        &self.steps[point as usize]
    }

    /// Why the pod may not be tried yet.
    pub(crate) fn gate(&self, pod: &PodInfo) -> Option<Refusal> {
        self.at(Point::PreEnqueue).iter().find_map(|step| step.plugin.pre_enqueue(pod).err())
    }

    /// The pod with the greater rank goes first.
    pub(crate) fn rank(&self, pod: &PodInfo) -> Vec<i64> {
        self.at(Point::QueueSort).iter().map(|step| step.plugin.queue_sort(pod)).collect()
    }

    /// `snapshot` shows the pod on `node`. After a failure, call [`Self::unreserve`].
    pub(crate) fn reserve(&self, pod: &PodInfo, node: &str, snapshot: &Snapshot) -> Result<(), String> {
        let node = snapshot.node(node).ok_or_else(|| format!("node {node:?} not found"))?;
        self.at(Point::Reserve).iter().try_for_each(|step| {
            step.plugin.reserve(pod, node, snapshot).map_err(|refusal| step.failure(Point::Reserve, &refusal))
        })
    }

    pub(crate) fn unreserve(&self, pod: &PodInfo) {
        self.at(Point::Reserve).iter().rev().for_each(|step| step.plugin.unreserve(pod));
    }

    pub(crate) fn permit(&self, pod: &PodInfo, node: &str, snapshot: &Snapshot) -> Clearance {
        let Some(node) = snapshot.node(node) else { return Clearance::Denied(format!("node {node:?} not found")) };
        let mut waits = Vec::new();
        for step in self.at(Point::Permit) {
            match step.plugin.permit(pod, node, snapshot) {
                Permit::Allow => {}
                Permit::Wait(patience) => waits.push((patience, step.name)),
                Permit::Deny(refusal) => return Clearance::Denied(step.failure(Point::Permit, &refusal)),
            }
        }
        waits
            .into_iter()
            .min()
            .map_or(Clearance::Granted, |(patience, plugin)| Clearance::Withheld { plugin, patience })
    }

    /// Whether `change` could help a pod that the plugins named in `blamed` refused.
    pub(super) fn wakes(&self, blamed: &[&str], change: Change) -> bool {
        let mut steps = self.at(Point::Filter).iter().filter(|step| blamed.contains(&step.name));
        change == Change::NodeAdded || steps.any(|step| step.plugin.wakes_on(change))
    }
}
