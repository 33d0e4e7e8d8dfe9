//! kubectl's verbs and the dashboard, against the plane and against servers that misbehave.

mod access;
mod changes;
mod dashboard;
mod kubeconfig;
mod logs;
mod servers;
pub mod streams;
mod verbs;

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::mock::{Answer, Asked};

const WEB: &str = include_str!("../../../examples/web.yaml");

/// A plane on which the example Deployment is available.
pub fn with_web() -> Sandbox {
    let sandbox = Sandbox::with_plane();
    sandbox.write("web.yaml", WEB);
    assert_eq!(sandbox.cairn("apply -f web.yaml").ok(), "deployment.apps/web created\nservice/web created\n");
    sandbox.cairn("wait --for=condition=Available --for=jsonpath={.status.readyReplicas}=3 deployment/web").ok();
    sandbox
}

/// A sandbox whose default kubeconfig has this one cluster and user.
pub fn pointed_at(cluster: Value, user: Value) -> Sandbox {
    let sandbox = Sandbox::new();
    let config = json!({
        "current-context": "c",
        "contexts": [{"name": "c", "context": {"cluster": "c", "user": "u"}}],
        "clusters": [{"name": "c", "cluster": cluster}],
        "users": [{"name": "u", "user": user}],
    });
    sandbox.write(".kube/config", config.to_string());
    sandbox
}

/// Discovery in its older form, for a cluster that has pods and a metrics API that is down.
pub fn discovery(asked: &Asked) -> Option<Answer> {
    let metrics = json!({"groupVersion": "metrics.k8s.io/v1beta1"});
    let pods = json!({"name": "pods", "kind": "Pod", "namespaced": true, "shortNames": ["po"]});
    Some(match asked.path.trim_start_matches("http://cluster.invalid") {
        "/api" => Answer::json(200, json!({"versions": ["v1"]})),
        "/apis" => Answer::json(200, json!({"groups": [{"versions": [metrics], "preferredVersion": metrics}]})),
        "/api/v1" => Answer::json(200, json!({"resources": [pods, {"name": "pods/log", "kind": "Pod"}]})),
        "/apis/metrics.k8s.io/v1beta1" => Answer::new(503, "service unavailable"),
        _ => return None,
    })
}
