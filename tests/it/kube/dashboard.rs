//! The dashboard in a real pseudo-terminal.

use serde_json::json;

use super::{pointed_at, with_web};
use crate::support::Sandbox;
use crate::support::terminal::Terminal;

/// Runs the dashboard, and then tells how it ended and whether the terminal's modes are as they were.
fn dashboard(sandbox: &Sandbox, arguments: &str) -> Terminal {
    let script = format!(
        "modes=$(stty -g); sh -c 'echo $$ >pid; exec cairn {arguments}'; code=$?
        [ $modes = $(stty -g) ] && echo \"exit $code, restored\"; read"
    );
    Terminal::start(sandbox, &script)
}

#[track_caller]
fn assert_restored(terminal: &mut Terminal) {
    let screen = terminal.shows("exit 0, restored").parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor());
}

#[test]
fn pods_nodes_and_images_are_live() {
    let sandbox = with_web();
    let mut terminal = dashboard(&sandbox, "");
    terminal.shows("pods 3").shows("nodes 1").shows("images 0").shows("Running");
    sandbox.cairn("run extra --image=nginx").ok();
    terminal.shows("extra").press("/extra\r").shows("1 of 4");
    terminal.press("d").shows("Restart Count").press("\x1b").shows("RESTARTS");
    terminal.press("y").shows("kind: Pod").press("\x1b").shows("RESTARTS");
    sandbox.cairn("wait --for=condition=Ready pod/extra").ok();
    terminal.press("l").shows("This container is simulated").press("\x1b").shows("RESTARTS");
    sandbox.cairn("delete pod extra").ok();
    terminal.shows("Nothing passes the filter");

    terminal.press("\t").shows("sim://").press("\r").shows("NAMESPACE").shows("web-");
    terminal.press("\t").shows("No images.");
    sandbox.write("disk.raw", "bytes");
    sandbox.cairn("image create --file disk.raw base").ok();
    terminal.shows("base").shows("active").press("\r").shows("disk_format: raw").press("\x1b").shows("VISIBILITY");

    terminal.press(":deploy\r").shows("UP-TO-DATE").press("\r").shows("pods · deployment/web");
    terminal.press(":nonsense\r").shows("doesn't have a resource type");
    terminal.press(":ns kube-system\r:svc\r").shows("No services in kube-system").press("0").shows("NAMESPACE");
    terminal.resize(60, 10).press("?").shows("Any key closes this").press("x").loses("Any key");
    assert_restored(terminal.press("q"));
}

#[test]
fn a_lost_plane_shows_a_banner_and_comes_back_by_itself() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    sandbox.cairn("run before --image=nginx").ok();
    let mut terminal = dashboard(&sandbox, "dashboard");
    terminal.shows("before");
    sandbox.cairn("local down").ok();
    terminal.shows("reconnecting").shows("before");
    sandbox.up("");
    sandbox.cairn("run after --image=nginx").ok();
    terminal.shows("after").loses("reconnecting");
    assert_restored(terminal.press("\x03"));
}

#[test]
fn a_silent_cluster_blocks_no_key_and_a_signal_restores_the_terminal() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let sandbox = pointed_at(json!({"server": format!("https://{}", silent.local_addr().unwrap())}), json!(null));
    for signal in ["TERM", "HUP", "INT"] {
        let mut terminal = dashboard(&sandbox, "dashboard --request-timeout=0");
        terminal.shows("Loading").press("\t\t").shows("no cloud is configured");
        sandbox.bash(&format!("kill -{signal} $(cat pid)")).ok();
        assert_restored(&mut terminal);
    }
}

#[test]
fn bare_cairn_helps_where_it_has_nothing_to_show() {
    let sandbox = Sandbox::new();
    assert!(sandbox.cairn("").ok().contains("Usage: cairn"));
    sandbox.cairn("dashboard").misuse("needs a terminal");
    dashboard(&sandbox, "").shows(".kube/config").shows("clouds.yaml").shows("cairn local up").shows("exit 0");
}
