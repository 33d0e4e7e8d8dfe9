//! What keeps a user from a change or a disclosure that they did not mean.

use serde_json::json;

use super::{CTRL_D, apply, dashboard};
use crate::kube::with_web;
use crate::support::Sandbox;

fn config_map(sandbox: &Sandbox) {
    apply(sandbox, json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}));
}

#[test]
fn readonly_removes_every_change() {
    let sandbox = with_web();
    let mut terminal = dashboard(&sandbox, "dashboard deployments --readonly");
    terminal.shows("READ-ONLY").shows("3/3");
    for key in ["s", "r", "e", CTRL_D] {
        terminal.press(key).shows("This dashboard is read-only").press("j").loses("is read-only");
    }
    let help = terminal.press("?").shows("show as YAML").shows("scroll right").parser.screen().contents();
    assert!(["scale", "restart", "delete", "$EDITOR"].iter().all(|word| !help.contains(word)), "{help}");
    terminal.press("x:images\ru").shows("This dashboard is read-only");
}

#[test]
fn a_protected_context_is_red_and_each_change_needs_its_name() {
    let sandbox = with_web();
    let mut terminal = dashboard(&sandbox, "dashboard deployments");
    terminal.shows("3/3");
    sandbox.cairn("context protect local").ok();
    let corner = terminal.shows("PROTECTED").parser.screen().cell(0, 0).unwrap().bgcolor();
    assert_eq!(corner, vt100::Color::Idx(160));
    terminal.press("s2\r").shows("Type local to go on").press("y\r").shows("That is not its name");
    terminal.press("\x15local\r").shows("2/2");
    terminal.press("s1\r").shows("Type local to go on").press("\x03").loses("Type local");

    sandbox.cairn("context protect local --readonly").ok();
    terminal.shows("READ-ONLY").press("s").shows("Context local is read-only");
    assert_eq!(sandbox.cairn("get deployment web -o jsonpath={.spec.replicas}").ok(), "2");
}

#[test]
fn an_answer_is_about_the_object_that_was_shown_and_a_paste_is_no_answer() {
    let sandbox = Sandbox::with_plane();
    config_map(&sandbox);
    let mut terminal = dashboard(&sandbox, "dashboard configmaps");
    terminal.shows(" a ").press(CTRL_D).shows("Delete configmap/a?").press("\x1b[200~y\x1b[201~");
    sandbox.cairn("delete configmap a").ok();
    config_map(&sandbox);
    terminal.press("y").shows("another object has taken its name");
    sandbox.cairn("get configmap a").ok();
}

#[test]
fn a_secret_is_masked_until_it_is_asked_for() {
    let sandbox = Sandbox::with_plane();
    let (metadata, data) = (json!({"name": "key"}), json!({"word": "swordfish"}));
    apply(&sandbox, json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": data}));
    let mut terminal = dashboard(&sandbox, "dashboard secrets");
    terminal.shows("Opaque").press("d").shows("describe ·").shows("9 bytes").press("y").shows("word: 9 bytes");
    let sent = String::from_utf8_lossy(&terminal.received).into_owned();
    assert!(!sent.contains("swordfish") && !sent.contains("c3dvcmRmaXNo"));
    terminal.press("x").shows("word: swordfish").press("x").shows("word: 9 bytes");
}
