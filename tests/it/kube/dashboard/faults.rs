//! Servers, users and terminals that do not behave.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use serde_json::json;

use super::{ESC, assert_restored, dashboard};
use crate::kube::pointed_at;
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};

const HOSTILE: &str = "a\x1b]0;title\x07\x1b[2Jb\u{9b}c";

#[test]
fn a_lost_plane_shows_a_banner_and_comes_back_by_itself() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    sandbox.cairn("run before --image=nginx").ok();
    let mut terminal = dashboard(&sandbox, "dashboard pods");
    terminal.shows("before");
    sandbox.cairn("local down").ok();
    terminal.shows("Not updated for").shows("s, reconnecting").shows("before");
    sandbox.up("");
    sandbox.cairn("run after --image=nginx").ok();
    terminal.shows("after").loses("reconnecting");
    assert_restored(terminal.press("\x03"), 0);
}

#[test]
fn an_expired_token_is_renewed() {
    let sandbox = Sandbox::with_plane();
    let mut terminal = dashboard(&sandbox, "dashboard pods --context local");
    terminal.shows("No pods").shows("project admin");
    sandbox.cairn("local clock advance 48h").ok();
    sandbox.cairn("run later --image=nginx").ok();
    sandbox.cairn("image create fresh").ok();
    terminal.shows("later").press(":images\r").shows("fresh").press(":overview\r").shows("m left");
}

#[test]
fn a_user_with_rights_in_one_namespace_gets_that_one() {
    let sandbox = Sandbox::with_plane();
    for line in ["project create shop", "user create --password pw ann", "role add --user ann --project shop member"] {
        sandbox.cairn(line).ok();
    }
    sandbox.cairn("wait --for=create -n shop serviceaccount/default").ok();
    sandbox.cairn("run till -n shop --image=nginx").ok();
    let ann = "--context local --os-username ann --os-password pw --os-project-name shop";
    dashboard(&sandbox, ann)
        .shows("ns shop")
        .shows("workloads · shop")
        .shows("1 healthy")
        .shows("You may not see this");
    let mut terminal = dashboard(&sandbox, &format!("dashboard pods -A {ann}"));
    terminal.shows("You may not look in all namespaces").shows("pods · shop").shows("till");
    terminal.press(":users\r").shows("users 1").press(":projects\r").shows("projects 1");
}

/// A cluster with metrics, one node, and pods whose texts are `HOSTILE` or wide.
fn odd_cluster() -> Mock {
    Mock::start(|asked| {
        let group = json!({"groupVersion": "metrics.k8s.io/v1beta1"});
        let row = |name: &str, uid: &str, status: &str| {
            let metadata = json!({"name": uid, "namespace": "default", "uid": uid});
            json!({"cells": [name, status, "|"], "object": {"metadata": metadata}})
        };
        let pod = json!({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"name": "c"}]},
            "metadata": {"name": "a", "namespace": "default", "uid": "a", "annotations": {"note": HOSTILE}},
            "status": {"containerStatuses": [{"name": "c", "state": {"terminated": {"exitCode": 0}}}]}});
        let node = json!({"metadata": {"name": "n1"}, "usage": {"cpu": "1500000000n", "memory": "1Gi"},
            "status": {"allocatable": {"cpu": "2", "memory": "4Gi"},
                "conditions": [{"type": "Ready", "status": "True"}]}});
        let event = json!({"cells": [HOSTILE], "object": {"metadata": {"name": "e"}}});
        Answer::json(
            200,
            match asked.path.split('?').next().unwrap() {
                _ if asked.path.contains("watch=true") => return Answer::new(200, ""),
                "/api" => json!({"versions": ["v1"]}),
                "/apis" => json!({"groups": [{"versions": [group], "preferredVersion": group}]}),
                "/api/v1" => json!({"resources": [{"name": "pods", "kind": "Pod", "namespaced": true}]}),
                "/apis/metrics.k8s.io/v1beta1" => json!({"resources": [{"name": "nodes", "kind": "NodeMetrics"}]}),
                "/api/v1/nodes" | "/apis/metrics.k8s.io/v1beta1/nodes" => json!({"items": [node]}),
                "/api/v1/namespaces/default/pods/a" => pod,
                "/api/v1/namespaces/default/pods/a/log" => {
                    return Answer::new(200, format!("\x1b[31mred\x1b[0m {HOSTILE}\n"));
                }
                "/api/v1/namespaces/default/pods" if asked.path.contains("fieldSelector") => json!({"items": [pod]}),
                "/api/v1/namespaces/default/pods" => json!({"kind": "Table",
                "columnDefinitions": [{"name": "Name"}, {"name": "Status"}, {"name": "End\x1b[2J"}],
                "rows": [row(HOSTILE, "a", HOSTILE), row("日本語のポッド🚀", "b", "e\u{301}tat"),
                    row("plain", "c", "Running")]}),
                "/api/v1/namespaces/default/events" => {
                    json!({"kind": "Table", "columnDefinitions": [{"name": "Message"}], "rows": [event]})
                }
                _ => json!({"gitVersion": HOSTILE}),
            },
        )
    })
}

#[test]
fn escape_sequences_never_reach_the_terminal_and_wide_characters_line_up() {
    let server = odd_cluster();
    let sandbox = pointed_at(json!({"server": server.url}), json!(null));
    let mut terminal = dashboard(&sandbox, "");
    terminal.shows("measured use").shows("75%").shows("1.5 of 2 cores").shows("No cloud.").shows("]0;title");
    let screen = terminal.press("\t").shows("日本語のポッド🚀").shows("tat").shows("/ filter").parser.screen();
    let end = |row| (0..120).position(|column| screen.cell(row, column).unwrap().contents() == "|");
    assert!(end(5).is_some() && end(5) == end(6), "{}", screen.contents());
    terminal
        .press("l")
        .shows("red a")
        .press(ESC)
        .shows("STATUS")
        .press("d")
        .shows("note:")
        .press("y")
        .shows("kind: Pod");
    terminal.press("v").shows("MESSAGE");
    let sent = String::from_utf8_lossy(&terminal.received).into_owned();
    assert!(!sent.contains("\x1b]") && !sent.contains(['\x07', '\u{9b}']) && !sent.contains("\x1b[31m"));
    assert_eq!(sent.matches("\x1b[2J").count(), 1, "the screen is cleared only as it opens");
}

fn with_a_silent_cluster() -> (std::net::TcpListener, Sandbox) {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let sandbox = pointed_at(json!({"server": format!("https://{}", silent.local_addr().unwrap())}), json!(null));
    (silent, sandbox)
}

#[test]
fn a_silent_cluster_blocks_no_key_and_a_signal_restores_the_terminal() {
    let (_silent, sandbox) = with_a_silent_cluster();
    for signal in ["TERM", "HUP", "INT"] {
        let mut terminal = dashboard(&sandbox, "dashboard pods --request-timeout=0");
        terminal.shows("Loading").press("\t\t").shows("no cloud is configured");
        sandbox.bash(&format!("kill -{signal} $(cat pid)")).ok();
        assert_restored(&mut terminal, 0);
    }
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_restores_the_terminal_and_stays_readable() {
    let (_silent, sandbox) = with_a_silent_cluster();
    let mut terminal = dashboard(&sandbox, "");
    assert_restored(terminal.shows("overview").press(":crash!\r").shows("asked to crash"), 101);
}

#[test]
fn a_closed_terminal_ends_the_process_with_or_without_a_signal() {
    let (_silent, sandbox) = with_a_silent_cluster();
    // A shell that ignores the hang-up passes none on. `timeout` ends with 137 if it has to kill.
    for script in ["exec cairn", "trap '' HUP; timeout --foreground -s KILL 60 cairn; exit $?"] {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new("bash");
        command.args(["-c", script]);
        command.env_clear();
        sandbox.env.iter().for_each(|(name, value)| command.env(name, value));
        let (mut child, mut reader) =
            (pair.slave.spawn_command(command).unwrap(), pair.master.try_clone_reader().unwrap());
        let (mut seen, mut buffer) = (String::new(), [0; 4096]);
        while !seen.contains("quit") {
            let length = reader.read(&mut buffer).unwrap();
            seen += &String::from_utf8_lossy(&buffer[..length]);
        }
        drop((reader, pair));
        assert!(child.wait().unwrap().exit_code() <= 1, "{script}");
    }
}
