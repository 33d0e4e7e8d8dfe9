//! The pods that wait for a node: those worth trying now, and those parked until the cluster changes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::snapshot::PodInfo;

/// Higher priority first, then first come.
type Rank = (Reverse<i32>, u64);

#[derive(Default)]
pub(crate) struct Queue {
    active: BTreeMap<Rank, Arc<PodInfo>>,
    parked: BTreeMap<Rank, Arc<PodInfo>>,
    ranks: HashMap<String, Rank>,
    arrivals: u64,
}

impl Queue {
    /// Adds a pod or takes its new version. A parked one is tried again only if its spec changed.
    pub(crate) fn put(&mut self, pod: Arc<PodInfo>) {
        let rank = self.rank(&pod);
        let unchanged = self.parked.remove(&rank).is_some_and(|old| old.spec() == pod.spec());
        if unchanged { &mut self.parked } else { &mut self.active }.insert(rank, pod);
    }

    pub(crate) fn pop(&mut self) -> Option<Arc<PodInfo>> {
        self.active.pop_first().map(|(_, pod)| pod)
    }

    pub(crate) fn park(&mut self, pod: Arc<PodInfo>) {
        let rank = self.rank(&pod);
        self.parked.insert(rank, pod);
    }

    /// Something happened that may have made room.
    pub(crate) fn wake_parked(&mut self) {
        self.active.append(&mut self.parked);
    }

    pub(crate) fn remove(&mut self, uid: &str) {
        if let Some(rank) = self.ranks.remove(uid) {
            self.active.remove(&rank);
            self.parked.remove(&rank);
        }
    }

    fn rank(&mut self, pod: &PodInfo) -> Rank {
        self.arrivals += 1;
        *self.ranks.entry(pod.uid().to_owned()).or_insert((Reverse(pod.spec().priority.unwrap_or(0)), self.arrivals))
    }
}
