//! Shells, port-forwards and usage, on simulated pods.

use std::io::Read;
use std::net::TcpStream;

use serde_json::json;

use super::{CTRL_D, ESC, apply, assert_restored, dashboard};
use crate::kube::with_web;
use crate::support::terminal::Terminal;

#[test]
fn a_shell_that_cannot_be_had_says_why_and_a_protected_context_asks_first() {
    let sandbox = with_web();
    let mut terminal = dashboard(&sandbox, "dashboard pods");
    terminal.shows("Running").press("s").shows("Open a shell in pod/web-").shows("simulated");
    terminal.press("\r").shows("nginx").press("a").shows("Attach to pod/web-").shows("simulated");

    sandbox.cairn("context protect local").ok();
    terminal.shows("PROTECTED");
    for keys in ["s", "a", "F\r"] {
        terminal.press(keys).shows("Type local to go on").press("\x03").loses("Type local");
    }
    // One answer holds for the streams that later connections need.
    let port = forwarded(terminal.press("F\rlocal\r"));
    knock(port);
    terminal.press("f").shows("this pod is simulated").press(ESC).shows("nginx");

    sandbox.cairn("context protect local --readonly").ok();
    terminal.shows("READ-ONLY");
    for key in ["s", "a", "F"] {
        terminal.press(key).shows("Context local is read-only").press("j").loses("is read-only");
    }
    assert_restored(terminal.press("q").shows("Quit, and stop").press("y"), 0);
}

/// The local port of the forward that is announced next.
fn forwarded(terminal: &mut Terminal) -> u16 {
    let screen = terminal.shows("lists the forwards").parser.screen().contents();
    screen.rsplit("localhost:").next().unwrap().split(' ').next().unwrap().parse().unwrap()
}

fn knock(port: u16) {
    TcpStream::connect(("127.0.0.1", port)).unwrap().read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn a_forward_is_listed_follows_its_pods_and_can_be_stopped() {
    let sandbox = with_web();
    let mut terminal = dashboard(&sandbox, "dashboard deployments");
    terminal.shows("3/3").press("f").shows("No forwards. F on a pod").press(ESC).shows("3/3");
    terminal.press("F70000\r").shows("from 1 to 65535").press("\x15:ssh\r").shows("does not have a named port");
    let port = forwarded(terminal.press("F\r"));
    terminal.press(&format!("F{port}:80\r")).shows("unable to listen");

    terminal.press(":pf\r").shows(&format!("localhost:{port} → 80")).shows("Active").shows("forwards 1");
    knock(port);
    terminal.shows("this pod is simulated");
    sandbox.cairn("scale deployment/web --replicas=0").ok();
    terminal.shows("Waiting");
    sandbox.cairn("scale deployment/web --replicas=1").ok();
    terminal.shows("Active");
    knock(port);
    let pod = sandbox.cairn("get pods --jq .items[]|select(.metadata.deletionTimestamp==null).metadata.name").ok();
    terminal.shows(&format!("to pod {}", pod.trim().trim_matches('"')));

    terminal.press("q").shows("Forward ports to deployment/web").press("n");
    terminal.press(CTRL_D).shows("deployment/web: stopped").shows("No forwards");
    assert!(TcpStream::connect(("127.0.0.1", port)).is_err());
    assert_restored(terminal.press("q"), 0);
}

/// The first word of each row that has a use of memory.
fn measured(terminal: &Terminal) -> String {
    let screen = terminal.parser.screen().contents();
    let names = screen.lines().filter(|row| row.contains("Mi ")).filter_map(|row| row.split_whitespace().nth(1));
    names.map(|name| name.split('-').next().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn pods_containers_and_nodes_show_their_use_and_sort_by_it() {
    let sandbox = with_web();
    let container = |name: &str, cpu: &str, memory: &str| {
        let resources = json!({"requests": {"cpu": cpu, "memory": memory}});
        json!({"name": name, "image": "a", "resources": resources})
    };
    for (name, containers) in [
        ("big", vec![container("one", "5m", "200Mi"), container("two", "4m", "824Mi")]),
        ("yak", vec![container("a", "250m", "9Mi")]),
    ] {
        let spec = json!({"containers": containers});
        apply(&sandbox, json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}));
    }
    sandbox.cairn("wait --for=condition=Ready pods --all").ok();
    let mut terminal = dashboard(&sandbox, "dashboard pods");
    terminal.shows("1024Mi").resize(64, 30).shows("╯").loses("CPU").resize(120, 30).shows("1024Mi");
    // Too quick for a frame in between.
    terminal.resize(20, 30).resize(120, 30);
    terminal
        .shows("1024Mi")
        .shows("250m")
        .press("C")
        .shows("CPU↓")
        .press("?")
        .shows("sort by use of CPU")
        .press("x")
        .shows("1/5")
        .shows("? help");
    assert_eq!(measured(&terminal), "yak web web web big");
    terminal.press("M").shows("MEMORY↓").press("?").shows("sort by use of CPU").press("x").shows("? help");
    assert_eq!(measured(&terminal), "big web web web yak");

    // A row that changes keeps its use.
    sandbox.cairn("label pod yak changed=yes").ok();
    terminal.press("/-l changed\r").shows("1 of 5").shows("250m").press(ESC).shows("1024Mi");
    terminal.press("g\r").shows("containers · pod/big").shows("MEMORY ").shows("824Mi").shows(" 4m ");
    terminal.press(":nodes\r").shows("559m").shows("1225Mi");
}
