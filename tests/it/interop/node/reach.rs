//! The commands that reach into a container, for kubectl as for cairn.

use serde_json::{Value, json};

use super::Node;
use super::harness::{CLIENTS, IDLE, IMAGE, is_ready};
use crate::image::until;
use crate::support::Run;
use crate::support::terminal::Terminal;

pub(super) fn exec_runs_commands_with_and_without_a_terminal(node: &Node) {
    node.run("idle", node.spec(IDLE, json!({"workingDir": "/tmp"})));
    let input = "0123456789abcdef".repeat(1 << 16);
    for client in CLIENTS {
        let run = node.shell(client, "idle", "echo $(hostname) $PWD; echo oops >&2; exit 7");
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

pub(super) fn debug_adds_a_container_to_a_running_pod(node: &Node) {
    node.run("app", node.spec(IDLE, json!({})));
    for client in CLIENTS {
        let line = format!("{client} debug app -it -c {client} --target main --profile baseline --image {IMAGE} -- sh");
        Terminal::start(node, &format!("{line}; echo ended with $?"))
            .press("echo $((6 * 7)) in $(hostname) beside $(xargs -0 </proc/1/cmdline)\r")
            .shows(&format!("42 in app beside sh -c {IDLE}"))
            .press("exit\r")
            .shows("ended with 0");
    }
    let has_ended = |status: &Value| status["state"]["terminated"].is_object();
    let pod =
        node.until("app", |pod| (0..2).all(|index| has_ended(&pod["status"]["ephemeralContainerStatuses"][index])));
    assert!(is_ready(&pod), "{pod}");
}

pub(super) fn top_shows_what_a_container_uses(node: &Node) {
    // It holds 30 MiB, and computes without end.
    let script = "dd if=/dev/zero bs=30M count=1 | { head -c1 >/dev/null; echo up; while :; do :; done; }";
    node.run_until_up("busy", node.spec(script, json!({})));
    for client in CLIENTS {
        let row = node.tool(client, "top pod busy --no-headers").ok();
        let figure = |column, unit| row.split_whitespace().nth(column)?.strip_suffix(unit)?.parse::<u32>().ok();
        assert!(figure(1, "m").is_some() && matches!(figure(2, "Mi"), Some(30..60)), "{client}: {row}");
    }
    until("it is seen to compute", || !node.cairn("top pod busy").ok().contains(" 0m "));
}
