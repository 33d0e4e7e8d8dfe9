//! Snapshots of a plane whose pods really run.

use serde_json::json;

use super::Node;
use super::harness::{IDLE, is_ready};

pub fn a_restore_replaces_containers_and_their_data(node: &Node) {
    let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    node.add("persistentvolumeclaims", "data", json!({"spec": claim}));
    let mounts = json!([{"name": "data", "mountPath": "/data"}, {"name": "scratch", "mountPath": "/scratch"}]);
    let mut spec = node.spec(IDLE, json!({"volumeMounts": mounts}));
    spec["volumes"] =
        json!([{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}, {"name": "scratch", "emptyDir": {}}]);
    node.run("keeper", spec);
    node.shell("cairn", "keeper", "echo early >/data/note; touch /scratch/note").ok();
    node.local("snapshot save early").ok();
    node.shell("cairn", "keeper", "echo late >>/data/note").ok();
    node.run("late", node.spec(IDLE, json!({})));

    let restore = || {
        node.local("snapshot restore early").ok();
        node.local("settle --timeout 2m").ok();
        node.until("keeper", is_ready);
        assert_eq!(node.cairn("get pods -o name").ok(), "pod/keeper\n");
        assert_eq!(node.shell("cairn", "keeper", "cat /data/note; ls /scratch").ok(), "early\n");
    };
    let first = node.traces();
    restore();
    let second = node.traces();
    node.local("reset").ok();
    [first, second].iter().for_each(|traces| traces.assert_gone());
    restore();
}
