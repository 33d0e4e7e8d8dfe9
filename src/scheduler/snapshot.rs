//! The cluster at one moment.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::index::{Layout, PodIndex};
use super::related::Related;
use super::{NodeInfo, PodInfo};

/// The cluster as a scheduling cycle sees it. It does not change during the cycle.
///
/// A clone shares every node with the original, and a node is copied only when one of the two changes it.
#[derive(Clone, Default)]
pub struct Snapshot {
    /// By slot.
    pub(super) nodes: Vec<Arc<NodeInfo>>,
    slots: HashMap<String, usize>,
    pub(super) pods: PodIndex,
    /// Made anew when a node itself changes, but not when its pods do.
    pub(super) layout: Arc<Layout>,
    pub(super) related: Related,
    /// The uids of pods whose preemption has been ordered, which the cluster may not show yet.
    pub(super) preempted: HashSet<String>,
}

impl Snapshot {
    /// Every node, in no order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = &NodeInfo> {
        self.nodes.iter().map(AsRef::as_ref)
    }

    /// The node of this name.
    pub fn node(&self, name: &str) -> Option<&NodeInfo> {
        self.slots.get(name).map(|slot| &*self.nodes[*slot])
    }

    pub(super) fn push(&mut self, mut node: NodeInfo) {
        node.slot = self.nodes.len();
        self.slots.insert(node.name().to_owned(), node.slot);
        node.pods.iter().for_each(|pod| self.pods.add(pod, node.slot));
        self.nodes.push(Arc::new(node));
        self.layout = Arc::default();
    }

    /// The last node moves into the slot that this frees.
    pub(super) fn take(&mut self, name: &str) -> Option<NodeInfo> {
        let slot = *self.slots.get(name)?;
        let mut last = self.pop()?;
        if last.slot == slot {
            return Some(last);
        }
        last.slot = slot;
        self.slots.remove(name);
        self.slots.insert(last.name().to_owned(), slot);
        self.nodes[slot].pods.iter().for_each(|pod| self.pods.remove(pod, slot));
        last.pods.iter().for_each(|pod| self.pods.add(pod, slot));
        Some(Arc::unwrap_or_clone(std::mem::replace(&mut self.nodes[slot], Arc::new(last))))
    }

    fn pop(&mut self) -> Option<NodeInfo> {
        let node = Arc::unwrap_or_clone(self.nodes.pop()?);
        self.slots.remove(node.name());
        node.pods.iter().for_each(|pod| self.pods.remove(pod, node.slot));
        self.layout = Arc::default();
        Some(node)
    }

    pub(super) fn node_mut(&mut self, name: &str) -> Option<&mut NodeInfo> {
        self.slots.get(name).map(|slot| Arc::make_mut(&mut self.nodes[*slot]))
    }

    pub(super) fn add_pod(&mut self, pod: &Arc<PodInfo>, node: &str) {
        if let Some(node) = self.node_mut(node) {
            node.add(pod.clone());
            let slot = node.slot;
            self.pods.add(pod, slot);
        }
    }

    pub(super) fn remove_pod(&mut self, pod: &Arc<PodInfo>, node: &str) {
        if let Some(node) = self.node_mut(node) {
            node.remove(pod);
            let slot = node.slot;
            self.pods.remove(pod, slot);
        }
    }
}
