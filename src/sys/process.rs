//! Background processes and signals.

use std::future::Future;
use std::io;
use std::process::Command;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    Gently,
    Now,
}

#[cfg(unix)]
mod imp {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process};
    use tokio::signal::unix::{SignalKind, signal};

    use super::{Command, Future, Stop, io};

    pub(crate) fn detach(command: &mut Command) {
        command.process_group(0);
    }

    pub(crate) fn stop(pid: u32, how: Stop) -> io::Result<()> {
        let pid = i32::try_from(pid).ok().and_then(Pid::from_raw).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(kill_process(pid, if how == Stop::Now { Signal::KILL } else { Signal::TERM })?)
    }

    pub(crate) fn stop_requested() -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        let mut hangup = signal(SignalKind::hangup())?;
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
                _ = hangup.recv() => {}
            }
        })
    }
}

#[cfg(windows)]
mod imp {
    use std::os::windows::process::CommandExt;

    use super::{Command, Future, Stop, io};

    pub(crate) fn detach(command: &mut Command) {
        const DETACHED_PROCESS: u32 = 0x8;
        command.creation_flags(DETACHED_PROCESS);
    }

    // A process without a console cannot be asked, only ended.
    pub(crate) fn stop(pid: u32, _: Stop) -> io::Result<()> {
        Command::new("taskkill").args(["/F", "/PID", &pid.to_string()]).output().map(drop)
    }

    pub(crate) fn stop_requested() -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = tokio::signal::windows::ctrl_c()?;
        Ok(async move {
            interrupt.recv().await;
        })
    }
}

/// Keeps the terminal's Ctrl-C away from the process that `command` starts.
pub(crate) use imp::detach;
pub(crate) use imp::stop;
/// Takes over SIGINT, SIGTERM and SIGHUP for the rest of the process; the future ends at the first of them.
pub(crate) use imp::stop_requested;
