//! Users, rights and limits, which take root.

use serde_json::{Value, json};

use super::Node;

pub(super) const RIGHTS: &str = "id; grep -e CapEff -e NoNewPrivs -e Seccomp: /proc/self/status | cut -f2 | xargs";

pub(super) fn the_security_context_is_honoured(node: &Node) {
    let with = |script: &str, context: Value| node.spec(script, json!({"securityContext": context}));
    let usual = format!("{RIGHTS}; ls /sys/firmware; tee /proc/sys/kernel/shmmni 2>&1");
    assert_eq!(
        node.finish("usual", with(&usual, json!({}))).1,
        "uid=0(root) gid=0(root) groups=0(root)\n00000000a80425fb 0 0\n\
         tee: /proc/sys/kernel/shmmni: Read-only file system\n"
    );
    let strict = json!({
        "runAsUser": 65534, "allowPrivilegeEscalation": false, "readOnlyRootFilesystem": true,
        "capabilities": {"drop": ["ALL"]}, "seccompProfile": {"type": "RuntimeDefault"},
    });
    assert_eq!(
        node.finish("strict", with(&format!("{RIGHTS}; touch /tmp/x 2>&1; unshare -U true 2>&1"), strict)).1,
        "uid=65534(nobody) gid=65534(nogroup) groups=65534(nogroup)\n0000000000000000 1 2\n\
         touch: /tmp/x: Read-only file system\nunshare: unshare(0x10000000): Operation not permitted\n"
    );
    let one = json!({"runAsUser": 0, "runAsGroup": 7, "capabilities": {"drop": ["ALL"], "add": ["NET_ADMIN"]}});
    assert_eq!(node.finish("one", with(RIGHTS, one)).1, "uid=0(root) gid=7 groups=7\n0000000000001000 0 0\n");

    // The pod's settings, of which the container overrides one.
    node.add("secrets", "login", json!({"stringData": {"password": "sesame"}}));
    let script =
        "id; touch /scratch/new; stat -c %u:%g /scratch/new; cat /login/password /proc/sys/kernel/shm_rmid_forced";
    let mut spec = with(script, json!({"runAsUser": 1000}));
    let sysctls = json!([{"name": "kernel.shm_rmid_forced", "value": "1"}]);
    spec["securityContext"] =
        json!({"runAsUser": 1, "runAsGroup": 2000, "fsGroup": 3000, "supplementalGroups": [4000], "sysctls": sysctls});
    spec["containers"][0]["volumeMounts"] =
        json!([{"name": "scratch", "mountPath": "/scratch"}, {"name": "login", "mountPath": "/login"}]);
    spec["volumes"] = json!([
        {"name": "scratch", "emptyDir": {}},
        {"name": "login", "secret": {"secretName": "login", "defaultMode": 0o400}},
    ]);
    assert_eq!(node.finish("group", spec).1, "uid=1000 gid=2000 groups=2000,3000,4000\n1000:3000\nsesame1\n");
}

pub(super) fn a_container_that_outgrows_its_limit_is_killed(node: &Node) {
    let limits = json!({"resources": {"limits": {"memory": "24Mi", "cpu": "500m"}}});
    // containerd misses the cause if the end comes before it watches.
    let script = "cd /sys/fs/cgroup; cat cpu.max cpu/cpu.cfs_quota_us 2>/dev/null
        until [ -e /tmp/go ]; do usleep 10000; done; exec dd if=/dev/zero of=/dev/null bs=99M count=1";
    let mut spec = node.spec(script, limits);
    spec["restartPolicy"] = json!("Never");
    node.run("greedy", spec);
    // The container may end before the command does.
    node.shell("cairn", "greedy", "touch /tmp/go");
    let (end, log) = node.ended("greedy");
    assert_eq!(json!([end["exitCode"], end["reason"]]), json!([137, "OOMKilled"]), "{end}");
    assert_eq!(log.split_whitespace().next(), Some("50000"));
    for client in super::harness::CLIENTS {
        assert!(node.tool(client, "get pod greedy").ok().contains("OOMKilled"), "{client}");
    }
}
