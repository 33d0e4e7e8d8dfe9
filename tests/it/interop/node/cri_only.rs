//! What follows from containers that belong to a daemon, and what the plane must ask of it.

use serde_json::{Value, json};

use super::harness::{IDLE, PODS, is_ready, status};
use super::kubelet::{create_with_sidecar, let_sidecar_start};
use super::{Node, Runtime};
use crate::image::until;
use crate::support::Sandbox;

fn id_of(pod: &Value) -> &str {
    status(pod)["containerID"].as_str().unwrap().strip_prefix("containerd://").unwrap()
}

/// Sandboxes too.
fn containers_of(node: &Node, pod: &Value) -> usize {
    let filter = format!(r#"labels."io.kubernetes.pod.uid"=={}"#, pod["metadata"]["uid"]);
    node.tool("ctr", &format!("containers ls -q {filter}")).ok().lines().count()
}

fn kill(node: &Node, id: &str) {
    node.tool("ctr", &format!("tasks kill --signal KILL {id}")).ok();
    until("it has ended", || !node.tool("ctr", "tasks ls -q").ok().contains(id));
}

fn kept_plane() -> Node {
    let mut node = Node::prepare(Runtime::Cri);
    node.up("");
    node.upload_busybox();
    node
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn the_next_plane_adopts_what_a_killed_one_left_running() {
    let mut node = kept_plane();
    node.cairn("create configmap settings --from-literal mode=first").ok();
    let script = format!("echo before; {IDLE}");
    let mut spec = node.spec(&script, json!({"volumeMounts": [{"name": "settings", "mountPath": "/settings"}]}));
    spec["volumes"] = json!([{"name": "settings", "configMap": {"name": "settings"}}]);
    let stays = node.run("stays", spec);
    let mut once = node.spec(IDLE, json!({}));
    once["restartPolicy"] = json!("Never");
    let ends = node.run("ends", once);

    node.kill_plane();
    kill(&node, id_of(&ends));
    node.up("");
    let ended = node.until("ends", |pod| pod["status"]["phase"] == "Failed");
    assert_eq!((id_of(&ended), &status(&ended)["state"]["terminated"]["exitCode"]), (id_of(&ends), &json!(137)));
    node.cairn(r#"patch configmap settings -p {"data":{"mode":"second"}}"#).ok();
    until("its volume is refreshed", || node.cairn("exec stays -- cat /settings/mode").ok() == "second");
    node.cairn_args(&["exec", "stays", "--", "sh", "-c", "echo after >/proc/1/fd/1"]).ok();
    until("its log goes on", || node.cairn("logs stays").ok() == "before\nafter\n");
    let adopted = node.until("stays", is_ready);
    assert_eq!([status(&adopted), &adopted["status"]["podIP"]], [status(&stays), &stays["status"]["podIP"]]);

    kill(&node, id_of(&stays));
    node.until("stays", |pod| status(pod)["lastState"]["terminated"]["exitCode"] == 137);
    node.down();
    assert_eq!([&stays, &ends].map(|pod| containers_of(&node, pod)), [0, 0]);
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn what_no_plane_adopts_is_removed_and_another_planes_pods_are_left_alone() {
    let neighbour = Node::start(Runtime::Cri);
    let theirs = neighbour.run("idle", neighbour.spec(IDLE, json!({})));
    let mut node = kept_plane();
    let mut ours = node.run("idle", node.spec(IDLE, json!({})));
    for next in ["down", "up --ephemeral", "up --runtime sim"] {
        let traces = node.traces();
        node.kill_plane();
        assert_eq!(containers_of(&node, &ours), 2, "{next}");
        node.local(next).ok();
        assert_eq!(containers_of(&node, &ours), 0, "{next}");
        traces.assert_gone();
        node.local("down").ok();
        node.up("");
        let is_new = |pod: &Value| status(pod)["containerID"].as_str().is_some_and(|id| id.starts_with("containerd"));
        ours = node.until("idle", |pod| is_ready(pod) && is_new(pod) && id_of(pod) != id_of(&ours));
    }
    node.cairn("delete pod idle --force --grace-period 0").ok();
    until("the pod's sandbox is gone", || containers_of(&node, &ours) == 0);
    node.down();

    neighbour.cairn("exec idle -- true").ok();
    assert_eq!(status(&neighbour.api().get(&format!("{PODS}/idle"))), status(&theirs));
    let traces = neighbour.traces();
    neighbour.kill_plane();
    neighbour.local("down").ok();
    traces.assert_gone();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_pod_whose_sandbox_dies_gets_another() {
    let node = Node::start(Runtime::Cri);
    let kill_sandbox = |pod: &Value| {
        let notes = node.tool("ctr", &format!("containers info {}", id_of(pod))).json()["Spec"]["annotations"].take();
        kill(&node, notes["io.kubernetes.cri.sandbox-id"].as_str().unwrap());
    };
    create_with_sidecar(&node);
    let_sidecar_start(&node, 0);
    kill_sandbox(&node.until("sided", is_ready));
    let_sidecar_start(&node, 1);

    let first = node.run("idle", node.spec(IDLE, json!({"image": node.env["LAB_BUSYBOX_IMAGE"]})));
    kill_sandbox(&first);
    node.until("idle", |pod| status(pod)["lastState"]["terminated"].is_object());
    node.cairn("local clock advance 1m").ok();
    node.until("idle", |pod| is_ready(pod) && status(pod)["restartCount"] == 1);
    assert_eq!(node.cairn("exec idle -- hostname").ok(), "idle\n");
    node.down();
    assert_eq!(containers_of(&node, &first), 0);
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_probe_that_times_out_leaves_no_process() {
    let node = Node::start(Runtime::Cri);
    let probe = json!({"exec": {"command": ["tail", "-f", "/dev/null"]}, "periodSeconds": 3600, "timeoutSeconds": 1});
    node.create("hung", node.spec(IDLE, json!({"readinessProbe": probe})));
    node.event("hung", "Unhealthy", "timed out");
    until("the probe has ended", || !node.cairn("exec hung -- ps").ok().contains("tail -f"));
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn the_pods_settings_reach_the_runtime() {
    let node = Node::start(Runtime::Cri);
    let script = "cat /etc/resolv.conf /proc/sys/net/ipv4/ip_local_port_range; readlink /proc/self/ns/net";
    let mut spec = node.spec(script, json!({}));
    spec["dnsPolicy"] = json!("None");
    spec["dnsConfig"] =
        json!({"nameservers": ["10.88.0.1"], "searches": ["a.test"], "options": [{"name": "ndots", "value": "2"}]});
    spec["securityContext"] = json!({"sysctls": [{"name": "net.ipv4.ip_local_port_range", "value": "2000 3000"}]});
    let (own, ours) = (node.finish("own", spec).1, node.tool("readlink", "/proc/self/ns/net").ok());
    assert!(own.starts_with("search a.test\nnameserver 10.88.0.1\noptions ndots:2\n2000\t3000\n"), "{own}");
    assert!(!own.ends_with(&ours));
    let mut spec = node.spec("readlink /proc/self/ns/net", json!({}));
    spec["hostNetwork"] = json!(true);
    assert_eq!(node.finish("shared", spec).1, ours);

    let ports = json!([{"containerPort": 80, "hostPort": 9080}]);
    let probe = json!({"tcpSocket": {"port": 80}, "periodSeconds": 1});
    node.run("web", node.spec("exec httpd -f -h /etc", json!({"ports": ports, "readinessProbe": probe})));
    assert_eq!(node.tool("curl", "-sS http://10.88.0.1:9080/hostname").ok(), "web\n");
    let version = node.api().get("/api/v1/nodes/local")["status"]["nodeInfo"]["containerRuntimeVersion"].take();
    assert!(version.as_str().unwrap().starts_with("containerd://1."), "{version}");
    node.down();
}

#[test]
fn a_runtime_that_is_away_keeps_no_plane_from_starting_and_is_remembered() {
    let mut sandbox = Sandbox::new();
    let note = |format| json!({"format": format, "endpoint": sandbox.path("absent.sock")}).to_string();
    let (newer, known) = (note(2), note(1));
    sandbox.write("cairn/state/plane/cri.json", newer);
    sandbox.cairn("local up").fails("cri.json in format 2");
    let path = sandbox.write("cairn/state/plane/cri.json", known);
    sandbox.up("");
    assert!(sandbox.cairn("local logs").ok().contains("containers may be left"));
    let down = sandbox.cairn("local down");
    assert!(down.code == Some(0) && down.stderr.contains("absent.sock") && path.exists(), "{down:?}");
}
