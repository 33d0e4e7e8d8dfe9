//! `local up`, `down`, `status`, `env`, `logs`, `serve` and `clock`.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{CAIRN, Sandbox};

fn status(sandbox: &Sandbox) -> Value {
    sandbox.cairn("local status -o json").json()
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn projects(sandbox: &Sandbox) -> String {
    sandbox.cairn("project list -f value -c Name --sort-column Name").ok()
}

#[test]
fn state_clock_and_ports_survive_a_restart() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    sandbox.cairn("project create kept").ok();
    sandbox.cairn("local clock advance 2h").ok();
    let before = status(&sandbox);
    assert!(sandbox.cairn("local up").stderr.contains("already up"));
    assert_eq!(status(&sandbox)["pid"], before["pid"]);

    sandbox.cairn("local down").ok();
    sandbox.cairn("local status").fails("not running; start it with `cairn local up`");
    sandbox.cairn("local down").ok();
    sandbox.cairn("login").fails("the local plane is not running");
    sandbox.cairn("local up").ok();
    let after = status(&sandbox);
    assert_eq!((&after["endpoints"], &after["clock"]["offsetSeconds"]), (&before["endpoints"], &7200.into()));
    assert_eq!(projects(&sandbox), "admin\nkept\n");
}

#[test]
fn a_taken_port_is_given_up_and_the_catalog_follows() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let before = status(&sandbox)["endpoints"].take();
    sandbox.cairn("image list").ok();
    sandbox.cairn("local down").ok();
    // If another test has taken it meanwhile, that serves as well.
    let _squatter = TcpListener::bind(before["image"].as_str().unwrap().trim_start_matches("http://"));
    assert!(sandbox.cairn("local up").stderr.contains("one of its ports was taken"));
    assert_ne!(status(&sandbox)["endpoints"]["image"], before["image"]);
    sandbox.cairn("image list --request-timeout 5").ok();
}

#[test]
fn an_ephemeral_plane_neither_sees_nor_leaves_anything() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    sandbox.cairn("project create kept").ok();
    sandbox.cairn("local down").ok();

    let tokens = |sandbox: &Sandbox| files_under(&sandbox.path("cairn/state/tokens")).len();
    let kept_tokens = tokens(&sandbox);
    sandbox.up("--ephemeral");
    sandbox.cairn("project create passing").ok();
    assert_eq!(projects(&sandbox), "admin\npassing\n");
    assert!(sandbox.cairn("local up").stderr.contains("started with other flags"));
    sandbox.cairn("local down").ok();
    assert_eq!(tokens(&sandbox), kept_tokens);
    let left = files_under(&sandbox.path("cairn/state/run"));
    assert!(left.iter().all(|path| path.extension().is_some_and(|ending| ending == "lock")), "{left:?}");

    sandbox.up("");
    assert_eq!(projects(&sandbox), "admin\nkept\n");
}

#[test]
fn a_killed_plane_is_seen_as_down_and_comes_back_whole() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    sandbox.cairn("project create kept").ok();
    sandbox.bash(&format!("kill -KILL {}", status(&sandbox)["pid"])).ok();
    // The log ends when the plane's lock is free.
    assert!(sandbox.cairn("local logs --follow").ok().contains("serving Keystone at"));
    sandbox.cairn("local status").fails("not running");
    sandbox.up("");
    assert_eq!(projects(&sandbox), "admin\nkept\n");
}

#[test]
fn many_ups_at_once_start_one_plane() {
    let sandbox = Sandbox::new();
    let runs = std::thread::scope(|scope| {
        [(); 6].map(|()| scope.spawn(|| sandbox.cairn("local up"))).map(|run| run.join().unwrap())
    });
    assert!(runs.iter().all(|run| run.code == Some(0)), "{runs:#?}");
    assert_eq!(runs.iter().filter(|run| !run.stderr.contains("already")).count(), 1);
}

#[test]
fn nothing_is_readable_by_others_and_no_log_holds_the_password() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let login = sandbox.cairn("login --debug");
    let password = &sandbox.env["OS_PASSWORD"];
    assert!(
        password.len() >= 32
            && !login.stderr.contains(password)
            && !sandbox.cairn("local logs").ok().contains(password)
    );
    let files = files_under(&sandbox.path("cairn"));
    assert!(files.iter().any(|path| path.ends_with("admin-password")));
    for path in files {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn a_damaged_state_file_is_named_and_left_alone() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("cairn/state/plane/state.redb", "not a database ".repeat(400));
    sandbox.cairn("local up").fails(path.to_str().unwrap());
    assert_eq!(std::fs::read_to_string(path).unwrap(), "not a database ".repeat(400));
    sandbox.cairn("local status").fails("not running");
}

#[test]
fn env_clears_what_would_reach_a_real_cloud() {
    let mut sandbox = Sandbox::new();
    sandbox.set("CAIRN_HOME", sandbox.path("it's $HOME").display());
    sandbox.cairn("local env").fails("not running");
    for (name, value) in [
        ("OS_CLOUD", "prod"),
        ("OS_TOKEN", "t"),
        ("OS_EMPTY", ""),
        ("HELM_KUBETOKEN", "t"),
        ("no_proxy", "corp"),
        ("SHELL", "/bin/fish"),
    ] {
        sandbox.set(name, value);
    }
    let script = r#"
        cairn local up --ephemeral; trap 'cairn local down' EXIT
        eval "$(cairn local env)"
        test -f "$KUBECONFIG"; echo "${!OS_@}" "${!HELM_@}" $NO_PROXY $no_proxy
        eval "$(cairn local env --unset)"
        echo "${!OS_@}" ${KUBECONFIG-gone}"#;
    let names =
        "OS_AUTH_URL OS_PASSWORD OS_PROJECT_DOMAIN_NAME OS_PROJECT_NAME OS_REGION_NAME OS_USERNAME OS_USER_DOMAIN_NAME";
    assert_eq!(sandbox.bash(script).ok(), format!("{names} corp,127.0.0.1,localhost corp,127.0.0.1,localhost\ngone\n"));
}

#[test]
fn serve_stays_in_the_foreground_until_a_signal() {
    let sandbox = Sandbox::new();
    let mut child =
        sandbox.command(CAIRN).args(["local", "serve", "--ephemeral"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(log.next().unwrap().unwrap().contains("serving"));
    assert_eq!(status(&sandbox)["pid"], child.id());
    assert!(sandbox.cairn("local status").ok().contains("simulated"));
    sandbox.cairn("local serve").fails("already running");

    sandbox.bash(&format!("kill -INT {}", child.id())).ok();
    assert!(child.wait().unwrap().success());
    assert!(!sandbox.path("cairn/state/run/ephemeral").exists());
}

#[test]
fn the_clock_only_goes_forward_and_failures_are_json_on_request() {
    let sandbox = Sandbox::with_plane();
    sandbox.cairn("local clock advance -- -1h").misuse("not a duration");
    assert_eq!(sandbox.cairn("local clock advance 1h30m -o json").json()["offsetSeconds"], 5400);
    sandbox.cairn("local down").ok();
    let error: Value = serde_json::from_str(&sandbox.cairn("local clock show -o json").fails("{")).unwrap();
    assert_eq!(error["reason"], "NotRunning");
}

#[test]
fn a_failed_env_fails_the_eval_and_leaves_no_real_target() {
    let script =
        r#"export OS_CLOUD=prod KUBECONFIG=prod.yaml; eval "$(cairn local env)" || echo "$OS_CLOUD ${KUBECONFIG##*/}""#;
    assert_eq!(Sandbox::new().bash(script).ok(), "the-local-plane-was-down kubeconfig\n");
}

#[test]
fn the_plane_holds_nothing_of_its_caller() {
    let sandbox = Sandbox::new();
    // The substitution ends only when nobody has its pipe open.
    sandbox
        .bash(r#"timeout 60 bash -c 'said=$(CAIRN_HOME=cairn OS_PASSWORD=hunter2 cairn local up --ephemeral 3>&1)'"#)
        .ok();
    let variables = std::fs::read(format!("/proc/{}/environ", status(&sandbox)["pid"])).unwrap_or_default();
    assert!(!String::from_utf8_lossy(&variables).contains("hunter2"));
}

#[test]
fn a_frozen_plane_does_not_outlast_a_time_out() {
    let sandbox = Sandbox::with_plane();
    let signal = |name: &str, pid: &Value| sandbox.bash(&format!("kill -{name} {pid}")).ok();
    let pid = status(&sandbox)["pid"].take();
    signal("STOP", &pid);
    let runs = ["local status --request-timeout 50ms", "wait --for=condition=Ready pod/a --timeout 1ms"]
        .map(|line| sandbox.cairn(line));
    signal("CONT", &pid);
    let [status, wait] = runs;
    status.fails("silent for 50ms");
    wait.fails("timed out waiting for the server");
}

#[test]
fn json_output_can_be_asked_for_anywhere() {
    let sandbox = Sandbox::new();
    sandbox.cairn("local up --ephemeral -o json").ok();
    assert_eq!(sandbox.cairn("-o json get namespace default").json()["kind"], "Namespace");
    sandbox.cairn("context use nothing -ojson").fails(r#""reason":"Config""#);
    sandbox.cairn("local down -o wide").misuse("unexpected argument");
}
