//! The controls that tests use: snapshots, faults, time and the list of requests.

mod faults;
mod mishaps;
mod requests;
mod snapshots;
mod time;
mod volumes;

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::cluster::controllers::claim;
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

const MAPS: &str = "/api/v1/namespaces/default/configmaps";
const PODS: &str = "/api/v1/namespaces/default/pods";
const DEPLOYMENTS: &str = "/apis/apps/v1/namespaces/default/deployments";

fn plane() -> (Sandbox, KubeApi) {
    plane_with("--ephemeral")
}

fn plane_with(flags: &str) -> (Sandbox, KubeApi) {
    let mut sandbox = Sandbox::new();
    sandbox.up(flags);
    let api = KubeApi::admin(&sandbox);
    (sandbox, api)
}

fn create(api: &KubeApi, collection: &str, object: Value) -> Value {
    api.ok(&format!("POST {collection}"), object)
}

fn map(name: &str, text: &str) -> Value {
    json!({"metadata": {"name": name}, "data": {"text": text}})
}

fn items(api: &KubeApi, collection: &str) -> Vec<Value> {
    api.get(collection)["items"].as_array().unwrap().clone()
}

/// The value at `pointer` in each object.
fn each(objects: &[Value], pointer: &str) -> Vec<Value> {
    objects.iter().map(|object| object.pointer(pointer).cloned().unwrap_or_default()).collect()
}

fn listed(sandbox: &Sandbox, command: &str) -> Vec<Value> {
    sandbox.cairn(&format!("local {command} -o json")).json().as_array().unwrap().clone()
}

fn state_dir(sandbox: &Sandbox) -> PathBuf {
    sandbox.cairn("local status -o json").json()["stateDir"].as_str().unwrap().into()
}

/// The folder that holds a claim's data.
fn volume_of(sandbox: &Sandbox, claim: &str) -> PathBuf {
    let volume = sandbox.cairn(&format!("get pvc {claim} -o jsonpath={{.spec.volumeName}}")).ok();
    assert!(!volume.is_empty());
    state_dir(sandbox).join("volumes").join(volume)
}

/// Makes a claim and a pod that uses it, both of this name, and returns the folder of its data.
fn used_claim(sandbox: &Sandbox, name: &str) -> PathBuf {
    let api = KubeApi::admin(sandbox);
    create(&api, "/api/v1/namespaces/default/persistentvolumeclaims", claim(name, "1Gi", json!({})));
    let volume = json!({"name": "data", "persistentVolumeClaim": {"claimName": name}});
    let spec = json!({"containers": [{"name": "app", "image": "app:1"}], "volumes": [volume]});
    sandbox.cairn("local settle").ok();
    create(&api, PODS, json!({"metadata": {"name": name}, "spec": spec}));
    sandbox.cairn("local settle").ok();
    volume_of(sandbox, name)
}

fn token(sandbox: &Sandbox) -> String {
    sandbox.cairn("token issue -f value -c id").ok().trim().to_owned()
}

#[test]
fn the_controls_take_the_admins_certificate_and_nothing_else() {
    let (sandbox, admin) = plane();
    create(&admin, MAPS, map("kept", ""));
    sandbox.cairn("local snapshot save one").ok();
    let calls = [
        ("GET snapshots", Value::Null),
        ("POST snapshots", json!({"name": "two"})),
        ("DELETE snapshots", json!("one")),
        ("POST restore", json!({"name": "one"})),
        ("POST reset", Value::Null),
        ("GET faults", Value::Null),
        ("POST faults", json!({"status": 500})),
        ("DELETE faults", json!(1)),
        ("GET requests", Value::Null),
        ("DELETE requests", Value::Null),
        ("GET requests/roles?user=admin", Value::Null),
        ("GET settle?millis=1000", Value::Null),
        ("POST clock", json!({"by": {"secs": 60, "nanos": 0}})),
    ];
    // The token is that of Keystone's admin, who may do everything else.
    for api in [KubeApi::bearer(&sandbox, None), KubeApi::bearer(&sandbox, Some(&token(&sandbox)))] {
        for (call, body) in &calls {
            let (code, answer) = api.send(&call.replace(' ', " /cairn/v1/"), body);
            assert!(code == 401 && answer.to_string().contains("admin certificate"), "{call}: {code} {answer}");
        }
    }
    admin.get(&format!("{MAPS}/kept"));
    assert_eq!(each(&listed(&sandbox, "snapshot list"), "/name"), ["one"]);
}
