//! Which pod is on which node, counting those whose binding is still on its way.

use std::collections::HashMap;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Node;

use super::snapshot::{NodeInfo, PodInfo, Snapshot};

#[derive(Default)]
pub(crate) struct Cache {
    snapshot: Snapshot,
    /// By uid. A pod may name a node that is not known yet.
    placed: HashMap<String, Placement>,
}

struct Placement {
    node: String,
    pod: Arc<PodInfo>,
    assumed: bool,
}

impl Cache {
    pub(crate) fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub(crate) fn put_node(&mut self, node: Arc<Node>) {
        let mut info = NodeInfo::new(node);
        let name = info.name().to_owned();
        let pods: Vec<_> = match self.snapshot.nodes.get(&name) {
            Some(old) => old.pods.values().cloned().collect(),
            None => {
                self.placed.values().filter(|placed| placed.node == name).map(|placed| placed.pod.clone()).collect()
            }
        };
        pods.into_iter().for_each(|pod| info.add(pod));
        self.snapshot.nodes.insert(name, Arc::new(info));
    }

    pub(crate) fn remove_node(&mut self, name: &str) {
        self.snapshot.nodes.remove(name);
    }

    /// Records a pod that the cluster says is on `node`.
    pub(crate) fn confirm(&mut self, pod: Arc<PodInfo>, node: &str) {
        self.place(Placement { node: node.to_owned(), pod, assumed: false });
    }

    /// Takes the pod's room at once, so that the next pod can be scheduled while this one is being bound.
    pub(crate) fn assume(&mut self, pod: Arc<PodInfo>, node: &str) {
        self.place(Placement { node: node.to_owned(), pod, assumed: true });
    }

    /// Undoes [`Self::assume`] after a failed binding, unless the pod has been seen on a node since.
    pub(crate) fn forget_assumed(&mut self, uid: &str) {
        if self.placed.get(uid).is_some_and(|placed| placed.assumed) {
            self.remove_pod(uid);
        }
    }

    pub(crate) fn has_pod(&self, uid: &str) -> bool {
        self.placed.contains_key(uid)
    }

    /// Returns whether that freed any room.
    pub(crate) fn remove_pod(&mut self, uid: &str) -> bool {
        let Some(placed) = self.placed.remove(uid) else { return false };
        if let Some(node) = self.snapshot.nodes.get_mut(&placed.node) {
            Arc::make_mut(node).remove(uid);
        }
        true
    }

    fn place(&mut self, placement: Placement) {
        let uid = placement.pod.uid().to_owned();
        self.remove_pod(&uid);
        if let Some(node) = self.snapshot.nodes.get_mut(&placement.node) {
            Arc::make_mut(node).add(placement.pod.clone());
        }
        self.placed.insert(uid, placement);
    }
}
