use serde_json::{Value, json};

use super::{MAPS, PODS, condition, create, is_running, plane, pod};
use crate::support::kube_api::{KubeApi, Objects};

const DEPLOYMENTS: &str = "/apis/apps/v1/namespaces/default/deployments";
const SETS: &str = "/apis/apps/v1/namespaces/default/replicasets";

/// `web`, of four replicas, with `spec` merged into its own.
fn deployment(spec: Value) -> Value {
    let template = json!({"metadata": {"labels": {"app": "web"}}, "spec": pod("", json!({}))["spec"]});
    let mut own = json!({"replicas": 4, "selector": {"matchLabels": {"app": "web"}}, "template": template});
    json_patch::merge(&mut own, &spec);
    json!({"metadata": {"name": "web"}, "spec": own})
}

fn change_pods(api: &KubeApi, spec: Value) {
    api.ok(&format!("STRATEGIC {DEPLOYMENTS}/web"), json!({"spec": {"template": {"spec": spec}}}));
}

fn set_image(api: &KubeApi, image: &str) {
    change_pods(api, json!({"containers": [{"name": "app", "image": image}]}));
}

#[track_caller]
fn progress_is(api: &KubeApi, reason: &str) -> Value {
    api.until_one(DEPLOYMENTS, "web", |web| {
        web["status"]["observedGeneration"] == web["metadata"]["generation"]
            && condition(web, "Progressing")["reason"] == reason
    })
}

#[track_caller]
fn rolled_out(api: &KubeApi) -> Value {
    progress_is(api, "NewReplicaSetAvailable")
}

#[track_caller]
fn running(api: &KubeApi, count: usize) -> Objects {
    api.until(PODS, |pods| pods.len() == count && pods.values().all(is_running))
}

fn image(pod: &Value) -> &str {
    pod["spec"]["containers"][0]["image"].as_str().unwrap()
}

/// The most pods at once, the fewest ready, and whether two images ever ran together, during a rollout to `app:2`.
fn observe_rollout(api: &KubeApi) -> (usize, usize, bool) {
    let mut pods = running(api, 4);
    let version = api.get(PODS)["metadata"]["resourceVersion"].take();
    let mut events = api.watch(PODS, &format!("resourceVersion={}", version.as_str().unwrap()));
    set_image(api, "app:2");
    let (mut most, mut fewest, mut mixed) = (4, 4, false);
    while pods.len() != 4 || !pods.values().all(|pod| image(pod) == "app:2" && is_running(pod)) {
        let event = events.next().unwrap();
        let name = event["object"]["metadata"]["name"].as_str().unwrap().to_owned();
        drop(if event["type"] == "DELETED" { pods.remove(&name) } else { pods.insert(name, event["object"].clone()) });
        let live = || pods.values().filter(|pod| pod["metadata"]["deletionTimestamp"].is_null());
        (most, fewest) = (most.max(live().count()), fewest.min(live().filter(|pod| is_running(pod)).count()));
        mixed |=
            ["app:1", "app:2"].iter().all(|wanted| pods.values().any(|pod| image(pod) == *wanted && is_running(pod)));
    }
    (most, fewest, mixed)
}

#[test]
fn a_rolling_update_keeps_its_bounds_and_an_old_template_comes_back_as_a_new_revision() {
    let (_sandbox, api) = plane();
    create(&api, DEPLOYMENTS, deployment(json!({"strategy": {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}})));
    rolled_out(&api);
    assert_eq!(observe_rollout(&api), (5, 4, true));
    rolled_out(&api);

    set_image(&api, "app:1");
    assert_eq!(rolled_out(&api)["metadata"]["annotations"]["deployment.kubernetes.io/revision"], "3");
    assert_eq!(api.get(SETS)["items"].as_array().unwrap().len(), 2);
}

#[test]
fn recreate_never_runs_two_versions_and_history_is_trimmed() {
    let (_sandbox, api) = plane();
    create(&api, DEPLOYMENTS, deployment(json!({"strategy": {"type": "Recreate"}, "revisionHistoryLimit": 0})));
    rolled_out(&api);
    assert_eq!(observe_rollout(&api), (4, 0, false));
    api.until(SETS, |sets| sets.len() == 1);
}

#[test]
fn pods_are_replaced_and_follow_the_scale() {
    let (_sandbox, api) = plane();
    create(&api, DEPLOYMENTS, deployment(json!({})));
    let names: Vec<_> = running(&api, 4).into_keys().collect();
    api.ok(&format!("DELETE {PODS}/{}", names[0]), Value::Null);
    api.ok(&format!("MERGE {PODS}/{}", names[1]), json!({"metadata": {"labels": {"app": "debugging"}}}));
    let pods =
        api.until(PODS, |pods| pods.len() == 5 && !pods.contains_key(&names[0]) && pods.values().all(is_running));
    assert_eq!(pods[&names[1]]["metadata"]["ownerReferences"], Value::Null);

    api.ok(&format!("MERGE {DEPLOYMENTS}/web/scale"), json!({"spec": {"replicas": 1}}));
    running(&api, 2);
}

#[test]
fn a_paused_deployment_scales_but_does_not_roll() {
    let (_sandbox, api) = plane();
    create(&api, DEPLOYMENTS, deployment(json!({})));
    rolled_out(&api);
    api.ok(&format!("MERGE {DEPLOYMENTS}/web"), json!({"spec": {"paused": true}}));
    set_image(&api, "app:2");
    api.ok(&format!("MERGE {DEPLOYMENTS}/web"), json!({"spec": {"replicas": 2}}));
    progress_is(&api, "DeploymentPaused");
    assert!(running(&api, 2).values().all(|pod| image(pod) == "app:1"));

    api.ok(&format!("MERGE {DEPLOYMENTS}/web"), json!({"spec": {"paused": false}}));
    rolled_out(&api);
    assert!(running(&api, 2).values().all(|pod| image(pod) == "app:2"));
}

#[test]
fn readiness_and_the_progress_deadline_follow_the_planes_clock() {
    let (sandbox, api) = plane();
    create(&api, DEPLOYMENTS, deployment(json!({"minReadySeconds": 300})));
    let ready = api.until_one(DEPLOYMENTS, "web", |web| web["status"]["readyReplicas"] == 4);
    assert_eq!(condition(&ready, "Available")["status"], "False");
    sandbox.cairn("local clock advance 301s").ok();
    assert_eq!(condition(&rolled_out(&api), "Available")["status"], "True");

    change_pods(&api, json!({"nodeSelector": {"zone": "nowhere"}}));
    api.until_one(DEPLOYMENTS, "web", |web| web["status"]["updatedReplicas"] == 2 && web["status"]["replicas"] == 5);
    sandbox.cairn("local clock advance 11m").ok();
    assert_eq!(progress_is(&api, "ProgressDeadlineExceeded")["status"]["availableReplicas"], 3);
}

#[test]
fn a_refused_template_shows_on_the_deployment_and_is_tried_again() {
    let (sandbox, api) = plane();
    create(&api, DEPLOYMENTS, deployment(json!({"template": {"spec": {"serviceAccountName": "robot"}}})));
    let failing = api.until_one(DEPLOYMENTS, "web", |web| condition(web, "ReplicaFailure")["reason"] == "FailedCreate");
    assert!(
        condition(&failing, "ReplicaFailure")["message"]
            .as_str()
            .unwrap()
            .contains(r#"serviceaccount "robot" not found"#)
    );

    create(&api, "/api/v1/namespaces/default/serviceaccounts", json!({"metadata": {"name": "robot"}}));
    sandbox.cairn("local clock advance 5m").ok();
    assert_eq!(*condition(&rolled_out(&api), "ReplicaFailure"), Value::Null);
}

#[test]
fn each_propagation_policy_treats_dependents_as_it_says() {
    let (_sandbox, api) = plane();
    let delete = |policy: &str| api.ok(&format!("DELETE {DEPLOYMENTS}/web"), json!({"propagationPolicy": policy}));
    create(&api, DEPLOYMENTS, deployment(json!({})));
    let first: Vec<_> = running(&api, 4).into_keys().collect();
    delete("Orphan");
    api.until(DEPLOYMENTS, Objects::is_empty);

    create(&api, DEPLOYMENTS, deployment(json!({})));
    rolled_out(&api);
    assert_eq!(Vec::from_iter(running(&api, 4).into_keys()), first, "the orphans are adopted");

    let held = format!("MERGE {PODS}/{}", first[0]);
    api.ok(&held, json!({"metadata": {"finalizers": ["example.com/hold"]}}));
    delete("Foreground");
    api.until(PODS, |pods| pods.len() == 1);
    assert_eq!(api.get(&format!("{DEPLOYMENTS}/web"))["metadata"]["finalizers"], json!(["foregroundDeletion"]));
    api.ok(&held, json!({"metadata": {"finalizers": null}}));
    api.until(DEPLOYMENTS, Objects::is_empty);

    create(&api, DEPLOYMENTS, deployment(json!({})));
    running(&api, 4);
    delete("Background");
    api.until(SETS, Objects::is_empty);
    api.until(PODS, Objects::is_empty);
}

#[test]
fn a_namespace_takes_its_contents_along_and_admits_nothing_meanwhile() {
    let (_sandbox, api) = plane();
    let within = |collection: &str| collection.replace("default", "team");
    create(&api, "/api/v1/namespaces", json!({"metadata": {"name": "team"}}));
    api.until_one(&within(MAPS), "kube-root-ca.crt", |_| true);
    create(&api, &within(DEPLOYMENTS), deployment(json!({})));
    create(&api, &within(MAPS), json!({"metadata": {"name": "held", "finalizers": ["example.com/hold"]}}));
    api.until(&within(PODS), |pods| pods.len() == 4);

    assert_eq!(api.ok("DELETE /api/v1/namespaces/team", Value::Null)["status"]["phase"], "Terminating");
    api.until(&within(PODS), Objects::is_empty);
    assert_eq!(api.send(&format!("POST {}", within(PODS)), &pod("late", json!({}))).0, 403);
    api.ok(&format!("MERGE {}/held", within(MAPS)), json!({"metadata": {"finalizers": null}}));
    api.until("/api/v1/namespaces", |namespaces| !namespaces.contains_key("team"));
    assert_eq!(api.get(&within("/api/v1/namespaces/default/events"))["items"], json!([]));
}

#[test]
fn a_foreground_delete_gets_through_a_cycle_of_owners() {
    let (_sandbox, api) = plane();
    let [a, b] = ["a", "b"].map(|name| create(&api, MAPS, json!({"metadata": {"name": name}}))["metadata"].take());
    for (name, owner) in [("a", b), ("b", a)] {
        let owner = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": owner["name"], "uid": owner["uid"], "blockOwnerDeletion": true});
        api.ok(&format!("MERGE {MAPS}/{name}"), json!({"metadata": {"ownerReferences": [owner]}}));
    }
    api.ok(&format!("DELETE {MAPS}/a"), json!({"propagationPolicy": "Foreground"}));
    api.until(MAPS, |maps| !maps.contains_key("a") && !maps.contains_key("b"));
}
