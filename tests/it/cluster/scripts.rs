//! Scripts for simulated pods. Their times are hours, so that the wall clock cannot reach them.

use std::io::Read;

use serde_json::{Value, json};

use super::{PODS, condition, create, plane, pod};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

pub(super) fn scripted(name: &str, spec: Value, settings: &[(&str, &str)]) -> Value {
    let mut pod = pod(name, spec);
    pod["metadata"]["labels"] = json!({"app": name});
    for (setting, value) in settings {
        pod["metadata"]["annotations"][format!("sim.cairn.local/{setting}")] = json!(value);
    }
    pod
}

/// The first container, as `STATE [REASON] [CODE] xRESTARTS`.
pub(super) fn state(api: &KubeApi, name: &str) -> String {
    let status = &api.get(&format!("{PODS}/{name}"))["status"]["containerStatuses"][0];
    let (state, details) = status["state"].as_object().unwrap().iter().next().unwrap();
    let details = [&details["reason"], &details["exitCode"]].into_iter().filter(|detail| !detail.is_null());
    let details: String = details.map(|detail| format!(" {detail}").replace('"', "")).collect();
    format!("{state}{details} x{}", status["restartCount"])
}

pub(super) fn then(sandbox: &Sandbox, line: &str) {
    sandbox.cairn(line).ok();
    sandbox.cairn("local settle").ok();
}

#[test]
fn a_pod_starts_logs_and_ends_by_the_planes_clock_across_a_restart() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let api = KubeApi::admin(&sandbox);
    let spec = json!({"restartPolicy": "Never", "initContainers": [{"name": "setup", "image": "setup:1"}]});
    let log = "one\n+1h two\n+x three\n+2h too late";
    let script =
        [("exit-after.setup", "1h"), ("start-delay", "2h"), ("exit-after", "2h"), ("exit-code", "3"), ("log", log)];
    create(&api, PODS, scripted("p", spec, &script));
    sandbox.cairn("local clock advance 150m").ok();
    assert_eq!(state(&api, "p"), "waiting PodInitializing x0");
    sandbox.cairn("local clock advance 1h").ok();
    assert_eq!((state(&api, "p"), sandbox.cairn("logs p -c app").ok()), ("running x0".into(), "one\n".into()));

    sandbox.cairn("local down").ok();
    sandbox.up("");
    let api = KubeApi::admin(&sandbox);
    let mut followed = api.request(&format!("GET {PODS}/p/log?container=app&follow=true")).send().unwrap();
    sandbox.cairn("local clock advance 90m").ok();
    assert_eq!(state(&api, "p"), "running x0");
    sandbox.cairn("local clock advance 5h").ok();
    assert_eq!(state(&api, "p"), "terminated Error 3 x0");
    let mut log = String::new();
    followed.read_to_string(&mut log).unwrap();
    assert_eq!(log, "one\ntwo\n+x three\n");
    let ended = &api.get(&format!("{PODS}/p"))["status"]["containerStatuses"][0]["state"]["terminated"];
    let [start, end] =
        ["startedAt", "finishedAt"].map(|key| ended[key].as_str().unwrap().parse::<jiff::Timestamp>().unwrap());
    assert_eq!(end.duration_since(start).as_secs(), 7200);
}

#[test]
fn a_rule_reaches_its_containers_alone_and_goes_into_snapshots() {
    let (sandbox, api) = plane();
    let once = || json!({"restartPolicy": "Never"});
    create(&api, PODS, scripted("old", once(), &[]));
    for rule in [
        "--image a?p:* --cpu 7m",
        "--image app --exit-code 9",
        "-n other --image * --exit-code 9",
        "-l app=new -c other --exit-code 9",
        "-l app!=old --exit-code 1",
        "-l app=new --exit-code oom --log a --log b",
    ] {
        then(&sandbox, &format!("local sim add {rule}"));
    }
    create(&api, PODS, scripted("new", once(), &[]));
    create(&api, PODS, scripted("own", once(), &[("exit-code", "0")]));
    sandbox.cairn("local settle").ok();
    let states = ["old", "new", "own"].map(|name| state(&api, name));
    assert_eq!(states, ["running x0", "terminated OOMKilled 137 x0", "terminated Completed 0 x0"]);
    assert_eq!(sandbox.cairn("logs new").ok(), "a\nb\n");
    assert!(sandbox.cairn("top pod old").ok().contains(" 7m "));

    sandbox.cairn("local snapshot save six").ok();
    sandbox.cairn("local sim clear 2").ok();
    sandbox.cairn("local sim remove 2").fails("there is no rule 2");
    assert_eq!(sandbox.cairn("local sim list --jq map(.id)|tostring").ok(), "[1,3,4,5,6]\n");
    sandbox.cairn("local sim clear").ok();
    assert_eq!(sandbox.cairn("local sim list -o json").json(), json!([]));
    sandbox.cairn("local snapshot restore six").ok();
    assert_eq!(sandbox.cairn("local sim list").ok().lines().count(), 7);
    then(&sandbox, "local sim add -l app=old --exit-code 4");
    assert_eq!(state(&api, "old"), "terminated Error 4 x0");
}

#[test]
fn a_wrong_script_says_why_and_holds_its_pod_until_it_is_mended() {
    let (sandbox, api) = plane();
    for (flags, cause) in [
        ("--exit-code 256", r#"--exit-code: "256" is not a code from 0 to 255, oom or never"#),
        ("--start-delay 5", "is not a duration"),
        ("--fail-pull=2m..1m", "does not end after it begins"),
        ("--fail-readiness=30s", "a span such as ..30s"),
        ("--cpu=-1", "is not an amount"),
        ("--cpu 1 -l (", "--selector"),
    ] {
        sandbox.cairn(&format!("local sim add --image * {flags}")).fails(cause);
    }
    sandbox.cairn("local sim add --image *").misuse("--exit-code");
    sandbox.cairn("local sim add --exit-code 1").misuse("--image");

    let cause = r#"there is no setting "exit-cod"; did you mean "exit-code"?"#;
    let run = sandbox.cairn("run p --image app:1 --annotations sim.cairn.local/exit-cod=1");
    assert!(run.stderr.contains(cause), "{run:?}");
    sandbox.cairn("local settle").ok();
    assert_eq!(state(&api, "p"), "waiting CreateContainerConfigError x0");
    assert!(sandbox.cairn("describe pod p").ok().contains(cause));
    then(&sandbox, "annotate pod p sim.cairn.local/exit-cod-");
    sandbox.cairn("local clock advance 1m").ok();
    assert_eq!(state(&api, "p"), "running x0");

    let run = sandbox.cairn("annotate pod p sim.cairn.local/exit-code.q=1");
    assert!(run.stderr.contains(r#"the pod has no container "q""#), "{run:?}");
    sandbox.cairn("create deployment web --image app:1").ok();
    let run = sandbox.cairn("annotate deployment web sim.cairn.local/exit-code=1");
    assert!(run.stderr.contains("belongs in the pod template"), "{run:?}");
}

#[test]
fn pulls_probes_and_runs_fail_for_as_long_as_the_script_says() {
    let (sandbox, api) = plane();
    let probe = json!({"httpGet": {"port": 80}, "failureThreshold": 1});
    let probed = |kind: &str| json!({"containers": [{"name": "app", "image": "app:1", kind: probe}]});
    create(&api, PODS, scripted("pull", json!({}), &[("fail-pull", "..1h")]));
    create(&api, PODS, scripted("crash", json!({}), &[("exit-code", "1,2,never"), ("exit-after", "1h")]));
    create(&api, PODS, scripted("ready", probed("readinessProbe"), &[("fail-readiness", "..1h")]));
    create(&api, PODS, scripted("live", probed("livenessProbe"), &[("fail-liveness", "3h..")]));
    let is_ready = || condition(&api.get(&format!("{PODS}/ready")), "Ready")["status"] == "True";
    sandbox.cairn("local clock advance 1m").ok();
    assert!(state(&api, "pull").contains("ImagePull") && !is_ready());
    sandbox.cairn("local clock advance 4h --step 20m").ok();
    assert_eq!(["pull", "crash", "live"].map(|name| state(&api, name)), ["running x0", "running x2", "running x1"]);
    assert!(is_ready());

    for (change, expected) in [("fail-readiness=true --overwrite", false), ("fail-readiness-", true)] {
        sandbox.cairn(&format!("annotate pod ready sim.cairn.local/{change}")).ok();
        sandbox.cairn("local clock advance 1m").ok();
        assert_eq!(is_ready(), expected, "{change}");
    }
}
