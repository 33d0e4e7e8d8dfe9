//! A private home for one test: no file, variable, keyring or plane of the real user is in reach.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::Run;

pub const CAIRN: &str = env!("CARGO_BIN_EXE_cairn");

pub struct Sandbox {
    root: TempDir,
    pub env: BTreeMap<String, String>,
}

impl Sandbox {
    pub fn new() -> Self {
        let mut sandbox = Self { root: tempfile::tempdir().unwrap(), env: BTreeMap::new() };
        let ours = Path::new(CAIRN).parent().unwrap().display();
        sandbox.set("PATH", format!("{ours}:{}", std::env::var("PATH").unwrap()));
        sandbox.set("HOME", sandbox.path("").display());
        sandbox.set("CAIRN_HOME", sandbox.path("cairn").display());
        // Left unset, the keyring would look for the user's own bus in its usual place.
        sandbox.set("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", sandbox.path("no-bus").display()));
        sandbox
    }

    /// With an ephemeral plane, and the variables of `local env`.
    pub fn with_plane() -> Self {
        let mut sandbox = Self::new();
        sandbox.up("--ephemeral");
        sandbox
    }

    /// Runs `local up FLAGS` and takes on the variables of `local env`.
    pub fn up(&mut self, flags: &str) {
        self.cairn(&format!("local up {flags}")).ok();
        self.use_plane();
    }

    /// Takes on the variables of `local env`.
    pub fn use_plane(&mut self) {
        for (name, value) in self.cairn("local env -o json").json().as_object().unwrap() {
            match value.as_str() {
                Some(value) => self.set(name, value),
                None => self.unset(name),
            }
        }
    }

    /// Ends the plane as a crash would.
    pub fn kill_plane(&self) {
        self.bash(&format!("kill -KILL {}", self.cairn("local status -o json").json()["pid"])).ok();
        // The log ends when the plane's lock is free.
        self.cairn("local logs --follow").ok();
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.env.insert(name.to_owned(), value.to_string());
    }

    pub fn unset(&mut self, name: &str) {
        self.env.remove(name);
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// A command that runs in the sandbox's folder with its variables alone.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.env).current_dir(self.root.path());
        command
    }

    /// Runs cairn with `line` split at white space.
    pub fn cairn(&self, line: &str) -> Run {
        self.tool(CAIRN, line)
    }

    pub fn cairn_args(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(CAIRN).args(arguments))
    }

    pub fn cairn_with_stdin(&self, line: &str, stdin: impl AsRef<[u8]>) -> Run {
        Run::with_stdin(self.command(CAIRN).args(line.split_whitespace()), stdin.as_ref())
    }

    /// Runs a program from `PATH`, such as a stock client, with `line` split at white space.
    pub fn tool(&self, program: &str, line: &str) -> Run {
        Run::of(self.command(program).args(line.split_whitespace()))
    }

    /// Runs a bash script that stops at its first failure, with `cairn` on its `PATH`.
    pub fn bash(&self, script: &str) -> Run {
        Run::of(self.command("bash").args(["-euo", "pipefail", "-c", script]))
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if self.path("cairn/state/run").exists() {
            if std::thread::panicking() {
                let log = std::fs::read_to_string(self.path("cairn/state/run/plane.log")).unwrap_or_default();
                eprintln!("the plane's log:\n{log}");
            }
            self.cairn("local down");
        }
    }
}
