//! The dashboard in a real pseudo-terminal.

mod cloud;
mod cluster;
mod config;
mod containers;
mod faults;
mod safety;

use crate::support::Sandbox;
use crate::support::terminal::Terminal;

const ESC: &str = "\x1b";
const CTRL_D: &str = "\x04";
const CTRL_S: &str = "\x13";

/// Runs cairn, and then tells how it ended and whether the terminal's modes are as they were.
fn dashboard(sandbox: &Sandbox, arguments: &str) -> Terminal {
    let script = format!(
        "trap : INT; modes=$(stty -g); sh -c 'echo $$ >pid; exec cairn {arguments}'; code=$?
        [ $modes = $(stty -g) ] && echo \"exit $code, restored\"; read"
    );
    Terminal::start(sandbox, &script)
}

#[track_caller]
fn assert_restored(terminal: &mut Terminal, code: i32) {
    let screen = terminal.shows(&format!("exit {code}, restored")).parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

/// Makes a shell script a program on the sandbox's `PATH`.
fn install(sandbox: &mut Sandbox, name: &str, script: &str) {
    sandbox.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
    sandbox.bash(&format!("chmod +x bin/{name}")).ok();
    sandbox.set("PATH", format!("{}:{}", sandbox.path("bin").display(), sandbox.env["PATH"]));
}

fn apply(sandbox: &Sandbox, object: serde_json::Value) {
    sandbox.cairn_with_stdin("apply -f -", object.to_string()).ok();
}

#[test]
fn bare_cairn_helps_where_it_has_nothing_to_show() {
    let sandbox = Sandbox::new();
    assert!(sandbox.cairn("").ok().contains("Usage: cairn"));
    sandbox.cairn("dashboard").misuse("needs a terminal");
    dashboard(&sandbox, "").shows(".kube/config").shows("clouds.yaml").shows("cairn local up").shows("exit 0");
}
