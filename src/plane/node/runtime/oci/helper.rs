//! This program, run again for the steps that a process with threads may not take or that must outlive the plane.

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use rustix::thread::UnshareFlags;
use serde::{Deserialize, Serialize};

use super::{launch, namespaces, warden};

const WORD: &str = "__oci";

#[derive(Serialize, Deserialize)]
pub(super) enum Task {
    MakeNamespaces(namespaces::Wanted),
    /// Be process 1 of a pod, confined to this empty folder.
    Init(PathBuf),
    Launch(launch::Launch),
    Watch(PathBuf),
}

impl Task {
    pub(super) fn command(&self) -> io::Result<Command> {
        // This path holds even after an upgrade has replaced the file.
        let mut command = Command::new("/proc/self/exe");
        // Ctrl-C is for the plane, which then ends things in order.
        command.arg0("cairn").args([WORD, &serde_json::to_string(self)?]).process_group(0);
        command.env_clear().envs(std::env::var_os("PATH").map(|folders| ("PATH", folders)));
        Ok(command)
    }

    fn run(self) -> io::Result<()> {
        match self {
            Self::MakeNamespaces(wanted) => wanted.make(),
            Self::Init(empty) => namespaces::be_init(&empty),
            Self::Launch(launch) => launch.run(),
            Self::Watch(folder) => warden::watch(&folder),
        }
    }
}

/// Does the task that the program's arguments name, if they name one.
pub(crate) fn run_helper(words: &[OsString]) -> Option<ExitCode> {
    let [_, word, task] = words else { return None };
    (word == WORD).then(|| {
        match serde_json::from_slice(task.as_encoded_bytes()).map_err(io::Error::from).and_then(Task::run) {
            Ok(()) => ExitCode::SUCCESS,
            Err(cause) => {
                eprintln!("{cause}");
                ExitCode::FAILURE
            }
        }
    })
}

pub(super) fn unshare(namespaces: UnshareFlags) -> io::Result<()> {
    #[expect(deprecated, reason = "it is unsound only for the table of open files, which is no namespace")]
    Ok(rustix::thread::unshare(namespaces)?)
}

pub(super) trait Doing<T> {
    /// "cannot `action`: cause".
    fn doing(self, action: &str) -> io::Result<T>;
}

impl<T, E: Into<io::Error>> Doing<T> for Result<T, E> {
    fn doing(self, action: &str) -> io::Result<T> {
        self.map_err(|cause| io::Error::other(format!("cannot {action}: {}", crate::error::plain(&cause.into()))))
    }
}

/// The path by which other processes reach a file that this one holds open.
pub(super) fn shared_path(file: &impl std::os::fd::AsRawFd) -> PathBuf {
    format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd()).into()
}
