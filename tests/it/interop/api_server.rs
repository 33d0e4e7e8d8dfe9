//! Sends the same requests to the real API server and to the plane, and compares the answers.

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;
use crate::support::lab::unique;

/// One request a line: a method, a path and perhaps a JSON body.
const REQUESTS: &str = include_str!("api_requests.txt");

const VARYING: [&str; 9] = [
    "uid",
    "resourceVersion",
    "creationTimestamp",
    "deletionTimestamp",
    "lastTransitionTime",
    "continue",
    "clusterIP",
    "clusterIPs",
    "nodePort",
];
/// What the plane does not keep, and what the controllers on each side write in their own time.
const IGNORED: [&str; 3] = ["managedFields", "description", "deployment.kubernetes.io/revision"];

fn mask(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.values_mut().for_each(mask);
            members.retain(|name, member| {
                let is_empty = member.is_null() || (name == "annotations" && *member == json!({}));
                !is_empty && !IGNORED.contains(&name.as_str())
            });
            members
                .iter_mut()
                .filter(|(name, _)| VARYING.contains(&name.as_str()))
                .for_each(|(_, member)| *member = "*".into());
        }
        Value::Array(items) => items.iter_mut().for_each(mask),
        Value::String(text) if text.starts_with("kube-api-access-") => *value = "*".into(),
        _ => {}
    }
}

/// A failure's wording is our own, so only its code, reason and causes count.
fn essence(line: &str, (code, mut answer): (u16, Value)) -> Value {
    if answer["status"] == "Failure" {
        let causes = answer["details"]["causes"].as_array().into_iter().flatten();
        let mut causes: Vec<_> = causes.map(|cause| format!("{} {}", cause["field"], cause["reason"])).collect();
        causes.sort();
        causes.dedup();
        return json!({"code": code, "reason": answer["reason"].as_str().unwrap_or("InternalError"), "causes": causes});
    }
    if line.contains("/apis/apps/") && !line.starts_with("POST") {
        answer["status"].take();
    }
    if answer["kind"] == "Table" {
        let age = answer["columnDefinitions"].as_array().unwrap().iter().position(|column| column["name"] == "Age");
        for row in answer["rows"].as_array_mut().unwrap() {
            age.into_iter().for_each(|age| drop(row["cells"][age].take()));
        }
    }
    mask(&mut answer);
    json!({"code": code, "answer": answer})
}

fn ask(api: &KubeApi, request: &str) -> Value {
    let mut words = request.splitn(3, ' ');
    let (method, path, body) = (words.next().unwrap(), words.next().unwrap(), words.next().unwrap_or_default());
    let sent = match method {
        "TABLE" => api.request(&format!("GET {path}")).header("accept", "application/json;as=Table;v=v1;g=meta.k8s.io"),
        _ => api.request(&format!("{method} {path}")),
    };
    essence(request, KubeApi::read(sent.body(body.to_owned()).send().unwrap()))
}

#[test]
#[ignore = "needs the labs"]
fn the_plane_answers_as_the_real_api_server_does() {
    let (plane, mut lab, name) = (Sandbox::with_plane(), Sandbox::new(), unique("differential"));
    lab.use_kubernetes_lab();
    let servers = [KubeApi::admin(&plane), KubeApi::lab(&lab)];
    for api in &servers {
        api.ok("POST /api/v1/namespaces", json!({"metadata": {"name": name}}));
        api.until_one(&format!("/api/v1/namespaces/{name}/serviceaccounts"), "default", |_| true);
    }
    let mut differences = Vec::new();
    for line in REQUESTS.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let request = line
            .replace("CORE", "/api/v1/namespaces/NAME")
            .replace("APPS", "/apis/apps/v1/namespaces/NAME")
            .replace("NAME", &name)
            .replace("CONTAINER", r#""name":"app","image":"app:1""#)
            .replace("IDLE", r#""schedulerName":"nobody""#)
            .replace("SELECTED", r#""selector":{"matchLabels":{"a":"b"}}"#)
            .replace(
                "TEMPLATE",
                r#""template":{"metadata":{"labels":{"a":"b"}},"spec":{"containers":[{"name":"a","image":"a"}]}}"#,
            );
        let [ours, real] = servers.each_ref().map(|api| ask(api, &request));
        if ours != real {
            differences.push(format!("{line}\n  ours: {ours}\n  real: {real}"));
        }
    }
    servers[1].ok(&format!("DELETE /api/v1/namespaces/{name}"), Value::Null);
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
