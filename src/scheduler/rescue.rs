//! The PostFilter point: what can be done for a pod that fits nowhere.

use std::collections::BTreeMap;

use super::filters::{Blamed, Filters};
use super::verdict::Kind;
use super::{NodeInfo, PodInfo, Refusal, Snapshot};

/// An attempt in which every node was refused.
pub struct Failure<'a> {
    pub(super) filters: Filters<'a>,
    pub(super) refused: Vec<(&'a NodeInfo, Blamed)>,
    pub(super) nominated: Option<&'a str>,
}

impl<'a> Failure<'a> {
    /// The pod that fits nowhere.
    pub fn pod(&self) -> &'a PodInfo {
        self.filters.pod
    }

    /// The cluster that it was judged against.
    pub fn snapshot(&self) -> &'a Snapshot {
        self.filters.snapshot
    }

    /// The node that an earlier attempt nominated.
    pub fn nominated_node(&self) -> Option<&'a NodeInfo> {
        self.snapshot().node(self.nominated?)
    }

    /// The nodes that were refused as [`crowded`](Refusal::crowded).
    pub fn crowded_nodes(&self) -> Vec<&'a NodeInfo> {
        let crowded = self.refused.iter().filter(|(_, (_, refusal))| refusal.kind == Kind::Crowded);
        crowded.map(|(node, _)| *node).collect()
    }

    /// Runs every filter again, as if the pods in `leaving` were not on `node`.
    pub fn check_without(&mut self, node: &NodeInfo, leaving: &[&PodInfo]) -> Result<(), Refusal> {
        match self.filters.refusals.first() {
            Some((_, refusal)) => Err(refusal.clone()),
            None => self.filters.check_without(node, leaving).map_err(|(_, refusal)| refusal),
        }
    }
}

/// The answer at the PostFilter point. A message is added to the pod's `FailedScheduling` event.
#[derive(Debug)]
#[non_exhaustive]
pub enum Rescue {
    /// The plugin has nothing to say.
    Pass,
    /// It will not act now. The pod keeps any node that it was nominated for.
    Declined(String),
    /// Nothing would help. The pod loses its nomination.
    Hopeless(String),
    /// Delete some pods, and keep their room for this one.
    Nominate(Nomination),
}

/// A node, and the pods that must leave it.
#[derive(Debug)]
pub struct Nomination {
    pub(crate) node: String,
    /// Their uids.
    pub(crate) victims: Vec<String>,
    /// Other choices that would have been just as good.
    pub(crate) equals: Vec<Self>,
}

impl Nomination {
    /// `victims` are pods of `node`.
    pub fn new(node: &NodeInfo, victims: &[&PodInfo]) -> Self {
        let victims = victims.iter().map(|pod| pod.uid().to_owned()).collect();
        Self { node: node.name().to_owned(), victims, equals: Vec::new() }
    }

    pub(crate) fn victims_in(&self, snapshot: &Snapshot) -> Vec<std::sync::Arc<PodInfo>> {
        let pods = snapshot.node(&self.node).map(|node| &node.pods[..]).unwrap_or_default();
        self.victims.iter().filter_map(|uid| pods.iter().find(|pod| pod.uid() == uid)).cloned().collect()
    }
}

/// How upstream's events count the nodes by reason.
pub(super) fn unavailable<'a>(nodes: usize, reasons: impl Iterator<Item = &'a str>) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    reasons.for_each(|reason| *counts.entry(reason).or_default() += 1);
    let mut parts: Vec<_> = counts.into_iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    parts.sort();
    format!("0/{nodes} nodes are available: {}.", parts.join(", "))
}
