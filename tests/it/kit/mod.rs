//! The test kit's planes: `local run`, the handshake, fixtures, `--as` and simulated nodes.

mod actors;
mod fixtures;
mod handshake;
mod nodes;
mod run;

use std::time::{Duration, Instant};

use crate::support::{Run, Sandbox};

const TEAM: &str = "
apiVersion: v1
kind: ConfigMap
metadata: {name: prices, namespace: shop}
data: {tea: '3'}
---
apiVersion: identity/v3
kind: Project
metadata: {name: shop}
---
apiVersion: identity/v3
kind: User
metadata: {name: alice}
---
apiVersion: identity/v3
kind: RoleAssignment
spec: {role: reader, user: alice, project: shop}
";

/// With `team.yaml`, and a temporary folder of its own in which private planes live.
fn workplace() -> Sandbox {
    let mut sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("tmp")).unwrap();
    sandbox.set("TMPDIR", sandbox.path("tmp").display());
    sandbox.write("team.yaml", TEAM);
    sandbox
}

/// Runs a bash script under `local run FLAGS`.
fn inside(sandbox: &Sandbox, flags: &str, script: &str) -> Run {
    let words = ["local", "run"].into_iter().chain(flags.split_whitespace());
    sandbox.cairn_args(&words.chain(["--", "bash", "-euo", "pipefail", "-c", script]).collect::<Vec<_>>())
}

fn leftovers(sandbox: &Sandbox) -> usize {
    std::fs::read_dir(sandbox.path("tmp")).unwrap().count()
}

/// An orphan that nobody reaps counts as ended.
fn is_alive(sandbox: &Sandbox, pid: &str) -> bool {
    let state = sandbox.tool("ps", &format!("-o stat= -p {pid}")).stdout;
    !state.trim().is_empty() && !state.trim().starts_with('Z')
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it did not come about");
        std::thread::sleep(Duration::from_millis(10));
    }
}
