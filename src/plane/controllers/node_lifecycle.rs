//! Notices a node that falls silent, and taints nodes by their conditions. It knows only the plane's own nodes,
//! and those that have held a lease.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::{Node, NodeCondition, Pod};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::pods::{self, BY_NODE};
use super::{Cluster, Collection, Controller, Next, Note, Recorder, Typed, spawn};
use crate::informer::Watched;
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::clock::Clock;
use crate::plane::node::{LEASES, NODE_NAME, fleet};

const GRACE: SignedDuration = SignedDuration::from_secs(50);
const REPORTED: [&str; 4] = ["Ready", "MemoryPressure", "DiskPressure", "PIDPressure"];
/// The condition and its status, then the taint that they bring.
const TAINTS: [[&str; 4]; 8] = [
    ["Ready", "False", "not-ready", "NoSchedule"],
    ["Ready", "False", "not-ready", "NoExecute"],
    ["Ready", "Unknown", "unreachable", "NoSchedule"],
    ["Ready", "Unknown", "unreachable", "NoExecute"],
    ["MemoryPressure", "True", "memory-pressure", "NoSchedule"],
    ["DiskPressure", "True", "disk-pressure", "NoSchedule"],
    ["PIDPressure", "True", "pid-pressure", "NoSchedule"],
    ["NetworkUnavailable", "True", "network-unavailable", "NoSchedule"],
];

struct Sign {
    /// By the plane's clock, whatever the node's own says.
    heard: Timestamp,
    is_announced: bool,
}

struct NodeLifecycle {
    nodes: Collection<Node>,
    pods: Collection<Pod>,
    signs: Arc<Mutex<HashMap<String, Sign>>>,
    recorder: Recorder,
    clock: Clock,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (queue, signs) = (Arc::default(), Arc::<Mutex<HashMap<String, Sign>>>::default());
    let (clock, known) = (cluster.registry.clock.clone(), signs.clone());
    cluster.informer::<Lease>().feed(&queue, move |delta| {
        let lease = Some(delta.object()).filter(|lease| lease.namespace() == LEASES && !delta.is_gone())?;
        let (name, heard, mut known) = (lease.name().to_owned(), clock.now(), known.lock());
        let sign = known.entry(name.clone()).or_insert(Sign { heard, is_announced: name == NODE_NAME });
        sign.heard = if delta.alters(|lease| &lease.spec) { heard } else { sign.heard };
        Some(name)
    });
    let (clock, known) = (cluster.registry.clock.clone(), signs.clone());
    cluster.nodes.feed(&queue, move |delta| {
        let (name, mut known) = (delta.object().key(), known.lock());
        if delta.is_gone() {
            known.remove(&name);
        } else if delta.alters(|node| condition(node, "Ready").and_then(|ready| ready.last_heartbeat_time.as_ref())) {
            known.get_mut(&name)?.heard = clock.now();
        }
        Some(name)
    });
    cluster.pods.index(pods::by_node());
    let (recorder, clock) = (Recorder::new(&cluster.registry, NodeLifecycle::NAME), cluster.registry.clock.clone());
    let (nodes, pods) = (Collection::new(cluster), Collection::new(cluster));
    spawn(Arc::new(NodeLifecycle { nodes, pods, signs, recorder, clock }), queue, cluster, tasks);
}

fn condition<'a>(node: &'a Node, name: &str) -> Option<&'a NodeCondition> {
    node.status.as_ref()?.conditions.as_ref()?.iter().find(|condition| condition.type_ == name)
}

pub(crate) fn state<'a>(node: &'a Node, name: &str) -> &'a str {
    condition(node, name).map_or("", |condition| &condition.status)
}

impl Controller for NodeLifecycle {
    const NAME: &'static str = "node-controller";

    async fn sync(&self, name: &str) -> ApiResult<Next> {
        let Some(node) = self.nodes.fresh(name)? else { return Ok(None) };
        let announce = |sign: &mut Sign| (sign.heard + GRACE, std::mem::replace(&mut sign.is_announced, true));
        let sign = self.signs.lock().get_mut(name).map(announce);
        let deadline = match sign {
            // The plane's own nodes live until they are told to fail, however far the clock jumps, and no test should
            // have to wait for a failure to be noticed.
            _ if fleet::is_own(&node) => fleet::has_failed(&node).then_some(Timestamp::MIN),
            Some((deadline, _)) => Some(deadline),
            None => return Ok(None),
        };
        if sign.is_some_and(|(_, was_announced)| !was_announced) {
            let message = format!("Node {name} event: Registered Node {name} in Controller");
            self.recorder.record(&*node, Note::normal("RegisteredNode", message)).await;
        }
        let now = self.clock.now();
        if deadline.is_some_and(|deadline| deadline <= now) && state(&node, "Ready") != "Unknown" {
            self.nodes.edit_seen(&node, Part::Status, |object: &mut Value| doubt(&mut object["status"], now)).await?;
            let message = format!("Node {name} status is now: NodeNotReady");
            self.recorder.record(&*node, Note::normal("NodeNotReady", message)).await;
            return Ok(None);
        }
        self.nodes.edit_seen(&node, Part::Main, |object: &mut Value| taint(&node, &mut object["spec"], now)).await?;
        if ["False", "Unknown"].contains(&state(&node, "Ready")) {
            for pod in self.pods.find(BY_NODE, name).iter().filter(|pod| pods::is_ready(pod)) {
                let unready = json!({"type": "Ready", "status": "False"});
                let mark = |object: &mut Value| edit::set_condition(&mut object["status"], unready.clone(), now);
                self.pods.edit(pod, Part::Status, mark).await?;
                self.recorder.record(&**pod, Note::warning("NodeNotReady", "Node is not ready")).await;
            }
        }
        Ok(deadline.filter(|deadline| *deadline > now))
    }
}

fn doubt(status: &mut Value, now: Timestamp) {
    for name in REPORTED {
        let old = status.items("conditions").iter().find(|condition| condition["type"] == name);
        let (reason, message) = match old {
            Some(_) => ("NodeStatusUnknown", "Kubelet stopped posting node status."),
            None => ("NodeStatusNeverUpdated", "Kubelet never posted node status."),
        };
        let unknown = json!({"type": name, "status": "Unknown", "reason": reason, "message": message,
            "lastHeartbeatTime": old.map(|old| &old["lastHeartbeatTime"])});
        edit::set_condition(status, unknown, now);
    }
}

fn taint(node: &Node, spec: &mut Value, now: Timestamp) {
    let by_condition = TAINTS.map(|[name, status, taint, effect]| (state(node, name) == status, taint, effect));
    let cordon = (spec["unschedulable"] == true, "unschedulable", "NoSchedule");
    for (is_wanted, taint, effect) in by_condition.into_iter().chain([cordon]) {
        let key = format!("node.kubernetes.io/{taint}");
        let is_it = |taint: &Value| taint["key"] == key && taint["effect"] == effect;
        if !is_wanted {
            spec.keep("taints", |taint| !is_it(taint));
        } else if !spec.items("taints").iter().any(is_it) {
            spec.append("taints", json!({"key": key, "effect": effect, "timeAdded": edit::time(now)}));
        }
    }
}
