use std::collections::HashSet;
use std::io::{BufRead, BufReader, Lines};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Stdio};

use super::{eventually, inside, is_alive, leftovers, workplace};
use crate::support::terminal::Terminal;
use crate::support::{CAIRN, Sandbox};

const PLANE_PID: &str = "$(cairn local status --jq .pid)";

/// `local run` of a script in a process group of its own, with its input held open.
struct Underway {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Underway {
    fn start(sandbox: &Sandbox, script: &str) -> Self {
        let mut command = sandbox.command("env");
        if cfg!(target_os = "linux") {
            // The tests may themselves run under nohup, which `local run` would honour.
            command.arg("--default-signal=HUP");
        }
        command.args([CAIRN, "local", "run", "--", "bash", "-c", script]).process_group(0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    fn line(&mut self) -> String {
        self.lines.next().expect("it has ended").unwrap()
    }

    fn code(&mut self) -> Option<i32> {
        let _open = self.child.stdin.take();
        self.child.wait().unwrap().code()
    }
}

#[test]
fn the_command_has_our_streams_and_gives_the_exit_code() {
    let sandbox = workplace();
    let script = r#"echo in | cairn local run -- bash -c 'cat; cat "$0"; echo "$@"; echo err >&2; exit 7' <(echo fd) -o json --as x"#;
    let run = sandbox.bash(script);
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (Some(7), "in\nfd\n-o json --as x\n", "err\n"));
    assert_eq!(inside(&sandbox, "", "kill -KILL $$").code, Some(137));

    let missing = sandbox.cairn("local run -- no-such-program");
    assert!(missing.code == Some(127) && missing.stderr.contains("cannot run no-such-program"), "{missing:?}");
    assert_eq!(sandbox.cairn("local run -- ./team.yaml").code, Some(126));
    sandbox.cairn("local run").misuse("<COMMAND>");
    sandbox.cairn("local run --etcd http://127.0.0.1:1 -- true").misuse("leave out --etcd");
    for target in ["--context", "--os-cloud", "--kubeconfig"] {
        sandbox.cairn(&format!("local run {target} other -- touch ran")).misuse("no other target");
    }
    let unstarted = sandbox.cairn("local run --config absent.yaml -- touch ran");
    assert_eq!(unstarted.stderr.lines().count(), 1, "{unstarted:?}");
    unstarted.fails("absent.yaml");
    assert!(!sandbox.path("ran").exists() && !sandbox.path("cairn").exists());
    assert_eq!(leftovers(&sandbox), 0);
}

#[test]
fn nothing_inherited_leads_elsewhere_and_the_users_own_plane_is_untouched() {
    let mut sandbox = workplace();
    sandbox.up("--ephemeral");
    sandbox.bash("cairn project create mine; cairn context set own --os-cloud local; cairn context use own").ok();
    let mut cluttered = workplace();
    cluttered.env.clone_from(&sandbox.env);
    for name in ["OS_CLOUD", "OS_TOKEN", "HELM_KUBEAPISERVER", "CAIRN_CONTEXT", "KUBERNETES_SERVICE_HOST", "MINE"] {
        cluttered.set(name, "inherited");
    }
    let script = "env | grep =inherited; cairn project list -f value -c Name
        cairn project create theirs >/dev/null; cairn local clock advance 2h >/dev/null; cairn context use local 2>/dev/null
        cairn local logs | grep -c 'serving Keystone'";
    let run = inside(&cluttered, "", script);
    assert_eq!((&*run.stdout, &*run.stderr), ("MINE=inherited\nadmin\n1\n", ""));

    assert_eq!(sandbox.cairn("project list -f value -c Name --sort-column Name").ok(), "admin\nmine\n");
    assert_eq!(sandbox.cairn("local clock show --jq .offsetSeconds").ok(), "0\n");
    sandbox.bash("grep 'current: own' cairn/config/contexts.yaml").ok();
}

#[test]
fn a_protected_server_stays_protected_inside() {
    let sandbox = workplace();
    sandbox.cairn("local up --ephemeral").ok();
    sandbox.bash("sed 's/ local$/ prod/' cairn/state/run/kubeconfig >prod.yaml").ok();
    sandbox.bash("KUBECONFIG=prod.yaml cairn context protect prod --readonly; cairn context protect local").ok();
    inside(&sandbox, "", "cairn create namespace a; cairn --kubeconfig prod.yaml create namespace a")
        .fails("read-only");
}

#[test]
fn each_signal_is_passed_on_while_the_plane_still_serves() {
    let sandbox = workplace();
    for signal in ["HUP", "INT", "QUIT", "TERM", "USR1", "USR2"] {
        let script = format!(
            "trap 'cairn get nodes -o name; exit 42' {signal}; echo ready; while ((SECONDS < 60)); do read -rt 0.05; done"
        );
        let mut run = Underway::start(&sandbox, &script);
        run.line();
        sandbox.bash(&format!("kill -{signal} {}", run.child.id())).ok();
        assert_eq!((&*run.line(), run.code()), ("node/local", Some(42)), "{signal}");
    }
    if cfg!(target_os = "linux") {
        assert_eq!(sandbox.bash("nohup cairn local run -- bash -c 'kill -HUP $PPID $$; echo on'").ok(), "on\n");
    }
    assert_eq!(leftovers(&sandbox), 0);
}

#[test]
fn a_ctrl_c_reaches_the_command_once() {
    let sandbox = workplace();
    // The signals are passed on in turn, so a second SIGINT would have come before the SIGUSR1.
    let script = r#"trap 'echo interrupt $((++count)); cairn get nodes -o name; kill -USR1 $PPID' INT
        trap 'cairn get nodes >/dev/null; echo "in all $count."; exit' USR1
        read -r name; echo "hello $name"; while :; do read -rt 0.05; done"#;
    sandbox.write("script", script);
    let mut terminal = Terminal::start(&sandbox, "trap : INT; cairn local run -- bash script; echo over; read -r");
    terminal.press("you\n").shows("hello you").press("\x03").shows("node/local").shows("in all 1.").shows("over");
    assert_eq!(leftovers(&sandbox), 0);
}

#[test]
fn a_sigkill_leaves_no_plane_command_or_file() {
    let sandbox = workplace();
    for target in ["", "-"] {
        let script = format!("echo {PLANE_PID}; echo $$; (sleep 600 & echo $!; wait) & read -r");
        let mut run = Underway::start(&sandbox, &script);
        let pids = [run.line(), run.line(), run.line()];
        assert!(leftovers(&sandbox) == 1 && pids.iter().all(|pid| is_alive(&sandbox, pid)));
        let _open = run.child.stdin.take();
        sandbox.bash(&format!("kill -KILL -- {target}{}", run.child.id())).ok();
        assert_eq!(run.code(), None);
        eventually(|| pids.iter().all(|pid| !is_alive(&sandbox, pid)));
        assert_eq!(leftovers(&sandbox), 0);
    }
}

#[test]
fn a_plane_that_is_killed_or_restarted_inside_is_removed_too() {
    let sandbox = workplace();
    inside(&sandbox, "", &format!("kill -KILL {PLANE_PID}")).fails("the plane ended unexpectedly");
    let restarted = inside(&sandbox, "", &format!("cairn local down; cairn local up; echo {PLANE_PID}")).ok();
    eventually(|| !is_alive(&sandbox, restarted.trim()));
    assert_eq!(leftovers(&sandbox), 0);
}

#[test]
fn fifty_at_once_do_not_collide() {
    let sandbox = workplace();
    let script = "cairn create configmap only-one >/dev/null && echo $OS_AUTH_URL && read -r";
    let mut runs: Vec<_> = (0..50).map(|_| Underway::start(&sandbox, script)).collect();
    assert_eq!(runs.iter_mut().map(Underway::line).collect::<HashSet<_>>().len(), 50);
    assert_eq!(leftovers(&sandbox), 50);
    for run in &mut runs {
        std::io::Write::write_all(run.child.stdin.as_mut().unwrap(), b"\n").unwrap();
    }
    assert!(runs.iter_mut().all(|run| run.code() == Some(0)));
    assert_eq!(leftovers(&sandbox), 0);
}

#[test]
fn a_failure_keeps_the_log_the_requests_and_a_state_that_another_plane_restores() {
    let (sandbox, flags) = (workplace(), "--keep-on-failure out/kept");
    inside(&sandbox, flags, "true").ok();
    assert!(!sandbox.path("out").exists());
    for (name, folder) in [("first", "out/kept"), ("second", "out/kept/2")] {
        let script =
            format!("echo {name} >disk; cairn image create --file disk base; cairn create configmap {name}; exit 3");
        let run = inside(&sandbox, flags, &script);
        assert!(run.code == Some(3) && run.stderr.ends_with(&format!("{folder}.\n")), "{run:?}");
    }
    for (name, folder) in [("first", "out/kept"), ("second", "out/kept/2")] {
        let read = |file: &str| std::fs::read_to_string(sandbox.path(folder).join(file)).unwrap();
        assert!(read("plane.log").contains("serving Keystone"));
        let requests: Vec<serde_json::Value> = serde_json::from_str(&read("requests.json")).unwrap();
        assert!(requests.iter().any(|request| request["resource"] == "configmaps" && request["status"] == 201));
        let script = format!(
            "cairn local snapshot restore {folder}/state >/dev/null; cairn get configmap {name} -o name; cairn image save base"
        );
        assert_eq!(inside(&sandbox, "", &script).ok(), format!("configmap/{name}\n{name}\n"));
    }

    let script = "cairn local down; exit 4";
    let run = inside(&sandbox, flags, script);
    assert!(run.code == Some(4) && run.stderr.contains("out/kept/3 is incomplete"), "{run:?}");
    inside(&sandbox, "--keep-on-failure team.yaml/kept", "true").misuse("team.yaml is not a folder");
    assert_eq!(leftovers(&sandbox), 0);
}
