//! What every real runtime does, for kubectl as for cairn.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::harness::{PODS, is_ready, status};
use super::{Node, Runtime};
use crate::support::Run;
use crate::support::terminal::Terminal;

const CLIENTS: [&str; 2] = ["kubectl", "cairn"];
pub(super) const IDLE: &str = "trap exit TERM; sleep 600 & wait";

/// Serves its own host name, and is ready when it does.
pub(super) fn httpd(node: &Node, port: u16) -> Value {
    let script = format!("mkdir /www; hostname >/www/index.html; exec httpd -f -p {port} -h /www");
    let probe = json!({"httpGet": {"port": port}, "periodSeconds": 1});
    node.spec(&script, json!({"readinessProbe": probe}))
}

fn shell(node: &Node, client: &str, pod: &str, script: &str) -> Run {
    Run::of(node.command(client).args(["exec", pod, "--", "sh", "-c", script]))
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
    let backs_off = |pod: &Value| status(pod)["state"]["waiting"]["reason"] == "CrashLoopBackOff";
    let first = node.until("crash", backs_off);
    assert_eq!(status(&first)["lastState"]["terminated"]["exitCode"], 3);
    for client in CLIENTS {
        assert!(node.tool(client, "get pod crash").ok().contains("CrashLoopBackOff"), "{client}");
        assert_eq!(node.tool(client, "logs crash --previous").ok(), "broken\n", "{client}");
    }
    node.cairn("local clock advance 1m").ok();
    let restarts = |pod: &Value| status(pod)["restartCount"].as_u64();
    node.until("crash", |pod| restarts(pod) > restarts(&first) && backs_off(pod));
}

pub(super) fn exec_runs_commands_with_and_without_a_terminal(node: &Node) {
    node.run("idle", node.spec(IDLE, json!({"workingDir": "/tmp"})));
    let input = "0123456789abcdef".repeat(1 << 16);
    for client in CLIENTS {
        let run = shell(node, client, "idle", "echo $(hostname) $PWD; echo oops >&2; exit 7");
        assert_eq!((run.code, run.stdout.as_str()), (Some(7), "idle /tmp\n"), "{run:?}");
        assert!(run.stderr.starts_with("oops\n"), "{run:?}");
        let echoed = Run::with_stdin(node.command(client).args(["exec", "-i", "idle", "--", "cat"]), input.as_bytes());
        assert!(echoed.ok() == input, "{client} changed the bytes");
        let missing = node.tool(client, "exec idle -- no-such-program");
        assert!(missing.code != Some(0) && missing.stderr.contains("executable file not found"), "{missing:?}");

        let mut terminal = Terminal::start(node, &format!("{client} exec -it idle -- sh; echo ended with $?"));
        terminal.shows("/tmp #").press("until stty size | grep '^30 '; do usleep 20000; done\r").shows("30 120");
        terminal.resize(90, 20).press("until stty size | grep '^20 '; do usleep 20000; done\r").shows("20 90");
        terminal.press("exit 4\r").shows("ended with 4");
    }
}

pub(super) fn attach_reaches_a_containers_input(node: &Node) {
    for client in CLIENTS {
        let script = "while read line; do echo \"got $line\"; done; echo closed";
        let mut spec = node.spec(script, json!({"stdin": true, "stdinOnce": true}));
        spec["restartPolicy"] = json!("Never");
        node.run(client, spec);
        Run::with_stdin(node.command(client).args(["attach", "-i", client]), b"one\n").ok();
        node.until(client, |pod| pod["status"]["phase"] == "Succeeded");
        assert_eq!(node.tool(client, &format!("logs {client}")).ok(), "got one\nclosed\n");

        let name = format!("{client}-terminal");
        node.run(&name, node.spec("exec sh", json!({"stdin": true, "tty": true})));
        Terminal::start(node, &format!("{client} attach -it {name}"))
            .press("echo $((6 * 7))$(tty)\r")
            .shows("42/dev/pts/0");
    }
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
    node.api().until("/api/v1/namespaces/default/events", |events| {
        events
            .values()
            .any(|event| event["reason"] == "Unhealthy" && event["message"].to_string().contains("/tmp/ready"))
    });
    for client in CLIENTS {
        node.until("gated", |pod| pod["status"]["phase"] == "Running" && !is_ready(pod));
        shell(node, client, "gated", "touch /tmp/ready").ok();
        node.cairn("local clock advance 1s").ok();
        node.tool(client, "wait --for=condition=Ready --timeout=60s pod/gated").ok();
        shell(node, client, "gated", "rm /tmp/ready").ok();
        node.cairn("local clock advance 1s").ok();
    }
}

pub(super) fn a_claim_keeps_a_file_between_two_pods(node: &Node) {
    let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Mi"}}});
    node.api().ok(
        "POST /api/v1/namespaces/default/persistentvolumeclaims",
        json!({"metadata": {"name": "data"}, "spec": claim}),
    );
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
    assert_eq!(shell(node, "kubectl", "left", &format!("wget -qO- {right}:{}", ports[1])).ok(), "right\n");
    assert_eq!(shell(node, "cairn", "right", &format!("wget -qO- {left}:{}", ports[0])).ok(), "left\n");
}

pub(super) fn a_pod_gets_its_grace_period(node: &Node) {
    for (name, reaction, seconds, code) in [("polite", "exit 5", 600, 5), ("deaf", "", 1, 137)] {
        let probe = json!({"exec": {"command": ["cat", "/tmp/up"]}, "periodSeconds": 1, "timeoutSeconds": 20});
        let script = format!("trap '{reaction}' TERM; touch /tmp/up; sleep 600 & wait");
        node.run(name, node.spec(&script, json!({"readinessProbe": probe})));
        // The finalizer keeps its last status in sight.
        node.api().ok(&format!("MERGE {PODS}/{name}"), json!({"metadata": {"finalizers": ["example.com/keep"]}}));
        node.cairn(&format!("delete pod {name} --wait=false --grace-period={seconds}")).ok();
        let ended = node.until(name, |pod| status(pod)["state"]["terminated"].is_object());
        assert_eq!(status(&ended)["state"]["terminated"]["exitCode"], code, "{name}");
    }
}

/// Every test ends with the check itself. This one shows that the check sees what there is.
pub(super) fn down_leaves_no_container_mount_or_namespace(node: &Node) {
    let script = format!("mkdir -p /scratch/a/b /closed/c; chmod 0 /scratch/a /closed; touch /tmp/up; {IDLE}");
    let probe = json!({"exec": {"command": ["cat", "/tmp/up"]}, "periodSeconds": 1, "timeoutSeconds": 20});
    let mounts = json!([{"name": "scratch", "mountPath": "/scratch"}]);
    let mut spec = node.spec(&script, json!({"volumeMounts": mounts, "readinessProbe": probe}));
    spec["volumes"] = json!([{"name": "scratch", "emptyDir": {}}]);
    spec["shareProcessNamespace"] = json!(true);
    let pod = node.run("busy", spec);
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
