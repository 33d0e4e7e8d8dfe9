use super::*;

const LEASES: &str = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases";

fn taints(node: &Value) -> Vec<String> {
    let all = node["spec"]["taints"].as_array().into_iter().flatten();
    all.map(|taint| format!("{}:{}", taint["key"].as_str().unwrap(), taint["effect"].as_str().unwrap())).collect()
}

#[test]
fn only_a_node_that_held_a_lease_is_missed_and_its_pods_go_when_their_tolerations_end() {
    let (sandbox, api) = plane();
    let ready = json!({"conditions": [{"type": "Ready", "status": "True"}]});
    for name in ["leased", "plain"] {
        create(&api, NODES, json!({"metadata": {"name": name}, "status": ready}));
    }
    let tolerating = |seconds: Value| {
        let toleration = json!({"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": seconds});
        json!({"nodeName": "leased", "tolerations": [toleration]})
    };
    for (name, seconds) in [("hasty", json!(0)), ("patient", json!(600)), ("steadfast", Value::Null)] {
        create(&api, PODS, pod(name, tolerating(seconds)));
    }
    create(&api, LEASES, json!({"metadata": {"name": "leased"}}));
    event(&api, "RegisteredNode");
    let renewed = api.until_one(LEASES, "local", |_| true);
    advance(&sandbox, "2h");
    let lost = api.until_one(NODES, "leased", |node| taints(node).len() == 2);
    assert_eq!(
        taints(&lost),
        ["node.kubernetes.io/unreachable:NoSchedule", "node.kubernetes.io/unreachable:NoExecute"]
    );
    let going = |wanted: &[&str]| {
        api.until(PODS, |pods| {
            let deleted = pods.iter().filter(|(_, pod)| pod["metadata"]["deletionTimestamp"].is_string());
            deleted.map(|(name, _)| name).eq(wanted)
        })
    };
    assert_eq!(condition(&going(&["hasty"])["hasty"], "DisruptionTarget")["reason"], "DeletionByTaintManager");
    advance(&sandbox, "11m");
    going(&["hasty", "patient"]);
    patch(
        &api,
        NODES,
        "leased",
        json!({"spec": {"taints": [{"key": "node.kubernetes.io/out-of-service", "effect": "NoSchedule"}]}}),
    );
    api.until(PODS, |pods| pods.len() == 1);

    api.until_one(LEASES, "local", |lease| lease["spec"]["renewTime"] != renewed["spec"]["renewTime"]);
    for name in ["local", "plain"] {
        let node = api.get(&format!("{NODES}/{name}"));
        assert!(condition(&node, "Ready")["status"] == "True" && taints(&node).is_empty(), "{node}");
    }
    let back = json!([{"type": "Ready", "status": "True", "lastHeartbeatTime": "2030-01-01T00:00:00Z"}]);
    patch(&api, NODES, "leased/status", json!({"status": {"conditions": back}}));
    api.until_one(NODES, "leased", |node| taints(node).len() == 1);
}

#[test]
fn a_pod_fails_at_its_deadline() {
    let (sandbox, api) = plane();
    create(&api, PODS, pod("p", json!({"activeDeadlineSeconds": 600})));
    running(&api, 1);
    advance(&sandbox, "11m");
    assert_eq!(
        api.until_one(PODS, "p", |pod| pod["status"]["phase"] == "Failed")["status"]["reason"],
        "DeadlineExceeded"
    );
}
