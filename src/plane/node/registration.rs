//! The Node object.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Node;
use serde_json::{Value, json};

use super::{NODE_ADDRESS, NODE_NAME, fleet};
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::registry::{Api, Part, Registry};
use crate::plane::apiserver::{ApiResult, KUBERNETES_VERSION, architecture};

const CONDITIONS: [[&str; 3]; 4] = [
    ["MemoryPressure", "False", "KubeletHasSufficientMemory"],
    ["DiskPressure", "False", "KubeletHasNoDiskPressure"],
    ["PIDPressure", "False", "KubeletHasSufficientPID"],
    ["Ready", "True", "KubeletReady"],
];

/// Creates the node, or renews its status and leaves its labels, taints, cordon and failure as the user set them.
pub(super) async fn register(registry: &Arc<Registry>, runtime: &str) -> ApiResult<()> {
    let (nodes, now) = (Api::<Node>::new(registry).managed_by("kubelet"), registry.clock.now());
    let usual = BTreeMap::new();
    match nodes.get("", NODE_NAME)? {
        Some(node) if fleet::has_failed(&node) => Ok(()),
        Some(node) => {
            let renew = |node: &mut Value| describe(&mut node["status"], NODE_NAME, runtime, &usual, now);
            nodes.edit(&node, Part::Status, renew).await.map(drop)
        }
        None => nodes.create("", new_node(NODE_NAME, runtime, &usual, now)).await.map(drop),
    }
}

/// `sizes` replace the usual ones.
pub(super) fn new_node(name: &str, runtime: &str, sizes: &BTreeMap<String, String>, now: Timestamp) -> Value {
    let labels =
        json!({"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "kubernetes.io/arch": architecture()});
    let mut node = json!({"metadata": {"name": name, "labels": labels}});
    describe(&mut node["status"], name, runtime, sizes, now);
    node
}

fn describe(status: &mut Value, name: &str, runtime: &str, sizes: &BTreeMap<String, String>, now: Timestamp) {
    // The same on every machine, so that a test schedules the same way everywhere.
    let mut size = json!({"cpu": "16", "memory": "64Gi", "ephemeral-storage": "500Gi", "pods": "250"});
    sizes.iter().for_each(|(resource, amount)| size.set(resource, amount.as_str()));
    status.set("capacity", size.clone());
    status.set("allocatable", size);
    status.set(
        "addresses",
        json!([{"type": "InternalIP", "address": NODE_ADDRESS}, {"type": "Hostname", "address": name}]),
    );
    let system = if runtime.starts_with("sim://") { "Simulated (runs nothing)" } else { "Linux" };
    let info = json!({"kubeletVersion": KUBERNETES_VERSION, "containerRuntimeVersion": runtime, "osImage": system,
        "operatingSystem": "linux", "architecture": architecture(), "kernelVersion": "", "kubeProxyVersion": "",
        "machineID": "", "systemUUID": "", "bootID": ""});
    status.set("nodeInfo", info);
    report_health(status, now);
}

pub(super) fn report_health(status: &mut Value, now: Timestamp) {
    for [name, state, reason] in CONDITIONS {
        let condition = json!({"type": name, "status": state, "reason": reason, "lastHeartbeatTime": edit::time(now)});
        edit::set_condition(status, condition, now);
    }
}
