//! The Node object.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Node;
use serde_json::{Value, json};

use super::{NODE_ADDRESS, NODE_NAME};
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::registry::{Api, Part, Registry};
use crate::plane::apiserver::{ApiResult, KUBERNETES_VERSION, architecture};

const CONDITIONS: [[&str; 3]; 4] = [
    ["MemoryPressure", "False", "KubeletHasSufficientMemory"],
    ["DiskPressure", "False", "KubeletHasNoDiskPressure"],
    ["PIDPressure", "False", "KubeletHasSufficientPID"],
    ["Ready", "True", "KubeletReady"],
];

/// Creates the node, or renews its status and leaves its labels, taints and cordon as the user set them.
pub(super) async fn register(registry: &Arc<Registry>, runtime: &str) -> ApiResult<()> {
    let (nodes, now) = (Api::<Node>::new(registry).managed_by("kubelet"), registry.clock.now());
    let describe = |node: &mut Value| {
        let status = &mut node["status"];
        // The same on every machine, so that a test schedules the same way everywhere.
        let size = json!({"cpu": "16", "memory": "64Gi", "ephemeral-storage": "500Gi", "pods": "250"});
        status.set("capacity", size.clone());
        status.set("allocatable", size);
        status.set(
            "addresses",
            json!([{"type": "InternalIP", "address": NODE_ADDRESS}, {"type": "Hostname", "address": NODE_NAME}]),
        );
        let info = json!({"kubeletVersion": KUBERNETES_VERSION, "containerRuntimeVersion": runtime, "osImage": "Simulated (runs nothing)",
            "operatingSystem": "linux", "architecture": architecture(), "kernelVersion": "", "kubeProxyVersion": "",
            "machineID": "", "systemUUID": "", "bootID": ""});
        status.set("nodeInfo", info);
        for [name, state, reason] in CONDITIONS {
            edit::set_condition(
                status,
                json!({"type": name, "status": state, "reason": reason, "lastHeartbeatTime": edit::time(now)}),
                now,
            );
        }
    };
    if let Some(node) = nodes.get("", NODE_NAME)? {
        return nodes.edit(&node, Part::Status, describe).await.map(drop);
    }
    let labels =
        json!({"kubernetes.io/hostname": NODE_NAME, "kubernetes.io/os": "linux", "kubernetes.io/arch": architecture()});
    let mut node = json!({"metadata": {"name": NODE_NAME, "labels": labels}});
    describe(&mut node);
    nodes.create("", node).await.map(drop)
}
