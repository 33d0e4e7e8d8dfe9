//! No container of `oci` outlives its plane.

use serde_json::json;

use super::harness::{IDLE, is_ready, status};
use super::{Node, Runtime};

#[test]
#[ignore = "needs root and the containerd lab"]
fn containers_end_with_a_killed_plane() {
    for runtime in [Runtime::Oci, Runtime::Rootless] {
        let node = Node::start(runtime);
        let mut spec = node.spec(IDLE, json!({}));
        spec["shareProcessNamespace"] = json!(true);
        node.run("idle", spec);
        let traces = node.traces();
        node.kill_plane();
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
    let (traces, plane) = (node.traces(), node.cairn("local status -o json").json()["pid"].take());
    let children = node.bash(&format!("cat /proc/{plane}/task/*/children")).ok();
    let is_warden =
        |id: &&str| std::fs::read_to_string(format!("/proc/{id}/cmdline")).is_ok_and(|line| line.contains("Watch"));
    node.bash(&format!("kill -KILL {}", children.split_whitespace().find(is_warden).unwrap())).ok();
    node.kill_plane();
    assert!(traces.left().iter().any(|line| line.starts_with("process")));

    node.up("");
    node.until("idle", |pod| is_ready(pod) && status(pod)["containerID"] != status(&first)["containerID"]);
    let mut left = traces.left();
    left.retain(|line| line.starts_with("namespace") || line.starts_with("cgroup"));
    assert_eq!(left, [""; 0]);
    node.down();
}
