//! The extension points.

use std::time::Duration;

use super::{Binding, Failure, Finding, NodeInfo, PodInfo, Refusal, Rescue, Snapshot, Task};

/// The best score that one plugin can give a node. The worst is 0.
pub const MAX_SCORE: i64 = 100;

/// One rule of scheduling. Each method is an extension point, in the order in which a pod meets them, and does nothing
/// unless it is implemented. At each point, plugins run in their profile's order.
///
/// Up to [`permit`](Self::permit), one pod is judged at a time, and no method may block. The later points run for many
/// pods at once. `why` and `plan` never reach those, and `why` does not reserve.
///
/// What a plugin works out for a pod lives in the [`Filter`] or [`Scorer`] that it returns.
pub trait Plugin: Send + Sync + 'static {
    /// PreEnqueue: a refused pod is not tried until it changes.
    fn pre_enqueue(&self, _pod: &PodInfo) -> Result<(), Refusal> {
        Ok(())
    }

    /// QueueSort: the pod with the higher number goes first. The next plugin breaks ties, and arrival the last of them.
    fn queue_sort(&self, _pod: &PodInfo) -> i64 {
        0
    }

    /// PreFilter: refuses every node at once, or returns the Filter step. `None` lets every node pass.
    fn pre_filter<'a>(
        &'a self,
        _pod: &'a PodInfo,
        _snapshot: &'a Snapshot,
    ) -> Result<Option<Box<dyn Filter + 'a>>, Refusal> {
        Ok(None)
    }

    /// PostFilter: runs when no node passed, until a plugin nominates one.
    fn post_filter(&self, _failure: &mut Failure<'_>) -> Rescue {
        Rescue::Pass
    }

    /// PreScore: returns the Score step for the `nodes` that passed. `None` gives them all 0.
    fn pre_score<'a>(
        &'a self,
        _pod: &'a PodInfo,
        _nodes: &[&NodeInfo],
        _snapshot: &'a Snapshot,
    ) -> Result<Option<Box<dyn Scorer + 'a>>, Refusal> {
        Ok(None)
    }

    /// Reserve: the node is chosen, and the snapshot already shows the pod on it.
    fn reserve(&self, _pod: &PodInfo, _node: &NodeInfo, _snapshot: &Snapshot) -> Result<(), Refusal> {
        Ok(())
    }

    /// Undoes [`reserve`](Self::reserve) when that or any later point fails. It may come for a pod that this plugin
    /// never reserved for.
    fn unreserve(&self, _pod: &PodInfo) {}

    /// Permit: whether the binding may start. A pod that waits is asked about again whenever another is reserved.
    fn permit(&self, _pod: &PodInfo, _node: &NodeInfo, _snapshot: &Snapshot) -> Permit {
        Permit::Allow
    }

    /// PreBind: work that must succeed before the pod is bound.
    fn pre_bind<'a>(&'a self, _binding: &'a Binding) -> Option<Task<'a>> {
        None
    }

    /// Bind: the first plugin that returns a task binds the pod.
    fn bind<'a>(&'a self, _binding: &'a Binding) -> Option<Task<'a>> {
        None
    }

    /// PostBind: the pod is bound.
    fn post_bind(&self, _binding: &Binding) {}

    /// Whether `change` could help a pod that this plugin refused. A new node, a change of the pod itself and the
    /// passing of five minutes wake a pod in any case.
    fn wakes_on(&self, _change: Change) -> bool {
        true
    }
}

/// The Filter step for one pod. A closure of the shape of [`check`](Self::check) is one.
pub trait Filter {
    /// Whether the pod may go to `node`. In a trial, `node` has other pods than it has in the snapshot.
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal>;

    /// A trial puts `other` on `node` (`change` is 1) or takes it off (-1), and later undoes that. Only a filter that
    /// counted pods in the snapshot needs to follow.
    fn adjust(&mut self, _other: &PodInfo, _node: &NodeInfo, _change: i64) {}

    /// The names of the only nodes worth checking, if they are known.
    fn candidates(&self) -> Option<&[&str]> {
        None
    }

    /// What `why` says of a node that [`check`](Self::check) refused. With none, it shows the refusal.
    fn explain(&self, _node: &NodeInfo, _refusal: &Refusal) -> Vec<Finding> {
        Vec::new()
    }
}

impl<F: Fn(&NodeInfo) -> Result<(), Refusal>> Filter for F {
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal> {
        self(node)
    }
}

/// The Score step for one pod. A closure of the shape of [`score`](Self::score) is one.
pub trait Scorer {
    /// Higher is better.
    fn score(&self, node: &NodeInfo) -> i64;

    /// Brings the scores of all nodes into `0..=MAX_SCORE`. Whatever is still outside afterwards is clamped.
    fn normalize(&self, _scores: &mut [i64]) {}
}

impl<F: Fn(&NodeInfo) -> i64> Scorer for F {
    fn score(&self, node: &NodeInfo) -> i64 {
        self(node)
    }
}

/// The answer at the Permit point.
#[derive(Debug)]
#[non_exhaustive]
pub enum Permit {
    /// Bind the pod, if every other plugin agrees.
    Allow,
    /// Keep the pod's room and ask again. It is denied once this long has passed since it first waited.
    Wait(Duration),
    /// Give up the pod's room, and try it again later.
    Deny(Refusal),
}

/// Something that happened in the cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Change {
    /// A node joined.
    NodeAdded,
    /// A node's labels, annotations, spec or allocatable resources changed.
    NodeUpdated,
    /// A node left.
    NodeRemoved,
    /// A pod was given a node.
    PodPlaced,
    /// A pod left its node, or gave up room there.
    PodRemoved,
    /// The labels of a placed pod or of a namespace changed, or a placed pod began to terminate.
    Relabelled,
    /// A claim, a volume or a storage class changed.
    Storage,
}

/// Scales scores so that the highest is `MAX_SCORE`.
pub(super) fn scale_to_highest(scores: &mut [i64]) {
    if let Some(highest @ 1..) = scores.iter().copied().max() {
        scores.iter_mut().for_each(|score| *score = MAX_SCORE * *score / highest);
    }
}

/// What [`Plugin::pre_filter`] returns.
pub(super) type Filtering<'a> = Result<Option<Box<dyn Filter + 'a>>, Refusal>;
/// What [`Plugin::pre_score`] returns.
pub(super) type Scoring<'a> = Result<Option<Box<dyn Scorer + 'a>>, Refusal>;

/// The filter, if the plugin has anything to say about the pod.
pub(super) fn filter_if<'a>(applies: bool, filter: impl Filter + 'a) -> Filtering<'a> {
    Ok(if applies { Some(Box::new(filter)) } else { None })
}

pub(super) fn scorer_if<'a>(applies: bool, scorer: impl Scorer + 'a) -> Scoring<'a> {
    Ok(if applies { Some(Box::new(scorer)) } else { None })
}
