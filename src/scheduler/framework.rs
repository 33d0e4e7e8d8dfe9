//! The extension points, and the cycle that runs them: pre-enqueue, pre-filter, filter, pre-score, score, normalise.
//!
//! A plugin's "pre" step returns the step itself as a closure, which holds whatever was worked out for the pod.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::plugins;
use super::snapshot::{NodeInfo, PodInfo, Snapshot};

pub(crate) const MAX_SCORE: i64 = 100;

/// Why a node will not do, in the words of upstream's events; empty if it will.
pub(crate) type Reasons = Vec<Cow<'static, str>>;
pub(crate) type Filter<'a> = Box<dyn Fn(&NodeInfo) -> Reasons + 'a>;
pub(crate) type Scorer<'a> = Box<dyn Fn(&NodeInfo) -> i64 + 'a>;

/// Runs before a pod is queued.
pub(crate) trait PreEnqueuePlugin: Send + Sync {
    fn admits(&self, pod: &PodInfo) -> bool;
}

/// Filters run in the profile's order, and the first to refuse a node speaks for it.
pub(crate) trait FilterPlugin: Send + Sync {
    /// `None` if the plugin has nothing to say about this pod.
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Option<Filter<'a>>;
}

/// Runs on the nodes that passed every filter.
pub(crate) trait ScorePlugin: Send + Sync {
    /// `None` if the plugin has nothing to say about this pod.
    fn pre_score<'a>(&'a self, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Option<Scorer<'a>>;

    /// Brings the scores of all nodes into `0..=MAX_SCORE`.
    fn normalize(&self, _scores: &mut [i64]) {}
}

pub(crate) struct Profile {
    pub(super) pre_enqueue: Vec<Box<dyn PreEnqueuePlugin>>,
    pub(super) filters: Vec<Box<dyn FilterPlugin>>,
    /// Each with its weight.
    pub(super) scorers: Vec<(Box<dyn ScorePlugin>, i64)>,
}

/// What became of each node.
pub(crate) struct Verdicts<'a> {
    pub(crate) scored: Vec<(&'a NodeInfo, i64)>,
    pub(crate) refused: Vec<(&'a NodeInfo, Reasons)>,
}

impl Default for Profile {
    fn default() -> Self {
        plugins::default_profile()
    }
}

impl Profile {
    pub(crate) fn admits(&self, pod: &PodInfo) -> bool {
        self.pre_enqueue.iter().all(|plugin| plugin.admits(pod))
    }

    pub(crate) fn judge<'a>(&self, pod: &PodInfo, snapshot: &'a Snapshot) -> Verdicts<'a> {
        let filters: Vec<_> = self.filters.iter().filter_map(|plugin| plugin.pre_filter(pod, snapshot)).collect();
        let mut verdicts = Verdicts { scored: Vec::new(), refused: Vec::new() };
        for node in snapshot.nodes() {
            match filters.iter().map(|filter| filter(node)).find(|reasons| !reasons.is_empty()) {
                Some(reasons) => verdicts.refused.push((node, reasons)),
                None => verdicts.scored.push((node, 0)),
            }
        }
        for (plugin, weight) in &self.scorers {
            let Some(scorer) = plugin.pre_score(pod, snapshot) else { continue };
            let mut scores: Vec<_> = verdicts.scored.iter().map(|(node, _)| scorer(node)).collect();
            plugin.normalize(&mut scores);
            verdicts.scored.iter_mut().zip(scores).for_each(|((_, total), score)| *total += weight * score);
        }
        verdicts
    }
}

impl<'a> Verdicts<'a> {
    /// Of equally good nodes the first by name, so that a test places its pods the same way every time.
    pub(crate) fn best(&self) -> Option<&'a NodeInfo> {
        self.scored.iter().rev().max_by_key(|(_, score)| score).map(|(node, _)| *node)
    }

    /// The message of a `FailedScheduling` event.
    pub(crate) fn explain_failure(&self) -> String {
        if self.refused.is_empty() {
            return "no nodes available to schedule pods".to_owned();
        }
        let mut counts = BTreeMap::<&str, usize>::new();
        self.refused.iter().flat_map(|(_, reasons)| reasons).for_each(|reason| *counts.entry(reason).or_default() += 1);
        let mut parts: Vec<_> = counts.into_iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        parts.sort();
        format!("0/{} nodes are available: {}.", self.refused.len(), parts.join(", "))
    }
}

/// Scales scores so that the highest is `MAX_SCORE`.
pub(super) fn scale_to_highest(scores: &mut [i64]) {
    if let Some(highest @ 1..) = scores.iter().copied().max() {
        scores.iter_mut().for_each(|score| *score = MAX_SCORE * *score / highest);
    }
}

/// A filter with one fixed reason.
pub(super) fn refuse_when<'a>(reason: &'static str, refuses: impl Fn(&NodeInfo) -> bool + 'a) -> Filter<'a> {
    Box::new(move |node| if refuses(node) { vec![reason.into()] } else { Vec::new() })
}
