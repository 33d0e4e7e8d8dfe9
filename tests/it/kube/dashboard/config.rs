//! `dashboard.yaml`, and `NO_COLOR`.

use super::{assert_restored, dashboard};
use crate::support::Sandbox;

const FILE: &str = "cairn/config/dashboard.yaml";

#[test]
fn the_file_sets_colours_keys_aliases_and_commands() {
    let sandbox = Sandbox::with_plane();
    sandbox.write(
        FILE,
        r##"format: 1
theme: light
colors: {accent: "#102030"}
mouse: false
keys: {describe: [f2]}
aliases: {mine: images /odd}
commands:
- {name: greet, key: ctrl-g, kinds: [images], run: 'echo "hello $KIND [$NAME]"', wait: true, readonly: true}
- {name: doom, key: alt-x, run: "printf fail%s ed; exit 3", confirm: true}
"##,
    );
    sandbox.cairn_args(&["image", "create", "odd $(touch made) name"]).ok();
    let mut terminal = dashboard(&sandbox, "dashboard mine");
    let screen = terminal.shows("/odd").shows("f2 describe").shows("ctrl-g greet").parser.screen();
    assert_eq!(screen.cell(0, 1).unwrap().fgcolor(), vt100::Color::Rgb(0x10, 0x20, 0x30));
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    terminal.press("\x07").shows("hello images [odd $(touch made) name]").shows("Press Enter").press("\r");
    assert!(!sandbox.path("made").exists());
    terminal
        .shows("VISIBILITY")
        .press("\x1bx")
        .shows("Run doom on")
        .press("y")
        .shows("failed\nPress Enter")
        .press("\r");
    terminal.shows("exit status: 3").press("\x1bOQ").shows("describe · image/odd");
    assert_restored(terminal.press("q"), 0);
}

#[test]
fn a_file_that_is_wrong_is_refused_by_name() {
    let sandbox = Sandbox::with_plane();
    for (text, complaint) in [
        ("format: 2\nnovelty: 1", "it needs a newer cairn"),
        ("theme: dark", "begin it with `format: 1`"),
        ("```yaml\nformat: 1\n```", "Markdown"),
        ("format:\u{a0}1", "no-break"),
        ("format: '1'", "whole"),
        ("format: 1\nthem: dark", "unknown field `them`"),
        ("format: 1\nkeys: {descibe: [i]}", "did you mean \"describe\"?"),
        ("format: 1\nkeys: {yaml: [super-y]}", "there is no key \"super-y\""),
        ("format: 1\ncolors: {bad: blood}", "\"blood\" is no color"),
    ] {
        sandbox.write(FILE, text);
        let mut terminal = dashboard(&sandbox, "");
        assert_restored(terminal.shows("dashboard.yaml").shows(complaint), 1);
    }
}

#[test]
fn without_colour_the_cursor_and_a_protection_still_show() {
    let mut sandbox = Sandbox::with_plane();
    sandbox.cairn("context protect local").ok();
    sandbox.set("NO_COLOR", "1");
    let mut terminal = dashboard(&sandbox, "dashboard namespaces");
    let screen = terminal.shows("kube-system").shows("? help").parser.screen();
    let mut cells = (0..30).flat_map(|row| (0..120).filter_map(move |column| screen.cell(row, column)));
    assert!(cells.all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
    assert_eq!([0, 4, 5].map(|row| screen.cell(row, 3).unwrap().inverse()), [true, true, false]);
}
