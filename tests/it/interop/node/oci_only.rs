//! What `oci` does itself, where `cri` leaves it to containerd.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::harness::{is_ready, status};
use super::suite::{IDLE, fetch, httpd};
use super::{Node, Runtime};
use crate::image::until;
use crate::support::Sandbox;

const RIGHTS: &str = "id; grep -e CapEff -e NoNewPrivs -e Seccomp: /proc/self/status | cut -f2 | xargs";

fn program(sandbox: &Sandbox, path: &str, script: &str) {
    let path = sandbox.write(path, format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
}

fn kill(node: &Node, process: &str) {
    node.tool("kill", &format!("-KILL {process}")).ok();
}

fn plane_process(node: &Node) -> String {
    node.cairn("local status -o json").json()["pid"].to_string()
}

#[test]
fn a_missing_runc_stops_the_start() {
    let mut sandbox = Sandbox::new();
    program(&sandbox, "other", "echo hello");
    sandbox.set("PATH", sandbox.path("nothing").display());
    sandbox.cairn("local up --runtime oci").fails("needs runc, which is not on PATH; install runc");
    sandbox.cairn("local up --runtime oci --runc absent").fails("absent: No such file or directory; install runc");
    sandbox.cairn("local up --runtime oci --runc other").fails("other is not a working runc");
    sandbox.cairn("local up --runtime oci --cni-conf-dir .").misuse("--cni-bin-dir");
    sandbox.cairn("local up --runc other").fails("add --runtime oci");
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_missing_plugin_or_configuration_stops_the_start() {
    let node = Node::prepare(Runtime::Oci);
    let up = |configs: &str| node.local(&format!("up --runtime oci --cni-conf-dir {configs} --cni-bin-dir plugins"));
    program(&node, "plugins/bridge", "exit 1");
    up("cni").fails("needs the CNI plugin \"host-local\"");
    up("absent").fails("absent: No such file or directory");
    up("plugins").fails("holds no CNI configuration");
    node.write("bad/a.conflist", r#"{"cniVersion": "1.0.0", "name": "a", "plugins": []}"#);
    up("bad").fails("a.conflist is no CNI configuration: it lists no plugins");
    node.write("one/a.conf", "\u{feff}{\"cniVersion\": \"0.3.1\", \"name\": \"a\", \"type\": \"ptp\"}\r\n");
    up("one").fails("needs the CNI plugin \"ptp\"");

    let rootless = Node::prepare(Runtime::Rootless);
    rootless.local("up --runtime oci --runc runc --cni-conf-dir cni --cni-bin-dir cni").fails("CNI plugins need root");
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn the_plugin_chain_is_added_checked_and_deleted() {
    let mut node = Node::prepare(Runtime::Oci);
    let (calls, refuse) = (node.path("calls"), node.path("refuse"));
    let script = format!(
        r#"request=$(cat); echo "$CNI_COMMAND $(echo "$request" | jq -r '.prevResult.ips[0].address')" >>{calls:?}
        if [ -e {refuse:?} ] && [ $CNI_COMMAND = ADD ]; then echo '{{"code": 11, "msg": "not today"}}'; exit 1; fi
        echo "$request" | jq .prevResult"#
    );
    program(&node, "plugins/spy", &script);
    node.bash("ln -s $LAB_CNI_BIN/* plugins; jq '.plugins += [{type: \"spy\"}]' cni/10-test.conflist >cni/05.conflist")
        .ok();
    node.up("--ephemeral --cni-bin-dir plugins");
    node.upload_busybox();

    let mut spec = httpd(&node, 8080);
    spec["containers"][0]["ports"] = json!([{"containerPort": 8080, "hostPort": 9090}]);
    assert_eq!(node.run("web", spec)["status"]["podIP"], "10.89.0.2");
    assert_eq!(fetch("http://10.89.0.1:9090/"), "web\n");
    node.cairn("delete pod web").ok();
    assert!(!node.tool("iptables", "-t nat -S").ok().contains("9090"));

    node.create("crash", node.spec("exit 1", json!({})));
    node.until("crash", |pod| status(pod)["state"]["waiting"]["reason"] == "CrashLoopBackOff");
    node.cairn("local clock advance 15s").ok();
    node.until("crash", |pod| status(pod)["restartCount"].as_u64() > Some(0));
    node.cairn("delete pod crash").ok();
    let mut seen: Vec<_> = std::fs::read_to_string(calls).unwrap().lines().map(str::to_owned).collect();
    seen.dedup();
    assert_eq!(
        seen,
        ["ADD 10.89.0.2/24", "DEL 10.89.0.2/24", "ADD 10.89.0.3/24", "CHECK 10.89.0.3/24", "DEL 10.89.0.3/24"]
    );

    node.write("refuse", "");
    node.create("refused", node.spec(IDLE, json!({})));
    node.api().until("/api/v1/namespaces/default/events", |events| {
        events
            .values()
            .any(|event| event["reason"] == "FailedCreatePodSandBox" && event.to_string().contains("not today"))
    });
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn without_cni_the_hosts_network_is_left_alone() {
    let mut node = Node::prepare(Runtime::Oci);
    let network = |node: &Node| node.bash("ip -o address; ip route; iptables -t nat -S").ok();
    let before = network(&node);
    node.local("up --ephemeral --runtime oci").ok();
    node.sandbox.use_plane();
    node.upload_busybox();
    assert_eq!(node.run("web", httpd(&node, 8080))["status"]["podIP"], "127.0.0.1");
    assert_eq!(fetch("http://127.0.0.1:8080/"), "web\n");
    assert_eq!(
        node.finish("rights", node.spec(RIGHTS, json!({}))).1,
        "uid=0(root) gid=0(root) groups=0(root)\n00000000a80405fb 0 0\n"
    );

    let mut spec = node.spec(IDLE, json!({}));
    spec["securityContext"] = json!({"sysctls": [{"name": "net.ipv4.tcp_syncookies", "value": "0"}]});
    node.create("tuned", spec);
    node.api().until("/api/v1/namespaces/default/events", |events| {
        events.values().any(|event| event.to_string().contains("the pod shares it with the host"))
    });
    assert_eq!(network(&node), before);
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn the_security_context_is_honoured() {
    let node = Node::start(Runtime::Oci);
    let output = |name: &str, script: &str, context: Value| {
        node.finish(name, node.spec(script, json!({"securityContext": context}))).1
    };
    let usual = format!(
        "{RIGHTS}; ls /sys/firmware; tee /proc/sys/kernel/shmmni 2>&1; mknod /disk b 240 0; head -c1 /disk 2>&1"
    );
    assert_eq!(
        output("usual", &usual, json!({})),
        "uid=0(root) gid=0(root) groups=0(root)\n00000000a80425fb 0 0\n\
         tee: /proc/sys/kernel/shmmni: Read-only file system\nhead: /disk: Operation not permitted\n"
    );
    let strict = json!({
        "runAsUser": 65534, "allowPrivilegeEscalation": false, "readOnlyRootFilesystem": true,
        "capabilities": {"drop": ["ALL"]}, "seccompProfile": {"type": "RuntimeDefault"},
    });
    assert_eq!(
        output("strict", &format!("{RIGHTS}; touch /tmp/x 2>&1; unshare -U true 2>&1"), strict),
        "uid=65534(nobody) gid=65534(nogroup) groups=65534(nogroup)\n0000000000000000 1 2\n\
         touch: /tmp/x: Read-only file system\nunshare: unshare(0x10000000): Operation not permitted\n"
    );
    let one = json!({"runAsGroup": 7, "capabilities": {"drop": ["ALL"], "add": ["NET_ADMIN"]}});
    assert_eq!(output("one", RIGHTS, one), "uid=0(root) gid=7 groups=7\n0000000000001000 0 0\n");
    assert_eq!(output("all", "mount -t tmpfs none /tmp && ls /dev/kmsg", json!({"privileged": true})), "/dev/kmsg\n");
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn an_images_user_command_and_stop_signal_count() {
    let node = Node::start(Runtime::Oci);
    node.bash(
        r#"cp -r $LAB_IMAGES/busybox app
        umoci config --image app:latest --config.user nobody --config.workingdir /tmp --config.stopsignal SIGUSR1 \
          --config.env WORD=image --config.entrypoint sh --config.entrypoint=-c --config.cmd 'echo $(id -u) $PWD $WORD'
        tar -C app -cf app.tar .
        cairn image create --public --file app.tar --container-format docker --disk-format raw app:1"#,
    )
    .ok();
    let app = |args: Value| node.spec("", json!({"image": "glance.local/app:1", "command": null, "args": args}));
    assert_eq!(node.finish("plain", app(Value::Null)).1, "65534 /tmp image\n");

    let mut spec = app(json!(["trap 'exit 9' USR1; echo up; sleep 600 & wait"]));
    spec["containers"][0]["livenessProbe"] = json!({"exec": {"command": ["sh", "-c", "! pidof sleep"]}, "periodSeconds": 1, "failureThreshold": 1, "timeoutSeconds": 20});
    spec["terminationGracePeriodSeconds"] = json!(600);
    assert_eq!(node.finish("signalled", spec).0["exitCode"], 9);
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_container_that_cannot_start_or_outgrows_its_limit_says_so() {
    let node = Node::start(Runtime::Oci);
    for (name, changes, phrase) in [
        ("command", json!({"command": ["no-such-program"]}), "executable file not found"),
        ("terminal", json!({"command": ["no-such-program"], "tty": true}), "executable file not found"),
        ("capability", json!({"securityContext": {"capabilities": {"add": ["FLY"]}}}), "no capability \\\"FLY\\\""),
    ] {
        let (end, log) = node.finish(name, node.spec("", changes));
        assert_eq!((&end["exitCode"], &end["reason"], log.as_str()), (&json!(128), &json!("StartError"), ""), "{end}");
        assert!(end["message"].to_string().contains(phrase), "{end}");
    }
    let limits = json!({"resources": {"limits": {"memory": "24Mi", "cpu": "500m"}}});
    let script = "cd /sys/fs/cgroup; cat cpu.max cpu/cpu.cfs_quota_us 2>/dev/null; exec dd if=/dev/zero of=/dev/null bs=99M count=1";
    let (end, log) = node.finish("greedy", node.spec(script, limits));
    assert_eq!((&end["exitCode"], &end["reason"]), (&json!(137), &json!("OOMKilled")), "{end}");
    assert_eq!(log.split_whitespace().next(), Some("50000"));
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_pods_containers_share_its_namespaces_and_are_measured() {
    for runtime in [Runtime::Oci, Runtime::Rootless] {
        let node = Node::start(runtime);
        for (name, shares_processes) in [("apart", false), ("together", true)] {
            let mut spec = node.spec(IDLE, json!({}));
            let second = node.spec(IDLE, json!({"name": "second"}))["containers"][0].take();
            spec["containers"].as_array_mut().unwrap().push(second);
            spec["shareProcessNamespace"] = json!(shares_processes);
            node.run(name, spec);
            let exec = |container: &str, line: &str| node.cairn(&format!("exec {name} -c {container} -- {line}")).ok();
            for (kind, is_shared) in
                [("ipc", true), ("uts", true), ("net", true), ("mnt", false), ("pid", shares_processes)]
            {
                let line = format!("readlink /proc/self/ns/{kind}");
                assert_eq!(exec("main", &line) == exec("second", &line), is_shared, "{name} {kind}");
            }
            exec("main", "touch /dev/shm/shared /tmp/own");
            assert_eq!(exec("second", "find /dev/shm /tmp -type f"), "/dev/shm/shared\n");
        }
        let metrics = node.api().get("/apis/metrics.k8s.io/v1beta1/namespaces/default/pods/apart");
        assert!(
            metrics["containers"][1]["usage"]["memory"].as_str().is_some_and(|used| !used.starts_with('0')),
            "{metrics}"
        );
        node.down();
    }
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn without_root_there_is_one_user_and_no_limit_and_the_log_says_so() {
    let node = Node::start(Runtime::Rootless);
    let changes = json!({"securityContext": {"runAsUser": 1000}, "resources": {"limits": {"memory": "24Mi"}}});
    let script = "id -u; grep CapEff /proc/self/status | cut -f2; xargs </proc/self/uid_map";
    assert_eq!(node.finish("app", node.spec(script, changes)).1, "0\n0000000000000000\n0 54321 1\n");
    let log = node.cairn("local logs").ok();
    assert!(log.contains("default/app runs without its limits") && log.contains("not as 1000"), "{log}");
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn containers_end_with_a_killed_plane() {
    for runtime in [Runtime::Oci, Runtime::Rootless] {
        let node = Node::start(runtime);
        let mut spec = node.spec(IDLE, json!({}));
        spec["shareProcessNamespace"] = json!(true);
        node.run("idle", spec);
        let traces = node.traces();
        kill(&node, &plane_process(&node));
        traces.await_gone();
        node.down();
    }
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn the_next_start_removes_what_is_left_when_the_warden_is_killed_too() {
    let mut node = Node::prepare(Runtime::Oci);
    node.up("");
    node.upload_busybox();
    let first = node.run("idle", node.spec(IDLE, json!({})));
    let (traces, plane) = (node.traces(), plane_process(&node));
    let children = node.bash(&format!("cat /proc/{plane}/task/*/children")).ok();
    let is_warden =
        |id: &&str| std::fs::read_to_string(format!("/proc/{id}/cmdline")).is_ok_and(|line| line.contains("Watch"));
    kill(&node, children.split_whitespace().find(is_warden).unwrap());
    kill(&node, &plane);
    until("the plane has ended", || node.cairn("local status").code != Some(0));
    assert!(traces.left().iter().any(|line| line.starts_with("process")));

    node.up("");
    node.until("idle", |pod| is_ready(pod) && status(pod)["containerID"] != status(&first)["containerID"]);
    assert_eq!(
        traces.left().iter().filter(|line| line.starts_with("namespace") || line.starts_with("cgroup")).count(),
        0
    );
    node.down();
}
