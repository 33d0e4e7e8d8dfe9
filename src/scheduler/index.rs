//! What spares a cycle from reading the labels of every pod and node.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::{NodeInfo, PodInfo, Snapshot};
use crate::model::kube::placement::NodeFilter;
use crate::model::kube::selector::Labels;

pub(super) const ZONE: &str = "topology.kubernetes.io/zone";
pub(super) const HOSTNAME: &str = "kubernetes.io/hostname";

/// Stands for all pods that no selector can tell from this one, as a workload's replicas are.
#[derive(Clone)]
struct Lookalike(Arc<PodInfo>);

impl Lookalike {
    fn looks(&self) -> (&str, Option<&Labels>, bool) {
        (self.0.namespace(), self.0.labels(), self.0.is_terminating())
    }
}

impl PartialEq for Lookalike {
    fn eq(&self, other: &Self) -> bool {
        self.looks() == other.looks()
    }
}

impl Eq for Lookalike {}

impl Hash for Lookalike {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.looks().hash(state);
    }
}

/// The placed pods, each with its node's slot.
#[derive(Clone, Default)]
pub(super) struct PodIndex {
    by_looks: HashMap<Lookalike, Vec<usize>>,
    /// Those with pod affinity or anti-affinity of their own.
    pub(super) with_terms: Vec<(Arc<PodInfo>, usize)>,
}

impl PodIndex {
    pub(super) fn add(&mut self, pod: &Arc<PodInfo>, slot: usize) {
        self.by_looks.entry(Lookalike(pod.clone())).or_default().push(slot);
        self.with_terms.extend(pod.terms.is_some().then(|| (pod.clone(), slot)));
    }

    pub(super) fn remove(&mut self, pod: &Arc<PodInfo>, slot: usize) {
        let looks = Lookalike(pod.clone());
        if let Some(slots) = self.by_looks.get_mut(&looks) {
            if let Some(position) = slots.iter().rposition(|own| *own == slot) {
                slots.swap_remove(position);
            }
            if slots.is_empty() {
                self.by_looks.remove(&looks);
            }
        }
        if pod.terms.is_some()
            && let Some(position) = self.with_terms.iter().rposition(|(own, _)| Arc::ptr_eq(own, pod))
        {
            self.with_terms.swap_remove(position);
        }
    }

    /// A slot for each pod that `selects` takes. It may look only at namespace, labels and termination.
    pub(super) fn slots_of(&self, selects: impl Fn(&PodInfo) -> bool) -> impl Iterator<Item = usize> {
        self.by_looks.iter().filter(move |(looks, _)| selects(&looks.0)).flat_map(|(_, slots)| slots).copied()
    }
}

/// Facts about the nodes, each worked out when it is first needed.
#[derive(Default)]
pub(super) struct Layout {
    outline: OnceLock<Outline>,
    topologies: Mutex<HashMap<String, Arc<Topology>>>,
    images: OnceLock<Images>,
    /// The last few that were asked about. A workload's replicas share one.
    selections: Mutex<VecDeque<(NodeFilter, Selection)>>,
}

/// By slot, whether a node passes some filter.
pub(super) type Selection = Arc<[bool]>;

/// By image name: the slots of the nodes that have it, and its size there.
type Images = HashMap<String, Vec<(usize, i64)>>;

pub(super) struct Outline {
    /// The slots, taking zones in turn, so that any sample of the nodes has all zones in it.
    pub(super) order: Vec<usize>,
    /// By slot: the node's position among the names.
    pub(super) rank: Vec<usize>,
    pub(super) any_cordoned: bool,
    pub(super) any_tainted: bool,
}

/// One label of the nodes. Those with the same value are a domain, and domains are numbered.
pub(super) struct Topology {
    by_slot: Vec<Option<u32>>,
    pub(super) values: Vec<String>,
}

impl Topology {
    #[inline]
    pub(super) fn domain(&self, slot: usize) -> Option<usize> {
        self.by_slot[slot].map(|domain| domain as usize)
    }
}

impl Snapshot {
    pub(super) fn outline(&self) -> &Outline {
        self.layout.outline.get_or_init(|| {
            let mut by_name: Vec<_> = self.nodes().collect();
            by_name.sort_by_key(|node| node.name());
            let (mut rank, mut seen) = (vec![0; by_name.len()], BTreeMap::<_, usize>::new());
            let mut turns = Vec::new();
            for (position, node) in by_name.iter().enumerate() {
                rank[node.slot] = position;
                let turn = seen.entry(node.label(ZONE)).or_default();
                turns.push((*turn, position, node.slot));
                *turn += 1;
            }
            turns.sort_unstable();
            Outline {
                order: turns.into_iter().map(|(_, _, slot)| slot).collect(),
                rank,
                any_cordoned: self.nodes().any(|node| node.cordoned),
                any_tainted: self.nodes().any(|node| !node.taints.is_empty()),
            }
        })
    }

    pub(super) fn topology(&self, key: &str) -> Arc<Topology> {
        let mut known = self.layout.topologies.lock();
        if let Some(topology) = known.get(key) {
            return topology.clone();
        }
        let (mut values, mut numbers) = (Vec::new(), HashMap::new());
        let mut by_slot = Vec::with_capacity(self.nodes.len());
        for node in self.nodes() {
            by_slot.push(node.label(key).map(|value| {
                *numbers.entry(value).or_insert_with(|| {
                    values.push(value.to_owned());
                    values.len() as u32 - 1
                })
            }));
        }
        known.entry(key.to_owned()).or_insert(Arc::new(Topology { by_slot, values })).clone()
    }

    pub(super) fn selection(&self, filter: &NodeFilter) -> Selection {
        const KEPT: usize = 32;
        let mut known = self.layout.selections.lock();
        if let Some((_, selection)) = known.iter().find(|(earlier, _)| earlier == filter) {
            return selection.clone();
        }
        let selection: Selection = self.nodes().map(|node| filter.matches(&node.object)).collect();
        known.push_front((filter.clone(), selection.clone()));
        known.truncate(KEPT);
        selection
    }

    pub(super) fn images(&self) -> &Images {
        self.layout.images.get_or_init(|| {
            let mut images = Images::new();
            for node in self.nodes() {
                for image in node.object.status.iter().flat_map(|status| status.images.iter().flatten()) {
                    for name in image.names.iter().flatten() {
                        images.entry(name.clone()).or_default().push((node.slot, image.size_bytes.unwrap_or(0)));
                    }
                }
            }
            images
        })
    }
}

/// A number for each domain of a topology.
pub(super) struct Tally {
    pub(super) topology: Arc<Topology>,
    pub(super) counts: Vec<i64>,
}

impl Tally {
    pub(super) fn new(snapshot: &Snapshot, key: &str) -> Self {
        let topology = snapshot.topology(key);
        Self { counts: vec![0; topology.values.len()], topology }
    }

    /// Returns whether the node is in any domain.
    #[inline]
    pub(super) fn add(&mut self, slot: usize, amount: i64) -> bool {
        self.topology.domain(slot).map(|domain| self.counts[domain] += amount).is_some()
    }

    /// `None` for a node without the label.
    #[inline]
    pub(super) fn at(&self, node: &NodeInfo) -> Option<i64> {
        self.topology.domain(node.slot).map(|domain| self.counts[domain])
    }
}
