//! The plane's Kubernetes, through its API.

mod access;
mod api;
mod apply;
pub mod controllers;
pub mod custom;
mod kinds;
mod kubelet;
pub mod metrics;
mod mishaps;
mod pods;
mod routes;
mod scripts;
mod workloads;

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

const PODS: &str = "/api/v1/namespaces/default/pods";
const MAPS: &str = "/api/v1/namespaces/default/configmaps";

fn plane() -> (Sandbox, KubeApi) {
    let sandbox = Sandbox::with_plane();
    let api = KubeApi::admin(&sandbox);
    (sandbox, api)
}

fn create(api: &KubeApi, collection: &str, object: Value) -> Value {
    api.ok(&format!("POST {collection}"), object)
}

/// A pod of one container, with `spec` merged into its own.
fn pod(name: &str, spec: Value) -> Value {
    let mut pod = json!({"metadata": {"name": name}, "spec": {"containers": [{"name": "app", "image": "app:1"}]}});
    json_patch::merge(&mut pod["spec"], &spec);
    pod
}

fn condition<'a>(object: &'a Value, name: &str) -> &'a Value {
    let conditions = object["status"]["conditions"].as_array().into_iter().flatten();
    conditions.into_iter().find(|condition| condition["type"] == name).unwrap_or(&Value::Null)
}

fn is_running(pod: &Value) -> bool {
    pod["status"]["phase"] == "Running"
}
