//! How the kubelet starts, watches and ends containers.

use serde_json::{Value, json};

use super::Node;
use super::harness::{CLIENTS, IDLE, PODS, is_ready, status, waits};

pub(super) fn init_containers_sidecars_and_hooks_run_in_order(node: &Node) {
    node.bash("mkdir -m 777 shared").ok();
    let step = |script: &str, mut changes: Value| {
        changes["volumeMounts"] = json!([{"name": "shared", "mountPath": "/shared"}]);
        node.container(script, changes)
    };
    let say = |word: &str| format!("echo {word} >>/shared/story");
    let serve = |name: &str| {
        format!("trap '{}; exit' TERM; {}; touch /tmp/up; sleep 600 & wait", say(&format!("{name}-ends")), say(name))
    };
    let exec = |script: String| json!({"exec": {"command": ["sh", "-c", script]}});
    let once_up = "until [ -e /tmp/up ]; do usleep 10000; done";
    let mut started = exec(once_up.into());
    json_patch::merge(&mut started, &json!({"periodSeconds": 1, "timeoutSeconds": 20}));
    let hooks =
        json!({"postStart": exec(format!("{once_up}; {}", say("post-start"))), "preStop": exec(say("pre-stop"))});
    let spec = json!({
        "initContainers": [
            step(&say("first"), json!({"name": "first"})),
            step(&serve("sidecar"), json!({"name": "sidecar", "restartPolicy": "Always", "startupProbe": started})),
            step(&format!("{}; echo prepared", say("second")), json!({"name": "second"})),
        ],
        "containers": [step(&serve("main"), json!({"lifecycle": hooks}))],
        "volumes": [{"name": "shared", "hostPath": {"path": node.path("shared")}}],
        "terminationGracePeriodSeconds": 600,
    });
    node.run("app", spec);
    for client in CLIENTS {
        assert!(node.tool(client, "get pod app").ok().contains("2/2"), "{client}");
        assert_eq!(node.tool(client, "logs app -c second").ok(), "prepared\n", "{client}");
    }
    node.cairn("delete pod app --timeout 60s").ok();
    assert_eq!(
        node.bash("xargs <shared/story").ok(),
        "first sidecar second main post-start pre-stop main-ends sidecar-ends\n"
    );
}

pub(super) fn a_container_shows_as_running_only_after_its_post_start_hook(node: &Node) {
    let hooks = json!({"lifecycle": {"postStart": {"sleep": {"seconds": 600}}}});
    let mut spec = node.spec("until [ -e /tmp/end ]; do usleep 100000; done; exit 4", hooks);
    spec["terminationGracePeriodSeconds"] = json!(600);
    node.create("app", spec);
    node.event("app", "Started", "main");
    let mut ids = Vec::new();
    for (restarts, phase, last) in [(0, "Pending", None), (1, "Running", Some(4))] {
        let last_code = |pod: &Value| status(pod)["lastState"]["terminated"]["exitCode"].as_i64();
        node.until("app", |pod| last_code(pod) == last);
        node.cairn("local settle").ok();
        let held = node.until("app", |_| true);
        assert!(waits("ContainerCreating")(&held) && held["status"]["phase"] == phase, "{held}");
        node.cairn("local clock advance 10m").ok();
        let pod = node.until("app", is_ready);
        assert_eq!((&status(&pod)["restartCount"], last_code(&pod)), (&json!(restarts), last));
        ids.push(status(&pod)["containerID"].clone());
        // The container may end before the command has answered.
        node.shell("cairn", "app", "touch /tmp/end");
    }
    assert_ne!(ids[0], ids[1]);
}

pub(super) fn a_pod_gets_its_grace_period(node: &Node) {
    for (name, reaction, seconds, code) in [("polite", "exit 5", 600, 5), ("deaf", "", 1, 137)] {
        node.run_until_up(name, node.spec(&format!("trap '{reaction}' TERM; echo up; sleep 600 & wait"), json!({})));
        // The finalizer keeps its last status in sight.
        node.api().ok(&format!("MERGE {PODS}/{name}"), json!({"metadata": {"finalizers": ["example.com/keep"]}}));
        node.cairn(&format!("delete pod {name} --wait=false --grace-period={seconds}")).ok();
        let ended = node.until(name, |pod| status(pod)["state"]["terminated"].is_object());
        assert_eq!(status(&ended)["state"]["terminated"]["exitCode"], code, "{name}");
    }
}

pub(super) fn a_failed_liveness_probe_restarts_the_container(node: &Node) {
    // Only the second run listens. The volume outlasts the first, and the root does not.
    let script = format!(
        "trap 'printf farewell >/dev/termination-log; exit 6' TERM
        echo run $(ls /scratch /tmp | xargs); touch /tmp/root
        if [ -e /scratch/volume ]; then httpd -p 8080; {IDLE}; fi
        touch /scratch/volume; sleep 600 & wait"
    );
    let changes = json!({
        "livenessProbe": {"tcpSocket": {"port": "web"}, "initialDelaySeconds": 600, "periodSeconds": 1, "failureThreshold": 1},
        "readinessProbe": {"tcpSocket": {"port": "web"}, "periodSeconds": 1},
        "ports": [{"name": "web", "containerPort": 8080}],
        "volumeMounts": [{"name": "scratch", "mountPath": "/scratch"}],
    });
    let mut spec = node.spec(&script, changes);
    spec["volumes"] = json!([{"name": "scratch", "emptyDir": {}}]);
    spec["terminationGracePeriodSeconds"] = json!(600);
    node.run_until_up("app", spec);
    node.shell("cairn", "app", "until [ -e /scratch/volume ]; do usleep 10000; done").ok();
    node.cairn("local clock advance 10m").ok();
    node.event("app", "Unhealthy", "Liveness probe failed");
    node.event("app", "Killing", "failed liveness probe");
    let pod = node.until("app", is_ready);
    let last = &status(&pod)["lastState"]["terminated"];
    let seen = json!([status(&pod)["restartCount"], last["exitCode"], last["message"]]);
    assert_eq!(seen, json!([1, 6, "farewell"]));
    for client in CLIENTS {
        assert_eq!(node.tool(client, "logs app --previous").ok(), "run /scratch: /tmp:\n", "{client}");
        assert_eq!(node.tool(client, "logs app").ok(), "run /scratch: volume /tmp:\n", "{client}");
    }
}

pub(super) fn what_cannot_start_says_why(node: &Node) {
    let with_volume = |mut volume: Value, at: &str| {
        let mut spec = node.spec(IDLE, json!({"volumeMounts": [{"name": "data", "mountPath": at}]}));
        volume["name"] = json!("data");
        spec["volumes"] = json!([volume]);
        spec
    };
    let with = |changes: Value| node.spec(IDLE, changes);
    let no_folder = json!({"hostPath": {"path": node.path("absent"), "type": "Directory"}});
    let no_map = json!({"configMap": {"name": "late"}});
    let (config, creating) = ("CreateContainerConfigError", "ContainerCreating");
    // The pod, its waiting reason, and its event.
    let waiting = [
        ("image", with(json!({"image": "glance.local/absent:1"})), "ErrImagePull", "Failed", "absent:1"),
        ("name", with(json!({"image": "glance.local/Upper:1"})), "InvalidImageName", "InspectFailed", "Upper"),
        (
            "secret",
            with(json!({"envFrom": [{"secretRef": {"name": "absent"}}]})),
            config,
            "Failed",
            "\"absent\" not found",
        ),
        ("root", with(json!({"securityContext": {"runAsNonRoot": true}})), config, "Failed", "will run as root"),
        ("folder", with_volume(no_folder, "/data"), creating, "FailedMount", "is not a directory"),
        ("map", with_volume(no_map, "/data"), creating, "FailedMount", "\"late\" not found"),
    ];
    waiting.iter().for_each(|(name, spec, ..)| node.create(name, spec.clone()));
    for (name, _, reason, event, phrase) in waiting {
        node.event(name, event, phrase);
        node.until(name, |pod| waits(reason)(pod) || name == "image" && waits("ImagePullBackOff")(pod));
    }
    for (name, spec, phrase) in [
        ("command", with(json!({"command": ["no-such-program"]})), "executable file not found"),
        ("terminal", with(json!({"command": ["no-such-program"], "tty": true})), "executable file not found"),
        ("mount", with_volume(json!({"emptyDir": {}}), "/etc/group"), "not a directory"),
    ] {
        let end = node.finish(name, spec).0;
        assert_eq!(json!([end["exitCode"], end["reason"]]), json!([128, "StartError"]), "{end}");
        assert!(end["message"].as_str().unwrap().contains(phrase), "{end}");
        node.event(name, "Failed", phrase);
    }

    node.add("configmaps", "late", json!({}));
    node.cairn("local clock advance 3m").ok();
    node.until("map", is_ready);
}
