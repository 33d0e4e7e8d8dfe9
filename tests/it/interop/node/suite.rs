//! What every real runtime does, for kubectl as for cairn.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::harness::{CLIENTS, IDLE, is_ready, status, waits};
use super::{Node, Runtime};

/// Serves its own host name, and is ready when it does.
pub(super) fn httpd(node: &Node, port: u16) -> Value {
    let script = format!("mkdir /www; hostname >/www/index.html; exec httpd -f -p {port} -h /www");
    let probe = json!({"httpGet": {"port": port}, "periodSeconds": 1});
    node.spec(&script, json!({"readinessProbe": probe}))
}

pub(super) fn fetch(url: &str) -> String {
    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    client.get(url).send().unwrap().text().unwrap()
}

struct Background(Child);

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(super) fn a_jobs_output_is_read_by_logs(node: &Node) {
    // The long line is logged in parts, and the last has no end.
    let mut spec = node.spec("echo first; head -c 40000 /dev/zero | tr '\\0' x; echo; printf last", json!({}));
    spec["restartPolicy"] = json!("Never");
    let job = json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "work"}, "spec": {"template": {"spec": spec}}});
    node.cairn_with_stdin("apply -f -", job.to_string()).ok();
    for client in CLIENTS {
        node.tool(client, "wait --for=condition=complete --timeout=60s job/work").ok();
        let log = node.tool(client, "logs job/work").ok();
        assert_eq!(log.trim_end(), format!("first\n{}\nlast", "x".repeat(40000)), "{client}");
    }
}

pub(super) fn a_crashing_pod_backs_off(node: &Node) {
    node.create("crash", node.spec("echo broken >&2; exit 3", json!({})));
    let backs_off = waits("CrashLoopBackOff");
    let first = node.until("crash", &backs_off);
    assert_eq!(status(&first)["lastState"]["terminated"]["exitCode"], 3);
    for client in CLIENTS {
        assert!(node.tool(client, "get pod crash").ok().contains("CrashLoopBackOff"), "{client}");
        assert_eq!(node.tool(client, "logs crash --previous").ok(), "broken\n", "{client}");
    }
    node.cairn("local clock advance 1m").ok();
    let restarts = |pod: &Value| status(pod)["restartCount"].as_u64();
    node.until("crash", |pod| restarts(pod) > restarts(&first) && backs_off(pod));
}

pub(super) fn cp_and_port_forward_reach_an_httpd(node: &Node) {
    node.run("web", httpd(node, 8080));
    for client in CLIENTS {
        let page = format!("from {client}\n").repeat(20_000);
        node.write(&format!("{client}-site/deep/page"), &page);
        node.tool(client, &format!("cp {client}-site web:/www/{client}")).ok();
        node.tool(client, &format!("cp web:/www/index.html {client}-index")).ok();
        assert_eq!(std::fs::read_to_string(node.path(&format!("{client}-index"))).unwrap(), "web\n");

        let mut command = node.command(client);
        let mut forwarder =
            Background(command.args(["port-forward", "web", ":8080"]).stdout(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(forwarder.0.stdout.take().unwrap()).lines();
        let line = lines.next().unwrap().unwrap();
        let address = line.split(' ').nth(2).unwrap();
        assert_eq!(fetch(&format!("http://{address}/")), "web\n", "{client}");
        assert!(fetch(&format!("http://{address}/{client}/deep/page")) == page, "{client} changed the page");
    }
}

pub(super) fn a_probe_gates_readiness(node: &Node) {
    let probe = json!({"exec": {"command": ["cat", "/tmp/ready"]}, "periodSeconds": 1, "failureThreshold": 1, "timeoutSeconds": 20});
    node.create("gated", node.spec(IDLE, json!({"readinessProbe": probe})));
    node.event("gated", "Unhealthy", "/tmp/ready");
    for client in CLIENTS {
        node.until("gated", |pod| pod["status"]["phase"] == "Running" && !is_ready(pod));
        node.shell(client, "gated", "touch /tmp/ready").ok();
        node.cairn("local clock advance 1s").ok();
        node.tool(client, "wait --for=condition=Ready --timeout=60s pod/gated").ok();
        node.shell(client, "gated", "rm /tmp/ready").ok();
        node.cairn("local clock advance 1s").ok();
    }
}

pub(super) fn a_claim_keeps_a_file_between_two_pods(node: &Node) {
    let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Mi"}}});
    node.add("persistentvolumeclaims", "data", json!({"spec": claim}));
    let with_claim = |script: &str| {
        let mut spec = node.spec(script, json!({"volumeMounts": [{"name": "data", "mountPath": "/data"}]}));
        spec["volumes"] = json!([{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]);
        spec
    };
    for client in CLIENTS {
        node.finish("writer", with_claim(&format!("echo {client} >>/data/file; touch /only-here")));
        node.tool(client, "delete pod writer").ok();
    }
    assert_eq!(
        node.finish("reader", with_claim("cat /data/file; test -e /only-here || echo fresh")).1,
        "kubectl\ncairn\nfresh\n"
    );
}

/// Over CNI both can have the same port. Without it they share the host's addresses.
pub(super) fn two_pods_talk(node: &Node) {
    let has_cni = node.runtime != Runtime::Rootless;
    let ports = [8080, if has_cni { 8080 } else { 8081 }];
    node.create("left", httpd(node, ports[0]));
    node.create("right", httpd(node, ports[1]));
    let [left, right] =
        ["left", "right"].map(|name| node.until(name, is_ready)["status"]["podIP"].as_str().unwrap().to_owned());
    assert_eq!(left != right, has_cni, "{left} and {right}");
    assert_eq!(node.shell("kubectl", "left", &format!("wget -qO- {right}:{}", ports[1])).ok(), "right\n");
    assert_eq!(node.shell("cairn", "right", &format!("wget -qO- {left}:{}", ports[0])).ok(), "left\n");
}

/// Every test ends with the check itself. This one shows that the check sees what there is.
pub(super) fn down_leaves_no_container_mount_or_namespace(node: &Node) {
    let script = format!("mkdir -p /scratch/a/b /closed/c; chmod 0 /scratch/a /closed; echo up; {IDLE}");
    let mounts = json!([{"name": "scratch", "mountPath": "/scratch"}]);
    let mut spec = node.spec(&script, json!({"volumeMounts": mounts}));
    spec["volumes"] = json!([{"name": "scratch", "emptyDir": {}}]);
    spec["shareProcessNamespace"] = json!(true);
    let pod = node.run_until_up("busy", spec);
    let id = status(&pod)["containerID"].as_str().unwrap().split_once("://").unwrap().1;
    let containerd_has_it = || node.runtime == Runtime::Cri && node.tool("ctr", "containers ls -q").ok().contains(id);

    let traces = node.traces().left().join("\n");
    let expected: &[&str] = match node.runtime {
        Runtime::Cri => &["process", "namespace net", "cgroup", "mount"],
        Runtime::Oci => &["process", "namespace net", "cgroup", "lease"],
        Runtime::Rootless => &["process", "namespace user"],
    };
    assert!(expected.iter().all(|kind| traces.lines().any(|line| line.starts_with(kind))), "{traces}");
    assert_eq!(containerd_has_it(), node.runtime == Runtime::Cri);
    node.down();
    assert!(!containerd_has_it());
}
