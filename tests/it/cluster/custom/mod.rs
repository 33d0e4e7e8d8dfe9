//! Custom resources, and all else that follows from the table of kinds.

mod collection;
pub mod conversion;
mod definitions;
mod discovery;
mod rules;

use serde_json::{Value, json};

use super::{condition, create};
use crate::support::kube_api::KubeApi;

pub const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const DEFINITION: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/things.example.test";
const THINGS: &str = "/apis/example.test/v1/namespaces/default/things";

/// A version whose objects have a `spec` of this schema. `v1` is the one stored.
fn version(name: &str, spec: Value) -> Value {
    json!({"name": name, "served": true, "storage": name == "v1",
        "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}})
}

fn definition(group: &str, versions: &[Value]) -> Value {
    json!({"metadata": {"name": format!("things.{group}")}, "spec": {"group": group, "scope": "Namespaced",
        "names": {"kind": "Thing", "plural": "things"}, "versions": versions}})
}

fn establish(api: &KubeApi, definition: Value) {
    let made = create(api, DEFINITIONS, definition);
    let name = made["metadata"]["name"].as_str().unwrap();
    api.until_one(DEFINITIONS, name, |found| condition(found, "Established")["status"] == "True");
}

/// Defines `things.example.test`.
fn define(api: &KubeApi, spec: Value) {
    establish(api, definition("example.test", &[version("v1", spec)]));
}

fn anything() -> Value {
    json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})
}

fn thing(name: &str, spec: Value) -> Value {
    json!({"apiVersion": "example.test/v1", "kind": "Thing", "metadata": {"name": name}, "spec": spec})
}

/// The message with which a request is refused.
#[track_caller]
fn refusal(api: &KubeApi, line: &str, body: Value, code: u16) -> String {
    let (answered, status) = api.send(line, &body);
    assert_eq!(answered, code, "{line}: {status}");
    status.get("message").unwrap_or(&status).as_str().unwrap().to_owned()
}
