//! The calls to runc: one to start a container, one for each exec, and one to clear up.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio::process::Command;

use super::helper::{Task, shared_path};
use super::launch::{Files, Launch};
use super::namespaces::{Kind, Namespaces};
use super::process::Process;
use super::streams::Streams;
use super::warden::Lifeline;
use crate::error::{Error, Result, plain};
use crate::sys::process::on_path;

const CONSOLE: &str = "console";
const PID: &str = "pid";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Runc {
    program: PathBuf,
    /// Where it keeps the state of our containers, apart from anyone else's.
    pub(super) root: PathBuf,
    pub(super) has_cgroups: bool,
}

/// What it takes to start a process in a pod. While it lives, so do the files that a launch names.
#[derive(Clone)]
pub(super) struct Entrance {
    pub(super) runc: Runc,
    pub(super) namespaces: Arc<Namespaces>,
    pub(super) lifeline: Lifeline,
}

#[derive(Clone, Copy)]
pub(super) struct Wiring {
    pub(super) stdin: bool,
    pub(super) tty: bool,
}

impl Runc {
    /// Also returns its version.
    pub(super) fn find(given: Option<&Path>, root: PathBuf, has_cgroups: bool) -> Result<(Self, String)> {
        let missing = |message| Error::config(message).hint("install runc 1.1 or later, or name it with --runc");
        let program = given.map(Path::to_owned).or_else(|| on_path("runc"));
        let program = program.ok_or_else(|| missing("the oci runtime needs runc, which is not on PATH".into()))?;
        let answer = std::process::Command::new(&program).arg("--version").output();
        let answer = answer.map_err(|cause| missing(format!("cannot run {}: {}", program.display(), plain(&cause))))?;
        let said = String::from_utf8_lossy(&answer.stdout);
        let version = said.lines().next().and_then(|line| line.strip_prefix("runc version "));
        let version = version.ok_or_else(|| missing(format!("{} is not a working runc", program.display())))?;
        Ok((Self { program, root, has_cgroups }, version.to_owned()))
    }

    fn arguments(&self, rest: &[&str]) -> Vec<String> {
        // Its log would otherwise go to stderr, which is the container's. A fatal error still does.
        let (root, rootless) = (self.root.to_string_lossy(), if self.has_cgroups { "false" } else { "true" });
        ["--root", &root, "--log", "/dev/null", "--rootless", rootless]
            .iter()
            .chain(rest)
            .map(|&it| it.into())
            .collect()
    }

    /// Kills what is left of a container, and removes its cgroups.
    pub(super) async fn delete(&self, id: &str) -> io::Result<()> {
        let mut command = Command::new(&self.program);
        let answer = command.args(self.arguments(&["delete", "--force", id])).process_group(0).output().await?;
        match answer.status.success() {
            true => Ok(()),
            false => Err(io::Error::other(String::from_utf8_lossy(&answer.stderr).trim())),
        }
    }
}

impl Entrance {
    pub(super) async fn run(
        &self,
        id: &str,
        bundle: &Path,
        files: Files,
        wiring: Wiring,
    ) -> io::Result<(Process, Streams)> {
        self.start(&["run"], id, bundle, Some(files), wiring).await
    }

    /// `folder` holds the process's description.
    pub(super) async fn exec(&self, id: &str, folder: &Path, wiring: Wiring) -> io::Result<(Process, Streams)> {
        self.start(
            &["exec", "--process", &folder.join(super::exec::DESCRIPTION).to_string_lossy()],
            id,
            folder,
            None,
            wiring,
        )
        .await
    }

    /// runc ends as soon as the process runs, and leaves it to the plane.
    async fn start(
        &self,
        verb: &[&str],
        id: &str,
        folder: &Path,
        files: Option<Files>,
        wiring: Wiring,
    ) -> io::Result<(Process, Streams)> {
        // A socket's path is limited to about a hundred bytes, so both sides name it in a short way.
        let open_folder = File::open(folder)?;
        let console = wiring.tty.then(|| UnixListener::bind(shared_path(&open_folder).join(CONSOLE))).transpose()?;
        let console_flag: &[&str] = if wiring.tty { &["--console-socket", CONSOLE] } else { &[] };
        let launch = Launch {
            lifeline: shared_path(&*self.lifeline),
            namespaces: self.namespaces.paths(),
            files,
            rootless: self.namespaces.path(Kind::User).is_some(),
            runc: self.runc.program.clone(),
            arguments: self.runc.arguments(&[verb, &["--detach", "--pid-file", PID], console_flag, &[id]].concat()),
        };
        let mut command = Command::from(Task::Launch(launch).command()?);
        let ((stdout, their_stdout), (mut stderr, their_stderr)) = (io::pipe()?, io::pipe()?);
        let (their_stdin, stdin) = (wiring.stdin && !wiring.tty).then(io::pipe).transpose()?.unzip();
        command.stdin(their_stdin.map_or_else(Stdio::null, Stdio::from)).stdout(their_stdout).stderr(their_stderr);
        let mut runc = command.current_dir(folder).spawn()?;
        drop(command);

        let status = runc.wait().await?;
        if !status.success() {
            rustix::io::ioctl_fionbio(&stderr, true)?;
            let mut said = Vec::new();
            let _ = stderr.read_to_end(&mut said);
            return Err(io::Error::other(match String::from_utf8_lossy(&said).trim() {
                "" => format!("runc ended with {status}"),
                said => said.to_owned(),
            }));
        }
        let process = Process::adopt(&std::fs::read_to_string(folder.join(PID))?)?;
        let streams = match console {
            Some(socket) => Streams::of_terminal(&process, &socket),
            None => Streams::of_pipes(&process, stdin.map(OwnedFd::from), stdout.into(), stderr.into()),
        };
        let streams = streams.inspect_err(|_| process.kill_with_children())?;
        Ok((process, streams))
    }
}
