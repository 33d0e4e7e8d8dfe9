//! The audit log.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{NAMESPACES, code, token};
use crate::cluster::{PODS, create, pod};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

#[test]
fn each_request_leaves_one_private_line_with_no_secret() {
    let mut sandbox = Sandbox::new();
    let path = sandbox.write("audit.log", "{}\n");
    sandbox.up("--ephemeral --audit-log audit.log");
    let bearer = token(&sandbox, "");
    let api = KubeApi::bearer(&sandbox, Some(&bearer));
    let labels = json!({"pod-security.kubernetes.io/audit": "baseline"});
    create(&api, NAMESPACES, json!({"metadata": {"name": "watched", "labels": labels}}));
    let secret = json!({"metadata": {"name": "key"}, "stringData": {"password": "hunter2"}});
    create(&api, "/api/v1/namespaces/watched/secrets", secret);
    api.until_one("/api/v1/namespaces/watched/serviceaccounts", "default", |_| true);
    create(&api, "/api/v1/namespaces/watched/pods", pod("nosy", json!({"hostPID": true})));
    let refused = api.request(&format!("GET {PODS}?limit=1")).header("Impersonate-User", "ann").send().unwrap();
    assert_eq!(code(&KubeApi::bearer(&sandbox, Some("wrong-token")), PODS), 401);

    let text = std::fs::read_to_string(&path).unwrap();
    assert_eq!(std::fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    assert!([&bearer, "hunter2", "aHVudGVyMg", "wrong-token"].iter().all(|secret| !text.contains(secret)));
    let events: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [earlier, .., made, watched, nosy, forbidden, unknown] = &events[..] else { panic!("{text}") };
    assert_eq!(*earlier, json!({}));
    assert_eq!(
        made["objectRef"],
        json!({"resource": "secrets", "namespace": "watched", "name": "key", "apiVersion": "v1"})
    );
    assert_eq!([&made["apiVersion"], &made["level"], &made["verb"]], ["audit.k8s.io/v1", "Metadata", "create"]);
    assert_eq!([&made["stage"], &watched["stage"]], ["ResponseComplete", "ResponseStarted"]);
    let violations = nosy["annotations"]["pod-security.kubernetes.io/audit-violations"].as_str();
    assert_eq!(violations, Some(r#"would violate PodSecurity "baseline:latest": host namespaces (hostPID=true)"#));
    assert_eq!(forbidden["auditID"], refused.headers()["audit-id"].to_str().unwrap());
    assert_eq!([&forbidden["user"]["username"], &forbidden["impersonatedUser"]["username"]], ["admin", "ann"]);
    assert_eq!(forbidden["requestURI"], format!("{PODS}?limit=1"));
    assert_eq!(forbidden["annotations"]["authorization.k8s.io/decision"], "forbid");
    assert_eq!((&unknown["user"], &unknown["responseStatus"]["code"]), (&json!({}), &json!(401)));
}

#[test]
fn a_log_that_cannot_be_opened_stops_the_start() {
    Sandbox::new().cairn("local up --ephemeral --audit-log absent/audit.log").fails("cannot open the audit log");
}
