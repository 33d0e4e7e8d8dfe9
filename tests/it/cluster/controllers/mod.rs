//! Each controller, through the API and with the clock moved.

mod batch;
mod limits;
mod network;
mod nodes;
mod sets;
mod volumes;

use serde_json::{Value, json};

use super::{PODS, condition, create, is_running, plane, pod};
use crate::support::Sandbox;
use crate::support::kube_api::{KubeApi, Objects};

const EVENTS: &str = "/api/v1/namespaces/default/events";
const NODES: &str = "/api/v1/nodes";
const CLAIMS: &str = "/api/v1/namespaces/default/persistentvolumeclaims";

fn apps(plural: &str) -> String {
    format!("/apis/apps/v1/namespaces/default/{plural}")
}

/// A workload whose pods are labelled `app=NAME`, with `spec` merged into its own.
pub fn workload(name: &str, spec: Value) -> Value {
    let template = json!({"metadata": {"labels": {"app": name}}, "spec": pod("", json!({}))["spec"]});
    let mut own = json!({"selector": {"matchLabels": {"app": name}}, "template": template});
    json_patch::merge(&mut own, &spec);
    json!({"metadata": {"name": name}, "spec": own})
}

pub fn claim(name: &str, size: &str, spec: Value) -> Value {
    let mut own = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}});
    json_patch::merge(&mut own, &spec);
    json!({"metadata": {"name": name}, "spec": own})
}

/// The status of a pod whose one container has ended.
pub fn exited(code: i32) -> Value {
    let container = json!({"name": "app", "image": "app:1", "imageID": "", "ready": false, "restartCount": 0,
        "state": {"terminated": {"exitCode": code}}});
    json!({"status": {"phase": if code == 0 { "Succeeded" } else { "Failed" }, "containerStatuses": [container]}})
}

fn patch(api: &KubeApi, collection: &str, name: &str, change: Value) -> Value {
    api.ok(&format!("MERGE {collection}/{name}"), change)
}

fn delete(api: &KubeApi, collection: &str, name: &str) {
    api.ok(&format!("DELETE {collection}/{name}"), Value::Null);
}

fn set_image(api: &KubeApi, collection: &str, name: &str, image: &str) {
    let spec = json!({"containers": [{"name": "app", "image": image}]});
    patch(api, collection, name, json!({"spec": {"template": {"spec": spec}}}));
}

fn images(pods: &Objects) -> Vec<&str> {
    pods.values().map(|pod| pod["spec"]["containers"][0]["image"].as_str().unwrap()).collect()
}

fn advance(sandbox: &Sandbox, by: &str) {
    sandbox.cairn(&format!("local clock advance {by}")).ok();
}

/// Waits for an event, and returns its message.
#[track_caller]
fn event(api: &KubeApi, reason: &str) -> String {
    let events = api.until(EVENTS, |events| events.values().any(|event| event["reason"] == reason));
    events.values().find(|event| event["reason"] == reason).unwrap()["message"].as_str().unwrap().to_owned()
}

#[track_caller]
fn running(api: &KubeApi, count: usize) -> Objects {
    api.until(PODS, |pods| pods.len() == count && pods.values().all(is_running))
}

#[test]
fn a_disabled_controller_does_nothing_and_an_unknown_name_is_refused_with_the_list() {
    let mut sandbox = Sandbox::new();
    let refused = sandbox.cairn("local up --disable replicaset,shceduler");
    assert_eq!(refused.code, Some(2));
    assert!(refused.stderr.contains("statefulset"), "{}", refused.stderr);

    sandbox.up("--ephemeral --disable replicaset,provisioner");
    let api = KubeApi::admin(&sandbox);
    create(&api, &apps("replicasets"), workload("idle", json!({})));
    let mut controller = workload("busy", json!({}));
    controller["spec"]["selector"] = json!({"app": "busy"});
    create(&api, "/api/v1/namespaces/default/replicationcontrollers", controller);
    api.until_one("/api/v1/namespaces/default/replicationcontrollers", "busy", |it| it["status"]["readyReplicas"] == 1);
    assert!(running(&api, 1).keys().all(|name| name.starts_with("busy-")));
    assert_eq!(api.get("/apis/storage.k8s.io/v1/storageclasses")["items"], json!([]));
}
