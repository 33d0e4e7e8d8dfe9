//! The kubelet's rules, on scripted pods. Real containers are in `interop/node`.

use serde_json::{Value, json};

use super::scripts::{scripted, state, then};
use super::{PODS, condition, create, plane, pod};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

fn get(api: &KubeApi, name: &str) -> Value {
    api.get(&format!("{PODS}/{name}"))
}

fn advance(sandbox: &Sandbox, by: &str) {
    sandbox.cairn(&format!("local clock advance {by}")).ok();
}

fn container(name: &str, mut more: Value) -> Value {
    json_patch::merge(&mut more, &json!({"name": name, "image": "app:1"}));
    more
}

/// The messages of a pod's events of one reason, in the order of their last writes.
fn told(api: &KubeApi, name: &str, reason: &str) -> Vec<String> {
    let selector = format!("fieldSelector=involvedObject.name%3D{name},reason%3D{reason}");
    let mut events = api.get(&format!("/api/v1/namespaces/default/events?{selector}"))["items"].take();
    let events = events.as_array_mut().unwrap();
    events.sort_by_key(|event| event["metadata"]["resourceVersion"].as_str().unwrap().parse::<u64>().unwrap());
    events.iter().map(|event| event["message"].as_str().unwrap().to_owned()).collect()
}

fn waiting_message(api: &KubeApi, name: &str) -> String {
    get(api, name)["status"]["containerStatuses"][0]["state"]["waiting"]["message"].as_str().unwrap().to_owned()
}

#[test]
fn the_back_off_doubles_to_five_minutes_outlasts_the_plane_and_ends_with_a_long_run() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let api = KubeApi::admin(&sandbox);
    create(&api, PODS, scripted("p", json!({}), &[("exit-code", "7"), ("log", "boom")]));
    sandbox.cairn("local settle").ok();
    let pause = |api: &KubeApi| {
        let status = &get(api, "p")["status"]["containerStatuses"][0];
        let pause = status["state"]["waiting"]["message"].as_str().unwrap().split(' ').nth(1).unwrap();
        (status["restartCount"].as_u64().unwrap(), pause.to_owned())
    };
    for _ in 0..7 {
        // A slow machine may have let a short pause run out.
        let (restarts, shown) = pause(&api);
        let pauses = ["10s", "20s", "40s", "1m20s", "2m40s"];
        assert_eq!(shown, *pauses.get(restarts as usize - 1).unwrap_or(&"5m0s"), "after {restarts} restarts");
        advance(&sandbox, "5m");
    }
    let (before, pod) = (pause(&api), get(&api, "p"));
    let last = &pod["status"]["containerStatuses"][0]["lastState"]["terminated"];
    assert_eq!(json!([pod["status"]["phase"], last["exitCode"], last["reason"]]), json!(["Running", 7, "Error"]));
    assert!(told(&api, "p", "BackOff")[0].starts_with("Back-off restarting failed container app in pod p_default("));

    sandbox.cairn("local down").ok();
    sandbox.up("");
    let api = KubeApi::admin(&sandbox);
    advance(&sandbox, "1m");
    assert_eq!((pause(&api), sandbox.cairn("logs p --previous").ok()), (before.clone(), "boom\n".into()));
    then(&sandbox, "annotate pod p sim.cairn.local/exit-after=1h");
    advance(&sandbox, "5m");
    advance(&sandbox, "1h");
    assert_eq!(state(&api, "p"), format!("running x{}", before.0 + 2));
}

#[test]
fn init_containers_and_sidecars_start_in_order_and_sidecars_stop_last() {
    let (sandbox, api) = plane();
    let probe = json!({"tcpSocket": {"port": 1}, "periodSeconds": 60, "failureThreshold": 100});
    let inits = json!([
        container("first", json!({})),
        container("proxy", json!({"restartPolicy": "Always", "startupProbe": probe})),
        container("agent", json!({"restartPolicy": "Always"})),
    ]);
    let spec = json!({"initContainers": inits, "restartPolicy": "OnFailure"});
    let script = [("exit-code.first", "1,0"), ("fail-startup.proxy", "..20m"), ("exit-after", "20m")];
    create(&api, PODS, scripted("p", spec, &script));
    let never = json!({"initContainers": [container("first", json!({}))], "restartPolicy": "Never"});
    create(&api, PODS, scripted("doomed", never, &[("exit-code.first", "1")]));
    sandbox.cairn("local settle").ok();
    assert_eq!(get(&api, "doomed")["status"]["phase"], "Failed");
    assert_eq!(state(&api, "doomed"), "waiting PodInitializing x0");
    let held = get(&api, "p");
    assert_eq!(held["status"]["initContainerStatuses"][0]["restartCount"], 1);
    assert_eq!(condition(&held, "Initialized")["message"], "containers with incomplete status: [proxy agent]");

    advance(&sandbox, "21m");
    assert_eq!(condition(&get(&api, "p"), "Ready")["status"], "True");
    advance(&sandbox, "21m");
    assert_eq!(get(&api, "p")["status"]["phase"], "Succeeded");
    let named =
        |verb: &str, names: &[&str]| names.iter().map(|it| format!("{verb} container {it}")).collect::<Vec<_>>();
    assert_eq!(told(&api, "p", "Started"), named("Started", &["first", "proxy", "agent", "app"]));
    assert_eq!(told(&api, "p", "Killing"), named("Stopping", &["agent", "proxy"]));
}

#[test]
fn probes_count_to_their_thresholds_and_a_gate_holds_readiness_back() {
    let (sandbox, api) = plane();
    let probe = json!({"exec": {"command": ["true"]}, "periodSeconds": 3600, "initialDelaySeconds": 3600});
    let app = container("app", json!({"livenessProbe": probe}));
    create(&api, PODS, scripted("live", json!({"containers": [app]}), &[("fail-liveness", "true")]));
    create(&api, PODS, pod("gated", json!({"readinessGates": [{"conditionType": "example.com/go"}]})));
    advance(&sandbox, "150m");
    assert_eq!(state(&api, "live"), "running x0");
    advance(&sandbox, "1h");
    assert_eq!(state(&api, "live"), "running x1");
    assert_eq!(told(&api, "live", "Killing"), ["Container app failed liveness probe, will be restarted"]);

    let gated = get(&api, "gated");
    assert_eq!(condition(&gated, "ContainersReady")["status"], "True");
    assert_eq!(condition(&gated, "Ready")["reason"], "ReadinessGatesNotReady");
    let mut conditions = gated["status"]["conditions"].clone();
    conditions.as_array_mut().unwrap().push(json!({"type": "example.com/go", "status": "True"}));
    api.ok(&format!("MERGE {PODS}/gated/status"), json!({"status": {"conditions": conditions}}));
    api.until_one(PODS, "gated", |pod| condition(pod, "Ready")["status"] == "True");
}

#[test]
fn only_the_readiness_probe_goes_on_while_a_pod_stops() {
    let (sandbox, api) = plane();
    let probe = json!({"exec": {"command": ["true"]}});
    let app = container("app", json!({"livenessProbe": probe, "readinessProbe": probe}));
    let script = [("stop-delay", "9h"), ("fail-readiness", "1h.."), ("fail-liveness", "1h..")];
    create(&api, PODS, scripted("p", json!({"containers": [app], "terminationGracePeriodSeconds": 36000}), &script));
    sandbox.cairn("local settle").ok();
    then(&sandbox, "delete pod p --wait=false");
    let seen = || format!("{} {}", state(&api, "p"), get(&api, "p")["status"]["containerStatuses"][0]["ready"]);
    assert_eq!(seen(), "running x0 true");
    advance(&sandbox, "2h");
    assert_eq!(seen(), "running x0 false");
    assert!(told(&api, "p", "Unhealthy").iter().all(|message| message.starts_with("Readiness")));
}

#[test]
fn hooks_grace_periods_and_deadlines_end_containers() {
    let (sandbox, api) = plane();
    let hook = json!({"exec": {"command": ["true"]}});
    let app = container("app", json!({"lifecycle": {"postStart": hook, "preStop": hook}}));
    let hooked = json!({"containers": [app], "restartPolicy": "Never"});
    create(&api, PODS, scripted("hooked", hooked, &[("fail-post-start", "true"), ("fail-pre-stop", "true")]));
    create(&api, PODS, pod("late", json!({"activeDeadlineSeconds": 7200})));
    for name in ["slow", "hurried"] {
        let mut slow = scripted(name, json!({"terminationGracePeriodSeconds": 7200}), &[("stop-delay", "9h")]);
        slow["metadata"]["finalizers"] = json!(["example.com/keep"]);
        create(&api, PODS, slow);
    }
    sandbox.cairn("local settle").ok();
    assert_eq!(told(&api, "hooked", "Killing"), ["FailedPostStartHook"]);
    assert_eq!(told(&api, "hooked", "FailedPreStopHook"), ["PreStopHook failed: simulated failure (fail-pre-stop)"]);

    then(&sandbox, "delete pod slow hurried --wait=false");
    then(&sandbox, "delete pod hurried --wait=false --grace-period 60");
    advance(&sandbox, "1h");
    let states = || ["slow", "hurried", "late"].map(|name| state(&api, name));
    assert_eq!(states(), ["running x0", "terminated Error 137 x0", "running x0"]);
    advance(&sandbox, "61m");
    assert_eq!(states(), ["terminated Error 137 x0", "terminated Error 137 x0", "terminated Completed 0 x0"]);
    let late = &get(&api, "late")["status"];
    assert_eq!(json!([late["phase"], late["reason"]]), json!(["Failed", "DeadlineExceeded"]));
}

#[test]
fn what_cannot_start_says_why_and_a_new_image_is_tried_at_once() {
    let (sandbox, api) = plane();
    sandbox.cairn("local sim add --image broken:* --fail-pull").ok();
    let with_image = |image: &str| json!({"containers": [{"name": "app", "image": image}], "restartPolicy": "Never"});
    create(&api, PODS, pod("pull", with_image("broken:1")));
    create(&api, PODS, pod("name", with_image("Upper:1")));
    create(&api, PODS, pod("root", json!({"securityContext": {"runAsNonRoot": true, "runAsUser": 0}})));
    let double = |n| json!({"name": format!("V{n}"), "value": format!("$(V{0})$(V{0})", n - 1)});
    let env: Vec<_> = (1..64).map(double).collect();
    create(&api, PODS, pod("huge", json!({"containers": [container("app", json!({"env": env}))]})));
    for (class, handler) in [("real", "oci"), ("other", "runsc")] {
        create(&api, "/apis/node.k8s.io/v1/runtimeclasses", json!({"metadata": {"name": class}, "handler": handler}));
        create(&api, PODS, pod(class, json!({"runtimeClassName": class})));
    }
    sandbox.cairn("local settle").ok();
    assert_eq!(
        ["pull", "name", "root", "real", "other"].map(|name| state(&api, name)),
        [
            "waiting ImagePullBackOff x0",
            "waiting InvalidImageName x0",
            "waiting CreateContainerConfigError x0",
            "waiting ContainerCreating x0",
            "running x0"
        ]
    );
    assert!(waiting_message(&api, "pull").starts_with(r#"Back-off pulling image "broken:1": ErrImagePull: "#));
    assert!(waiting_message(&api, "root").starts_with("container's runAsUser breaks non-root policy"));
    assert_eq!(waiting_message(&api, "huge"), "the variables or arguments exceed 4 MiB");
    assert!(told(&api, "pull", "Failed").contains(&"Error: ErrImagePull".to_owned()));
    assert!(told(&api, "real", "FailedCreatePodSandBox")[0].ends_with("`cairn local up --runtime sim,oci`"));
    sandbox.cairn("logs pull").fails("trying and failing to pull image");

    for (image, expected) in [("app:1", "running x0"), ("app:2", "running x1")] {
        then(&sandbox, &format!("set image pod/pull app={image}"));
        assert_eq!(state(&api, "pull"), expected);
    }
}

#[test]
fn an_ephemeral_container_runs_once_even_where_the_others_are_stuck() {
    let (sandbox, api) = plane();
    let spec = json!({"initContainers": [container("stuck", json!({}))]});
    create(&api, PODS, scripted("p", spec, &[("exit-code.stuck", "never")]));
    let added = json!({"spec": {"ephemeralContainers": [container("debugger", json!({}))]}});
    api.ok(&format!("MERGE {PODS}/p/ephemeralcontainers"), added);
    then(&sandbox, "local sim add --image * -c debugger --exit-after 1h --exit-code 3 --log a --log b --log c");
    advance(&sandbox, "2h");
    let status = &get(&api, "p")["status"];
    let debugger = &status["ephemeralContainerStatuses"][0];
    let seen = json!([status["phase"], debugger["state"]["terminated"]["exitCode"], debugger["restartCount"]]);
    assert_eq!(seen, json!(["Pending", 3, 0]));
    let log = |query: &str| api.request(&format!("GET {PODS}/p/log?container=debugger&{query}")).send().unwrap().text();
    assert_eq!(
        ["tailLines=2", "limitBytes=3", "sinceSeconds=60"].map(|query| log(query).unwrap()),
        ["b\nc\n", "a\nb", ""]
    );
}
