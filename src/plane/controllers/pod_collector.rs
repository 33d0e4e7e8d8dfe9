//! Ends the pods that no kubelet ever will, and the oldest finished ones when there are too many.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::{Node, Pod};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::task::JoinSet;

use super::node_lifecycle::state;
use super::pods::{self, BY_NODE};
use super::{Cluster, Collection, Controller, Next, Typed, spawn};
use crate::informer::{Indexer, Watched};
use crate::model::kube::disruption;
use crate::model::kube::edit::Edit;
use crate::model::kube::placement::taints;
use crate::model::kube::pod::{has_finished, node_name};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::clock::Clock;
use crate::plane::node::fleet;

/// The node may be about to register.
const NODE_PATIENCE: SignedDuration = SignedDuration::from_secs(40);
/// For whoever holds a deleted, unbound pod by a finalizer.
const UNBOUND_PATIENCE: SignedDuration = SignedDuration::from_secs(20);
const MOST_FINISHED: usize = 12_500;
/// The index of finished pods, its one value, and the key that has them counted. No node can have this name.
const FINISHED: &str = "*finished";

/// A key is a node's name, an unbound pod's key, or [`FINISHED`].
struct PodCollector {
    pods: Collection<Pod>,
    nodes: Collection<Node>,
    clock: Clock,
    /// When the time of each missing node is up.
    deadlines: Arc<Mutex<HashMap<String, Timestamp>>>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (queue, deadlines) = (Arc::default(), Arc::<Mutex<HashMap<String, Timestamp>>>::default());
    let (nodes, missing) = (cluster.nodes.clone(), deadlines.clone());
    nodes.feed(&queue, move |delta| {
        // A simulated node never registers again.
        if delta.is_gone() && fleet::is_simulated(delta.object()) {
            missing.lock().insert(delta.object().key(), Timestamp::MIN);
        }
        [delta.object().key()]
    });
    cluster.pods.index(pods::by_node());
    cluster
        .pods
        .index(Indexer { name: FINISHED, values: |pod| Vec::from_iter(has_finished(pod).then(|| FINISHED.into())) });
    cluster.pods.feed(&queue, move |delta| {
        let pod = delta.object();
        let stuck = match node_name(pod) {
            Some(name) => nodes.get(name).is_none_or(|node| is_out_of_service(&node)).then(|| name.to_owned()),
            None => pod.is_deleting().then(|| pod.key()),
        };
        stuck.into_iter().chain(has_finished(pod).then(|| FINISHED.to_owned()))
    });
    let (pods, nodes, clock) = (Collection::new(cluster), Collection::new(cluster), cluster.registry.clock.clone());
    spawn(Arc::new(PodCollector { pods, nodes, clock, deadlines }), queue, cluster, tasks);
}

fn is_out_of_service(node: &Node) -> bool {
    taints(node).iter().any(|taint| taint.key == "node.kubernetes.io/out-of-service") && state(node, "Ready") != "True"
}

impl Controller for PodCollector {
    const NAME: &'static str = "podgc";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        match key {
            FINISHED => self.trim_finished().await.map(|()| None),
            pod if pod.contains('/') => self.end_unbound(pod).await,
            node => self.clear_node(node).await,
        }
    }
}

impl PodCollector {
    async fn trim_finished(&self) -> ApiResult<()> {
        if self.pods.count(FINISHED, FINISHED) > MOST_FINISHED {
            let mut finished = self.pods.find(FINISHED, FINISHED);
            finished.sort_by_key(|pod| pod.created());
            for pod in &finished[..finished.len().saturating_sub(MOST_FINISHED)] {
                self.end(pod, None).await?;
            }
        }
        Ok(())
    }

    async fn end_unbound(&self, key: &str) -> ApiResult<Next> {
        let Some(pod) = self.pods.get(key).filter(|pod| node_name(pod).is_none()) else { return Ok(None) };
        match pod.metadata.deletion_timestamp.as_ref().and_then(|time| time.0.checked_add(UNBOUND_PATIENCE).ok()) {
            Some(deadline) if deadline <= self.clock.now() => self.end(&pod, None).await.map(|()| None),
            later => Ok(later),
        }
    }

    async fn clear_node(&self, name: &str) -> ApiResult<Next> {
        let (has_pods, now) = (self.pods.count(BY_NODE, name) > 0, self.clock.now());
        let (node, deadline) = {
            // Held while looking, so that the deadline of a node that goes just now is not forgotten.
            let mut deadlines = self.deadlines.lock();
            let (node, known) = (self.nodes.fresh(name)?, deadlines.remove(name));
            let deadline = (node.is_none() && has_pods).then(|| known.unwrap_or(now + NODE_PATIENCE));
            deadlines.extend(deadline.map(|deadline| (name.to_owned(), deadline)));
            (node, deadline)
        };
        let Some(deadline) = deadline else {
            if node.is_some_and(|node| is_out_of_service(&node)) {
                for pod in self.pods.find(BY_NODE, name).iter().filter(|pod| pod.is_deleting()) {
                    self.end(pod, None).await?;
                }
            }
            return Ok(None);
        };
        if deadline > now {
            return Ok(Some(deadline));
        }
        for pod in self.pods.find(BY_NODE, name) {
            self.end(&pod, Some("PodGC: node no longer exists")).await?;
        }
        Ok(None)
    }

    async fn end(&self, pod: &Pod, cause: Option<&str>) -> ApiResult<()> {
        if !has_finished(pod) {
            let fail = |object: &mut Value| {
                object["status"].set("phase", "Failed");
                cause.iter().for_each(|cause| disruption::mark_pod(object, "DeletionByPodGC", cause, self.clock.now()));
            };
            self.pods.edit(pod, Part::Status, fail).await?;
        }
        self.pods.delete_with(pod, DeleteOptions { grace_period_seconds: Some(0), ..DeleteOptions::default() }).await
    }
}
