//! The token cache against GNOME Keyring, on a session bus of the test's own.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::support::Sandbox;

/// A bus that starts no service by itself.
const BUS: &str = r#"<busconfig><type>session</type><listen>unix:path=SOCKET</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"#;

struct Daemon(Child);

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn start(sandbox: &Sandbox, program: &str, line: &str) -> Daemon {
    let mut command = sandbox.command(program);
    let child =
        command.args(line.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    Daemon(child.unwrap_or_else(|cause| panic!("cannot start {program}: {cause}; run tests/interop/run")))
}

fn start_bus(sandbox: &mut Sandbox) -> Daemon {
    sandbox.write("bus.conf", BUS.replace("SOCKET", sandbox.path("bus").to_str().unwrap()));
    let mut bus = start(sandbox, "dbus-daemon", "--config-file=bus.conf --nofork --print-address");
    let address = BufReader::new(bus.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    sandbox.set("DBUS_SESSION_BUS_ADDRESS", address);
    sandbox.set("XDG_RUNTIME_DIR", sandbox.path("").display());
    bus
}

fn start_keyring(sandbox: &Sandbox) -> Daemon {
    let mut keyring = start(sandbox, "gnome-keyring-daemon", "--foreground --components=secrets --unlock");
    keyring.0.stdin.take().unwrap().write_all(b"test").unwrap();
    sandbox.bash("for _ in {1..200}; do echo x | timeout 5 secret-tool store --label ready is ready && exit; sleep 0.05; done; false").ok();
    keyring
}

fn token(sandbox: &Sandbox) -> String {
    sandbox.cairn("kube-credential").json()["status"]["token"].as_str().unwrap().to_owned()
}

fn in_keyring(sandbox: &Sandbox) -> String {
    sandbox.tool("secret-tool", "search --all service cairn").stdout
}

fn in_files(sandbox: &Sandbox) -> String {
    sandbox.bash(r#"cat "$CAIRN_HOME"/state/tokens/*/*"#).ok()
}

#[test]
#[ignore = "needs the labs"]
fn the_token_goes_to_the_keyring_under_its_home_and_leaves_at_logout() {
    let mut sandbox = Sandbox::new();
    sandbox.use_openstack_lab("demo");
    let _bus = start_bus(&mut sandbox);
    let _keyring = start_keyring(&sandbox);
    let tokens = ["one", "two"].map(|home| {
        sandbox.set("CAIRN_HOME", sandbox.path(home).display());
        assert!(!sandbox.cairn("login").stderr.contains("kept in files"));
        let kept = token(&sandbox);
        assert!(token(&sandbox) == kept && !in_files(&sandbox).contains(&kept));
        kept
    });
    assert_eq!(tokens.each_ref().map(|token| in_keyring(&sandbox).contains(token)), [true, true]);
    sandbox.cairn("logout").ok();
    assert_eq!(tokens.each_ref().map(|token| in_keyring(&sandbox).contains(token)), [true, false]);
    sandbox.cairn_with_stdin("login --token-stdin", &tokens[1]).fails("does not accept the token");
}

#[test]
#[ignore = "needs the labs"]
fn a_missing_locked_or_frozen_keyring_gives_way_to_a_file() {
    const LOCK: &str = "dbus-send --session --print-reply --dest=org.freedesktop.secrets /org/freedesktop/secrets \
                        org.freedesktop.Secret.Service.Lock array:objpath:/org/freedesktop/secrets/collection/login";
    for trouble in ["missing", "locked", "frozen"] {
        let mut sandbox = Sandbox::new();
        sandbox.use_openstack_lab("demo");
        let _bus = start_bus(&mut sandbox);
        let keyring = (trouble != "missing").then(|| start_keyring(&sandbox));
        if let Some(Daemon(keyring)) = &keyring {
            sandbox.cairn("login").ok();
            sandbox
                .bash(&if trouble == "locked" { LOCK.to_owned() } else { format!("kill -STOP {}", keyring.id()) })
                .ok();
        }
        let said = [0, 1].map(|_| {
            let run = sandbox.cairn("project list");
            let said = run.stderr.contains("kept in files only you can read");
            run.ok();
            said
        });
        assert_eq!(said, [true, false], "{trouble}");
        assert!(in_files(&sandbox).contains(&token(&sandbox)), "{trouble}");
    }
}
