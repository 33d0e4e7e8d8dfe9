//! What `oci` does itself, where `cri` leaves it to containerd.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::confinement::RIGHTS;
use super::harness::{IDLE, status, waits};
use super::suite::{fetch, httpd};
use super::{Node, Runtime};
use crate::image::until;
use crate::support::Sandbox;

fn program(sandbox: &Sandbox, path: &str, script: &str) {
    let path = sandbox.write(path, format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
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
    node.sandbox.set("LAB_CNI_BIN", "plugins");
    node.up("--ephemeral");
    node.upload_busybox();

    let mut spec = httpd(&node, 8080);
    spec["containers"][0]["ports"] = json!([{"containerPort": 8080, "hostPort": 9090}]);
    assert_eq!(node.run("web", spec)["status"]["podIP"], "10.89.0.2");
    assert_eq!(fetch("http://10.89.0.1:9090/"), "web\n");
    node.cairn("delete pod web").ok();
    assert!(!node.tool("iptables", "-t nat -S").ok().contains("9090"));

    node.create("crash", node.spec("exit 1", json!({})));
    node.until("crash", waits("CrashLoopBackOff"));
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
    node.event("refused", "FailedCreatePodSandBox", "not today");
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
    node.event("tuned", "FailedCreatePodSandBox", "the pod shares it with the host");
    assert_eq!(network(&node), before);
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn only_a_privileged_container_may_mount_and_no_capability_is_made_up() {
    let node = Node::start(Runtime::Oci);
    let run = |name: &str, context: Value| {
        let script = "mount -t tmpfs none /tmp 2>/dev/null && echo mounted; find /dev -name kmsg";
        node.finish(name, node.spec(script, json!({"securityContext": context})))
    };
    assert_eq!(run("usual", json!({})).1, "");
    assert_eq!(run("all", json!({"privileged": true})).1, "mounted\n/dev/kmsg\n");
    let end = run("unknown", json!({"capabilities": {"add": ["FLY"]}})).0;
    assert_eq!(json!([end["reason"], end["message"]]), json!(["StartError", "there is no capability \"FLY\""]));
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
fn a_pods_containers_share_its_namespaces() {
    for runtime in [Runtime::Oci, Runtime::Rootless] {
        let node = Node::start(runtime);
        for (name, shares_processes) in [("apart", false), ("together", true)] {
            let mut spec = node.spec(IDLE, json!({}));
            let second = node.container(IDLE, json!({"name": "second"}));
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
        let mut spec = node.spec(IDLE, json!({}));
        let brief = node.container("sleep 555 &", json!({"name": "brief"}));
        (spec["initContainers"], spec["shareProcessNamespace"]) = (json!([brief]), json!(true));
        node.run("after", spec);
        let is_left = || node.shell("cairn", "after", "ps").ok().contains("sleep 555");
        until("a container's children have ended with it", || !is_left());
        node.down();
    }
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_sub_path_that_turns_into_a_link_during_the_start_is_not_followed() {
    let mut node = Node::prepare(Runtime::Oci);
    let [part, outside] = ["volume/part/inner", "outside/private"].map(|file| node.write(file, "").with_file_name(""));
    let part = part.components().as_path();
    let swap = format!("mv {part:?} {part:?}-moved; ln -s {outside:?} {part:?}");
    program(&node, "swapping-runc", &format!("case $* in *' run '*) {swap}; esac; exec runc \"$@\""));
    node.sandbox.up("--ephemeral --runtime oci --runc swapping-runc");
    node.upload_busybox();
    let mut spec =
        node.spec("ls /data", json!({"volumeMounts": [{"name": "data", "mountPath": "/data", "subPath": "part"}]}));
    spec["volumes"] = json!([{"name": "data", "hostPath": {"path": node.path("volume")}}]);
    assert_eq!(node.finish("app", spec).1, "inner\n");
    assert!(part.is_symlink());
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_runtime_class_picks_the_runtime_of_one_pod() {
    let mut node = Node::prepare(Runtime::Oci);
    node.sandbox.up("--ephemeral --runtime sim,oci");
    node.upload_busybox();
    let mut spec = node.spec(IDLE, json!({}));
    node.run("simulated", spec.clone());
    spec["runtimeClassName"] = json!("oci");
    node.run("real", spec);
    assert_eq!(node.shell("kubectl", "real", "hostname").ok(), "real\n");
    assert!(node.shell("kubectl", "simulated", "hostname").stderr.contains("is simulated"));
    node.down();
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
