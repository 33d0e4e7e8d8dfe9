//! Keeps the snapshot current, counting pods whose binding is still on its way.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use k8s_openapi::api::apps::v1::{ReplicaSet, StatefulSet};
use k8s_openapi::api::core::v1::{
    Namespace, Node, PersistentVolume, PersistentVolumeClaim, Pod, ReplicationController, Service,
};
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use k8s_openapi::api::storage::v1::StorageClass;

use super::{Change, NodeInfo, PodInfo, Snapshot};
use crate::informer::Watched;
use crate::model::kube::pod::{has_finished, node_name};

/// Anything that placement depends on.
pub(crate) enum Object {
    Pod(Arc<Pod>),
    Node(Arc<Node>),
    Namespace(Arc<Namespace>),
    Service(Arc<Service>),
    ReplicationController(Arc<ReplicationController>),
    ReplicaSet(Arc<ReplicaSet>),
    StatefulSet(Arc<StatefulSet>),
    Budget(Arc<PodDisruptionBudget>),
    Claim(Arc<PersistentVolumeClaim>),
    Volume(Arc<PersistentVolume>),
    Class(Arc<StorageClass>),
}

#[derive(Default)]
pub(crate) struct Cache {
    snapshot: Snapshot,
    /// By uid. A pod may name a node that is not known yet.
    placed: HashMap<String, Placement>,
    /// From a pod's uid to the node that it preempted on.
    nominations: HashMap<String, String>,
    changes: BTreeSet<Change>,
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

    /// The kinds of change since the last call.
    pub(super) fn take_changes(&mut self) -> BTreeSet<Change> {
        std::mem::take(&mut self.changes)
    }

    /// Takes an object's new version, or its last one if it is `gone`.
    pub(crate) fn hear(&mut self, object: Object, gone: bool) {
        self.changes.extend(match object {
            Object::Namespace(_) => Some(Change::Relabelled),
            Object::Claim(_) | Object::Volume(_) | Object::Class(_) => Some(Change::Storage),
            _ => None,
        });
        let related = &mut self.snapshot.related;
        match object {
            Object::Pod(pod) if gone || has_finished(&pod) => self.remove_pod(pod.uid()),
            Object::Pod(pod) => self.put_pod(&PodInfo::new(pod)),
            Object::Node(node) if gone => self.remove_node(&node.key()),
            Object::Node(node) => self.put_node(node),
            Object::Namespace(object) => related.namespaces.set(object, gone),
            Object::Service(object) => related.services.set(object, gone),
            Object::ReplicationController(object) => related.replication_controllers.set(object, gone),
            Object::ReplicaSet(object) => related.replica_sets.set(object, gone),
            Object::StatefulSet(object) => related.stateful_sets.set(object, gone),
            Object::Budget(object) => related.budgets.set(object, gone),
            Object::Claim(object) => related.claims.set(object, gone),
            Object::Volume(object) => related.volumes.set(object, gone),
            Object::Class(object) => related.classes.set(object, gone),
        }
    }

    fn put_node(&mut self, node: Arc<Node>) {
        let mut new = NodeInfo::new(node);
        match self.snapshot.node(new.name()) {
            Some(old) => {
                let (was, is) = (&old.object, &new.object);
                let same = was.metadata.labels == is.metadata.labels
                    && was.metadata.annotations == is.metadata.annotations
                    && was.spec == is.spec
                    && old.allocatable == new.allocatable;
                self.changes.extend((!same).then_some(Change::NodeUpdated));
                if let Some(old) = self.snapshot.take(new.name()) {
                    old.pods.into_iter().for_each(|pod| new.add(pod));
                    new.nominated = old.nominated;
                }
            }
            None => {
                self.changes.insert(Change::NodeAdded);
                let early: Vec<_> = self.placed.values().filter(|placed| placed.node == new.name()).collect();
                early.into_iter().for_each(|placed| new.add(placed.pod.clone()));
            }
        }
        self.snapshot.push(new);
    }

    pub(crate) fn remove_node(&mut self, name: &str) {
        self.changes.extend(self.snapshot.take(name).map(|_| Change::NodeRemoved));
    }

    pub(super) fn put_pod(&mut self, pod: &Arc<PodInfo>) {
        match node_name(&pod.object) {
            Some(node) => self.place(pod, node, false),
            None if self.has_pod(pod.uid()) => {}
            None => {
                // Our own word is newer than the status that repeats it.
                let node = self.nomination(pod).or(pod.nominated_in_status()).map(str::to_owned);
                self.nominate(pod, node.as_deref().filter(|_| !pod.is_terminating()));
            }
        }
    }

    /// Takes the pod's room at once, so that the next pod can be scheduled while this one is being bound.
    pub(crate) fn assume(&mut self, pod: &Arc<PodInfo>, node: &str) {
        self.place(pod, node, true);
    }

    /// Undoes [`Self::assume`], unless the pod has been seen on a node since.
    pub(crate) fn forget_assumed(&mut self, uid: &str) {
        if self.placed.get(uid).is_some_and(|placed| placed.assumed) {
            self.remove_pod(uid);
        }
    }

    pub(super) fn has_pod(&self, uid: &str) -> bool {
        self.placed.contains_key(uid)
    }

    pub(crate) fn remove_pod(&mut self, uid: &str) {
        self.snapshot.preempted.remove(uid);
        let (nominated, placed) = (self.drop_nomination(uid), self.unplace(uid));
        self.changes.extend((nominated.is_some() || placed.is_some()).then_some(Change::PodRemoved));
    }

    pub(crate) fn nomination(&self, pod: &PodInfo) -> Option<&str> {
        self.nominations.get(pod.uid()).map(String::as_str)
    }

    /// Keeps room for the pod on `node` against pods of no higher priority, or nowhere.
    pub(crate) fn nominate(&mut self, pod: &Arc<PodInfo>, node: Option<&str>) {
        let before = self.drop_nomination(pod.uid());
        self.changes.extend(before.filter(|before| Some(&**before) != node).map(|_| Change::PodRemoved));
        if let Some(node) = node {
            self.nominations.insert(pod.uid().to_owned(), node.to_owned());
            self.snapshot.node_mut(node).into_iter().for_each(|node| node.nominated.push(pod.clone()));
        }
    }

    pub(super) fn mark_preempted(&mut self, uid: &str, preempted: bool) {
        match preempted {
            true => self.snapshot.preempted.insert(uid.to_owned()),
            false => self.snapshot.preempted.remove(uid),
        };
    }

    fn drop_nomination(&mut self, uid: &str) -> Option<String> {
        let name = self.nominations.remove(uid)?;
        self.snapshot.node_mut(&name).into_iter().for_each(|node| node.nominated.retain(|pod| pod.uid() != uid));
        Some(name)
    }

    fn place(&mut self, pod: &Arc<PodInfo>, node: &str, assumed: bool) {
        let moved = self.drop_nomination(pod.uid()).is_some_and(|nominated| nominated != node);
        self.changes.extend(moved.then_some(Change::PodRemoved));
        match self.unplace(pod.uid()) {
            None => drop(self.changes.insert(Change::PodPlaced)),
            Some(old) if old.node != node || old.pod.requests != pod.requests => {
                self.changes.extend([Change::PodRemoved, Change::PodPlaced]);
            }
            Some(old) => {
                let same = old.pod.labels() == pod.labels() && old.pod.is_terminating() == pod.is_terminating();
                self.changes.extend((!same).then_some(Change::Relabelled));
            }
        }
        self.snapshot.add_pod(pod, node);
        self.placed.insert(pod.uid().to_owned(), Placement { node: node.to_owned(), pod: pod.clone(), assumed });
    }

    fn unplace(&mut self, uid: &str) -> Option<Placement> {
        self.placed.remove(uid).inspect(|placed| self.snapshot.remove_pod(&placed.pod, &placed.node))
    }
}
