//! Deletes pods whose node does not exist, since no kubelet ever will.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::{Node, Pod};
use parking_lot::Mutex;
use tokio::task::JoinSet;

use super::{Cluster, Controller, Next, spawn, split_key};
use crate::informer::{Watched, WorkQueue};
use crate::model::kube::pod::node_name;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Api;
use crate::plane::clock::Clock;

/// The node may be about to register.
const PATIENCE: SignedDuration = SignedDuration::from_secs(40);

struct StrandedPods {
    pods: Api<Pod>,
    nodes: Api<Node>,
    clock: Clock,
    /// When each stranded pod's time is up, by its key.
    deadlines: Mutex<HashMap<String, Timestamp>>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (registry, queue) = (&cluster.registry, Arc::<WorkQueue>::default());
    let (for_pods, for_nodes, pods) = (queue.clone(), queue.clone(), cluster.pods.clone());
    cluster
        .pods
        .on_change(move |delta| node_name(delta.object()).into_iter().for_each(|_| for_pods.add(delta.object().key())));
    cluster.nodes.on_change(move |delta| {
        if delta.is_gone() {
            let name = delta.object().key();
            pods.under("").iter().filter(|pod| node_name(pod) == Some(&name)).for_each(|pod| for_nodes.add(pod.key()));
        }
    });
    let controller = StrandedPods {
        pods: Api::new(registry),
        nodes: Api::new(registry),
        clock: registry.clock.clone(),
        deadlines: Mutex::default(),
    };
    spawn(Arc::new(controller), queue, cluster, tasks);
}

impl Controller for StrandedPods {
    const NAME: &'static str = "stranded-pods";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let (namespace, name) = split_key(key);
        let pod = self.pods.get(namespace, name)?;
        let Some(pod) = pod.filter(|pod| node_name(pod).is_some_and(|node| !self.nodes.exists("", node))) else {
            self.deadlines.lock().remove(key);
            return Ok(None);
        };
        let now = self.clock.now();
        let deadline = *self.deadlines.lock().entry(key.to_owned()).or_insert(now + PATIENCE);
        if deadline > now {
            return Ok(Some(deadline));
        }
        self.pods.delete(&pod, Some(0)).await.map(|_| None)
    }
}
