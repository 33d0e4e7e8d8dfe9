//! Deletes the pods of a node with a `NoExecute` taint, each when its toleration runs out.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::{Node, Pod, Taint};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::task::JoinSet;

use super::pods::{self, BY_NODE};
use super::{Cluster, Collection, Controller, Next, Note, Recorder, Typed, spawn};
use crate::informer::Watched;
use crate::model::kube::disruption;
use crate::model::kube::placement::{taints, tolerates};
use crate::model::kube::pod::{node_name, true_condition};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;

/// The nodes that have such taints, each with when it first had one.
type Tainted = Arc<Mutex<HashMap<String, Timestamp>>>;

struct TaintEviction {
    cluster: Arc<Cluster>,
    pods: Collection<Pod>,
    tainted: Tainted,
    recorder: Recorder,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (queue, tainted, pods) = (Arc::default(), Tainted::default(), cluster.pods.clone());
    pods.index(pods::by_node());
    let (for_pods, for_nodes, clock) = (tainted.clone(), tainted.clone(), cluster.registry.clock.clone());
    pods.feed(&queue, move |delta| {
        for_pods.lock().contains_key(node_name(delta.object())?).then(|| delta.object().key())
    });
    cluster.nodes.feed(&queue, move |delta| {
        let name = delta.object().key();
        if delta.is_gone() || evicting(delta.object()).is_empty() {
            for_nodes.lock().remove(&name);
            return Vec::new();
        }
        for_nodes.lock().entry(name.clone()).or_insert_with(|| clock.now());
        pods.find(BY_NODE, &name).iter().filter(|_| delta.alters(evicting)).map(|pod| pod.key()).collect()
    });
    let (pods, recorder) = (Collection::new(cluster), Recorder::new(&cluster.registry, TaintEviction::NAME));
    spawn(Arc::new(TaintEviction { cluster: cluster.clone(), pods, tainted, recorder }), queue, cluster, tasks);
}

fn evicting(node: &Node) -> Vec<&Taint> {
    taints(node).iter().filter(|taint| taint.effect == "NoExecute").collect()
}

impl TaintEviction {
    /// `None` if the pod may stay.
    fn deadline(&self, pod: &Pod) -> Next {
        let node = self.cluster.nodes.get(node_name(pod)?)?;
        let patience = |taint: &&Taint| {
            let found = pod.spec.as_ref()?.tolerations.iter().flatten().find(|it| tolerates(it, taint));
            found.map_or(Some(0), |toleration| toleration.toleration_seconds)
        };
        let seconds = evicting(&node).iter().filter_map(patience).min()?;
        let bound = true_condition(pod, "PodScheduled").and_then(|it| it.last_transition_time.as_ref());
        let since = bound.map_or(pod.created(), |time| time.0).max(*self.tainted.lock().get(node.name())?);
        if seconds <= 0 { Some(Timestamp::MIN) } else { since.checked_add(SignedDuration::from_secs(seconds)).ok() }
    }
}

impl Controller for TaintEviction {
    const NAME: &'static str = "taint-eviction-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let Some(pod) = self.pods.fresh(key)?.filter(|pod| !pod.is_deleting()) else { return Ok(None) };
        let (deadline, now) = (self.deadline(&pod), self.cluster.registry.clock.now());
        if deadline.is_none_or(|deadline| deadline > now) {
            return Ok(deadline);
        }
        self.recorder
            .record(&*pod, Note::normal("TaintManagerEviction", format!("Marking for deletion Pod {key}")))
            .await;
        let message = "Taint manager: deleting due to NoExecute taint";
        let mark = |object: &mut Value| disruption::mark_pod(object, "DeletionByTaintManager", message, now);
        self.pods.edit(&pod, Part::Status, mark).await?;
        self.pods.delete(&pod).await.map(|()| None)
    }
}
