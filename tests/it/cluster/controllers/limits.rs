use super::*;

const QUOTAS: &str = "/api/v1/namespaces/default/resourcequotas";
const BUDGETS: &str = "/apis/policy/v1/namespaces/default/poddisruptionbudgets";

fn quota(api: &KubeApi, spec: Value) {
    create(api, QUOTAS, json!({"metadata": {"name": "limit"}, "spec": spec}));
}

/// Sends all at once, and returns the sorted codes.
fn race(api: &KubeApi, requests: impl Iterator<Item = (String, Value)>) -> Vec<u16> {
    let mut codes: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = requests.map(|(line, body)| scope.spawn(move || api.send(&line, &body).0)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    codes.sort();
    codes
}

fn eviction(name: &str) -> (String, Value) {
    let body = json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}});
    (format!("POST {PODS}/{name}/eviction"), body)
}

#[test]
fn creates_that_overlap_never_overshoot_a_quota() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let api = KubeApi::admin(&sandbox);
    quota(&api, json!({"hard": {"count/secrets": "5"}}));
    let secret = |_| ("POST /api/v1/namespaces/default/secrets".to_owned(), json!({"metadata": {"generateName": "s"}}));
    assert_eq!(race(&api, (0..20).map(secret)), [[201; 5].as_slice(), &[403; 15]].concat());
    api.ok("DELETE /api/v1/namespaces/default/secrets", Value::Null);
    api.until_one(QUOTAS, "limit", |quota| quota["status"]["used"]["count/secrets"] == "0");
}

#[test]
fn a_scoped_quota_holds_back_a_replica_set_until_it_is_raised() {
    let (_sandbox, api) = plane();
    quota(&api, json!({"hard": {"requests.memory": "1Gi"}, "scopes": ["NotTerminating"]}));
    let (_, refusal) = api.send(&format!("POST {PODS}"), &pod("vague", json!({})));
    assert_eq!(
        refusal["message"],
        r#"pods "vague" is forbidden: failed quota: limit: must specify requests.memory for: app"#
    );
    create(&api, PODS, pod("brief", json!({"activeDeadlineSeconds": 600})));

    let containers = json!([{"name": "app", "image": "app:1", "resources": {"requests": {"memory": "512Mi"}}}]);
    create(
        &api,
        &apps("replicasets"),
        workload("web", json!({"replicas": 3, "template": {"spec": {"containers": containers}}})),
    );
    let numbers = "requested: requests.memory=512Mi, used: requests.memory=1Gi, limited: requests.memory=1Gi";
    assert!(event(&api, "FailedCreate").ends_with(numbers));
    patch(&api, QUOTAS, "limit", json!({"spec": {"hard": {"requests.memory": "2Gi"}}}));
    running(&api, 4);
    api.until_one(QUOTAS, "limit", |quota| quota["status"]["used"]["requests.memory"] == "1536Mi");
}

#[test]
fn evictions_that_overlap_stay_within_their_budget() {
    let (_sandbox, api) = plane();
    create(&api, &apps("deployments"), workload("web", json!({"replicas": 6})));
    let names: Vec<_> = running(&api, 6).into_keys().collect();
    let spec = json!({"maxUnavailable": "30%", "selector": {"matchLabels": {"app": "web"}}});
    create(&api, BUDGETS, json!({"metadata": {"name": "web"}, "spec": spec}));
    api.until_one(BUDGETS, "web", |budget| budget["status"]["disruptionsAllowed"] == 2);
    // So that no replacement becomes ready.
    patch(&api, NODES, "local", json!({"spec": {"unschedulable": true}}));
    let (line, body) = eviction(&names[0]);
    assert_eq!(api.send(&format!("{line}?dryRun=All"), &body).0, 201);
    assert_eq!(race(&api, names.iter().map(|name| eviction(name))), [201, 201, 429, 429, 429, 429]);
    api.until_one(BUDGETS, "web", |it| it["status"]["currentHealthy"] == 4 && it["status"]["disruptedPods"].is_null());
}
