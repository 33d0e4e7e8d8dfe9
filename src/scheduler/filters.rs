//! The Filter steps of one pod, and trials of a node with more or fewer pods than it has.

use std::sync::Arc;

use super::profile::{Point, Step};
use super::{Filter, NodeInfo, PodInfo, Profile, Refusal, Snapshot};

/// A refusal, and the plugin that it came from.
pub(super) type Blamed = (&'static str, Refusal);

pub(super) struct Filters<'a> {
    pub(super) pod: &'a PodInfo,
    pub(super) snapshot: &'a Snapshot,
    pub(super) each: Vec<(&'a Step, Box<dyn Filter + 'a>)>,
    /// From the plugins that refused every node at once.
    pub(super) refusals: Vec<Blamed>,
}

impl<'a> Filters<'a> {
    /// Runs PreFilter.
    pub(super) fn prepare(profile: &'a Profile, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Self {
        let mut filters = Self { pod, snapshot, each: Vec::new(), refusals: Vec::new() };
        for step in profile.at(Point::Filter) {
            match step.plugin.pre_filter(pod, snapshot) {
                Ok(filter) => filters.each.extend(filter.map(|filter| (step, filter))),
                Err(refusal) => filters.refusals.push((step.name, refusal)),
            }
        }
        filters
    }

    /// The first filter to refuse a node speaks for it.
    ///
    /// The pod must fit both with the node's nominated pods, which may come, and without, as they may not.
    #[inline]
    pub(super) fn check(&mut self, node: &NodeInfo) -> Result<(), Blamed> {
        if !node.nominated.is_empty() {
            self.with_nominated(node, Self::check_as_is)?;
        }
        self.check_as_is(node)
    }

    #[inline]
    fn check_as_is(&mut self, node: &NodeInfo) -> Result<(), Blamed> {
        self.each.iter().try_for_each(|(step, filter)| filter.check(node).map_err(|refusal| (step.name, refusal)))
    }

    /// Those of lower priority must make way, and so do not count.
    pub(super) fn with_nominated<T>(&mut self, node: &NodeInfo, then: impl FnOnce(&mut Self, &NodeInfo) -> T) -> T {
        let counts = |other: &&Arc<PodInfo>| other.priority() >= self.pod.priority() && other.uid() != self.pod.uid();
        let (coming, mut trial): (Vec<_>, _) = (node.nominated.iter().filter(counts).collect(), node.clone());
        coming.iter().for_each(|pod| trial.add(Arc::clone(pod)));
        let coming: Vec<&PodInfo> = coming.into_iter().map(AsRef::as_ref).collect();
        self.adjusted(&trial, &coming, 1, then)
    }

    pub(super) fn check_without(&mut self, node: &NodeInfo, leaving: &[&PodInfo]) -> Result<(), Blamed> {
        let mut trial = node.clone();
        leaving.iter().for_each(|pod| trial.remove(pod));
        self.adjusted(&trial, leaving, -1, Self::check)
    }

    fn adjusted<T>(
        &mut self,
        node: &NodeInfo,
        pods: &[&PodInfo],
        change: i64,
        then: impl FnOnce(&mut Self, &NodeInfo) -> T,
    ) -> T {
        let adjust = |filters: &mut Self, change| {
            for (_, filter) in &mut filters.each {
                pods.iter().for_each(|pod| filter.adjust(pod, node, change));
            }
        };
        adjust(self, change);
        let outcome = then(self, node);
        adjust(self, -change);
        outcome
    }
}
