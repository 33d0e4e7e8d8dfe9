//! `metrics.k8s.io` for simulated pods, and `top`.

use serde_json::{Value, json};

use super::{PODS, condition, create, is_running, plane, pod};
use crate::image::member;
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;
use crate::support::mock::Answer;
use crate::support::webhook::Webhook;

const METRICS: &str = "/apis/metrics.k8s.io/v1beta1";
const SERVICES: &str = "/apis/apiregistration.k8s.io/v1/apiservices";
const NAME: &str = "v1beta1.metrics.k8s.io";

/// Two pods that run, and one that waits for a node.
pub fn busy_plane() -> (Sandbox, KubeApi) {
    let (sandbox, api) = plane();
    let container = |name: &str, cpu: &str, memory: &str| json!({"name": name, "image": "app:1", "resources": {"requests": {"cpu": cpu, "memory": memory}}});
    let mut web =
        pod("web", json!({"containers": [container("proxy", "250m", "1536Ki"), container("app", "5m", "64Mi")]}));
    web["metadata"]["labels"] = json!({"app": "web"});
    let db = pod("db", json!({"containers": [container("db", "100m", "128Mi")]}));
    for object in [web, db, pod("stuck", json!({"nodeSelector": {"no": "where"}}))] {
        create(&api, PODS, object);
    }
    for name in ["web", "db"] {
        api.until_one(PODS, name, is_running);
    }
    (sandbox, api)
}

fn names(list: &Value) -> Vec<&str> {
    list["items"].as_array().unwrap().iter().map(|item| item["metadata"]["name"].as_str().unwrap()).collect()
}

#[test]
fn a_simulated_pod_uses_what_it_requests() {
    let (sandbox, api) = busy_plane();
    let web = api.get(&format!("{METRICS}/namespaces/default/pods/web"));
    assert_eq!(web["containers"][1], json!({"name": "proxy", "usage": {"cpu": "250m", "memory": "1536Ki"}}));
    assert_eq!(api.get(&format!("{METRICS}/nodes/local"))["usage"], json!({"cpu": "355m", "memory": "198144Ki"}));
    for (path, expected) in [
        ("pods", &["db", "web"][..]),
        ("pods?labelSelector=app%3Dweb", &["web"]),
        ("namespaces/default/pods?fieldSelector=metadata.name%21%3Dweb", &["db"]),
        ("namespaces/kube-system/pods", &[]),
        ("nodes?labelSelector=no%3Dwhere", &[]),
    ] {
        assert_eq!(names(&api.get(&format!("{METRICS}/{path}"))), expected, "{path}");
    }
    for (method, path, code) in [
        ("GET", "namespaces/default/pods/stuck", 404),
        ("GET", "namespaces/default/nodes", 404),
        ("GET", "pods?labelSelector=%28", 400),
        ("GET", "pods?watch=1", 405),
        ("DELETE", "namespaces/default/pods/web", 405),
    ] {
        assert_eq!(api.send(&format!("{method} {METRICS}/{path}"), &Value::Null).0, code, "{method} {path}");
    }
    assert_eq!(
        sandbox.cairn("get podmetrics db").ok(),
        "NAME   CPU    MEMORY   WINDOW\ndb     100m   128Mi    500ms\n"
    );
}

#[test]
fn top_sorts_and_sums() {
    let (sandbox, _api) = busy_plane();
    let rows = |line| {
        let printed = sandbox.cairn(line).ok();
        printed.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(rows("top pod --sort-by=cpu"), ["NAME CPU(cores) MEMORY(bytes)", "web 255m 65Mi", "db 100m 128Mi"]);
    assert_eq!(
        rows("top po -A --containers --sum --no-headers -l app=web"),
        ["default web app 5m 64Mi", "default web proxy 250m 1Mi", "________ ________", "255m 65Mi"]
    );
    assert!(
        sandbox
            .cairn("top pod --show-swap --sum")
            .ok()
            .ends_with("\n       355m         193Mi           0Mi           \n")
    );
    assert!(rows("top node")[1].starts_with("local 355m "));
    assert_eq!(names(&sandbox.cairn("top pod --sort-by=memory -o json").json()), ["db", "web"]);
    sandbox.cairn("top pod stuck").fails("not found");
    sandbox.cairn("top pod --field-selector metadata.name=stuck").fails("metrics not available yet");
    assert_eq!(sandbox.cairn("top pod -n kube-system").stderr, "No resources found in kube-system namespace.\n");
    sandbox.cairn("top node local -l a=b").misuse("--selector");
}

#[test]
fn a_member_reads_the_metrics_of_their_own_namespace_alone() {
    let (sandbox, admin) = plane();
    let token = member(&sandbox, "ann").cairn("token issue -f value -c id").ok();
    admin.until_one("/api/v1/namespaces", "ann", |_| true);
    let ann = KubeApi::bearer(&sandbox, Some(token.trim()));
    let codes = ["namespaces/ann/pods", "namespaces/default/pods", "pods", "nodes"]
        .map(|path| ann.send(&format!("GET {METRICS}/{path}"), &Value::Null).0);
    assert_eq!(codes, [200, 403, 403, 403]);
}

#[test]
fn a_users_own_metrics_server_takes_the_place_of_the_planes() {
    let (sandbox, api) = plane();
    let server = Webhook::start(&["metrics.default.svc"], |_| {
        let node = json!({"metadata": {"name": "local"}, "usage": {"cpu": "7m", "memory": "9Mi"}});
        Answer::json(200, json!({"resources": [], "items": [node]}))
    });
    sandbox.cairn(&format!("local route default/metrics:443 {}", server.address())).ok();
    let spec = json!({"group": "metrics.k8s.io", "version": "v1beta1", "groupPriorityMinimum": 100, "versionPriority": 100,
        "service": {"namespace": "default", "name": "metrics"}, "caBundle": server.bundle});
    let own = json!({"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": NAME}, "spec": spec});
    sandbox.write("own.json", own.to_string());

    sandbox.cairn("create -f own.json --dry-run=server").ok();
    assert!(sandbox.cairn("top node").ok().contains(" 0m "));
    sandbox.cairn("create -f own.json").ok();
    api.until_one(SERVICES, NAME, |service| condition(service, "Available")["reason"] == "Passed");
    assert!(sandbox.cairn("top node").ok().contains(" 7m "));
    sandbox.cairn("create -f own.json").fails("already exists");

    sandbox.cairn("delete -f own.json").ok();
    sandbox.cairn("top node").fails("Metrics API not available");
    assert!(!sandbox.cairn("api-versions").ok().contains("metrics"));
}
