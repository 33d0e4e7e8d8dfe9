use std::io::Read;

use serde_json::{Value, json};

use super::{MAPS, PODS, condition, create, is_running, plane, pod};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

const EVENTS: &str = "/api/v1/namespaces/default/events";

fn asking(cpu: &str) -> Value {
    json!({"containers": [{"name": "app", "image": "app:1", "resources": {"requests": {"cpu": cpu}}}]})
}

#[test]
fn a_pod_goes_through_its_phases_and_says_that_it_is_simulated() {
    let (_sandbox, api) = plane();
    let mut events = api.watch(PODS, "");
    create(&api, PODS, pod("p", json!({"initContainers": [{"name": "setup", "image": "setup:1"}]})));
    let mut next = || {
        let event = events.next().unwrap();
        let (pod, text) = (&event["object"], |value: &Value| value.as_str().unwrap_or("-").to_owned());
        let state =
            pod["status"]["containerStatuses"][0]["state"].as_object().and_then(|state| state.keys().next().cloned());
        [
            text(&event["type"]),
            text(&pod["spec"]["nodeName"]),
            text(&pod["status"]["phase"]),
            state.unwrap_or("-".into()),
        ]
        .join(" ")
    };
    let starting = [next(), next(), next(), next()];
    assert_eq!(
        starting,
        [
            "ADDED - Pending -",
            "MODIFIED local Pending -",
            "MODIFIED local Pending waiting",
            "MODIFIED local Running running"
        ]
    );

    let mut followed = api.request(&format!("GET {PODS}/p/log?container=app&follow=true")).send().unwrap();
    api.ok(&format!("DELETE {PODS}/p"), Value::Null);
    let mut log = String::new();
    followed.read_to_string(&mut log).unwrap();
    assert_eq!(log, "This container is simulated: cairn's sim runtime did not pull or run app:1.\n");
    assert_eq!([next(), next()], ["MODIFIED local Running running", "MODIFIED local Succeeded terminated"]);
    assert_eq!(next(), "DELETED local Succeeded terminated");
    assert_eq!(api.get("/api/v1/nodes/local")["status"]["nodeInfo"]["containerRuntimeVersion"], "sim://simulated");
}

#[test]
fn a_pod_that_does_not_fit_says_why_and_takes_the_room_that_comes_free() {
    let (_sandbox, api) = plane();
    create(&api, PODS, pod("first", asking("10")));
    api.until_one(PODS, "first", is_running);
    create(&api, PODS, pod("second", asking("10")));
    let waiting = api.until_one(PODS, "second", |pod| condition(pod, "PodScheduled")["status"] == "False");
    assert_eq!(
        condition(&waiting, "PodScheduled")["message"],
        "0/1 nodes are available: 1 Insufficient cpu. no new claims to deallocate, preemption: \
         0/1 nodes are available: 1 No preemption victims found for incoming pod."
    );
    assert_eq!(
        api.get(&format!("{EVENTS}?fieldSelector=reason%3DFailedScheduling"))["items"][0]["involvedObject"]["name"],
        "second"
    );

    api.ok(&format!("DELETE {PODS}/first"), Value::Null);
    api.until_one(PODS, "second", is_running);
}

#[test]
fn a_cordon_and_a_gate_each_hold_a_pod_back() {
    let (_sandbox, api) = plane();
    api.ok("MERGE /api/v1/nodes/local", json!({"spec": {"unschedulable": true}}));
    create(&api, PODS, pod("gated", json!({"schedulingGates": [{"name": "later"}]})));
    create(&api, PODS, pod("plain", json!({})));
    api.until_one(PODS, "plain", |pod| condition(pod, "PodScheduled")["reason"] == "Unschedulable");
    api.ok("MERGE /api/v1/nodes/local", json!({"spec": {"unschedulable": null}}));
    api.until_one(PODS, "plain", is_running);

    assert_eq!(condition(&api.get(&format!("{PODS}/gated")), "PodScheduled")["reason"], "SchedulingGated");
    api.ok(&format!("MERGE {PODS}/gated"), json!({"spec": {"schedulingGates": null}}));
    api.until_one(PODS, "gated", is_running);
}

#[test]
fn missing_configuration_blocks_a_pod_until_it_comes() {
    let (_sandbox, api) = plane();
    let variable = json!({"name": "A", "valueFrom": {"configMapKeyRef": {"name": "settings", "key": "a"}}});
    let container = json!({"name": "app", "image": "app:1", "env": [variable]});
    create(
        &api,
        PODS,
        pod("p", json!({"containers": [container], "volumes": [{"name": "v", "configMap": {"name": "settings"}}]})),
    );
    let unmounted = r#"MountVolume.SetUp failed for volume "v" : configmap "settings" not found"#;
    api.until(EVENTS, |events| events.values().any(|event| event["message"] == unmounted));

    create(&api, MAPS, json!({"metadata": {"name": "settings"}}));
    let lacks_key = "couldn't find key a in ConfigMap default/settings";
    api.until_one(PODS, "p", |pod| pod["status"]["containerStatuses"][0]["state"]["waiting"]["message"] == lacks_key);
    let (code, refusal) = api.send(&format!("GET {PODS}/p/log"), &Value::Null);
    assert_eq!(
        (code, refusal["message"].as_str().unwrap()),
        (400, r#"container "app" in pod "p" is waiting to start: CreateContainerConfigError"#)
    );

    api.ok(&format!("MERGE {MAPS}/settings"), json!({"data": {"a": "1"}}));
    api.until_one(PODS, "p", is_running);
}

#[test]
fn a_restart_of_the_plane_restarts_no_pod_and_reuses_no_address() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    create(&KubeApi::admin(&sandbox), PODS, pod("old", json!({})));
    let before = KubeApi::admin(&sandbox).until_one(PODS, "old", is_running);
    sandbox.cairn("local down").ok();
    sandbox.up("");

    let api = KubeApi::admin(&sandbox);
    create(&api, PODS, pod("new", json!({})));
    assert_ne!(api.until_one(PODS, "new", is_running)["status"]["podIP"], before["status"]["podIP"]);
    assert_eq!(api.get(&format!("{PODS}/old")), before);
}

#[test]
fn events_go_after_an_hour() {
    let (sandbox, api) = plane();
    create(&api, PODS, pod("p", json!({})));
    api.until(EVENTS, |events| events.len() == 2);
    sandbox.cairn("local clock advance 61m").ok();
    api.until(EVENTS, |events| events.is_empty());
}

#[test]
fn a_pod_goes_some_time_after_its_node() {
    let (sandbox, api) = plane();
    create(&api, "/api/v1/nodes", json!({"metadata": {"name": "other"}}));
    create(&api, PODS, pod("stranded", json!({"nodeName": "other"})));
    create(&api, PODS, pod("safe", json!({})));
    api.ok("DELETE /api/v1/nodes/other", Value::Null);
    // The wait starts when the controller notices, which may be after any one move of the clock.
    let gone = (0..50).any(|_| {
        sandbox.cairn("local clock advance 41s").ok();
        api.send(&format!("GET {PODS}/stranded"), &Value::Null).0 == 404
    });
    assert!(gone);
    api.until_one(PODS, "safe", is_running);
}
