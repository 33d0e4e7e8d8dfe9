//! A process that runc or a helper has left to the plane, which is their subreaper.

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;

use rustix::process::{Pid, PidfdFlags, Signal, WaitId, WaitIdOptions};
use tokio::net::unix::pipe;
use tokio::sync::watch;

/// What containerd reports when it cannot tell.
const UNKNOWN_EXIT: i32 = 255;

#[derive(Clone)]
pub(super) struct Process {
    pub(super) id: Pid,
    /// Unlike the id, it never comes to mean another process. Like a pipe, it turns readable at the end.
    handle: Arc<pipe::Receiver>,
    code: watch::Receiver<Option<i32>>,
}

impl Process {
    pub(super) fn adopt(id: &str) -> io::Result<Self> {
        let id =
            id.trim().parse().ok().filter(|id| *id > 0).and_then(Pid::from_raw).ok_or(io::ErrorKind::InvalidData)?;
        let handle = rustix::process::pidfd_open(id, PidfdFlags::empty())?;
        let handle = Arc::new(pipe::Receiver::from_owned_fd_unchecked(handle)?);
        let ((ended, code), reaped) = (watch::channel(None), handle.clone());
        tokio::spawn(async move { ended.send_replace(Some(reap(&reaped).await.unwrap_or(UNKNOWN_EXIT))) });
        Ok(Self { id, handle, code })
    }

    pub(super) fn signal(&self, signal: Signal) {
        // It fails only for a process that has ended.
        let _ = rustix::process::pidfd_send_signal(&*self.handle, signal);
    }

    /// runc makes each process the leader of a group, which its children stay in.
    pub(super) fn kill_with_children(&self) {
        if self.code.borrow().is_none() {
            let _ = rustix::process::kill_process_group(self.id, Signal::KILL);
        }
    }

    /// To be called as soon as it has ended. Those of the group that have become the plane's children are reaped.
    pub(super) async fn end_group(&self) {
        let group = self.id;
        if rustix::process::kill_process_group(group, Signal::KILL).is_ok() {
            let reap_all =
                move || while rustix::process::waitid(WaitId::Pgid(Some(group)), WaitIdOptions::EXITED).is_ok() {};
            let _ = tokio::task::spawn_blocking(reap_all).await;
        }
    }

    /// The exit code, as a shell gives it.
    pub(super) async fn ended(&self) -> i32 {
        self.code.clone().wait_for(Option::is_some).await.ok().and_then(|code| *code).unwrap_or(UNKNOWN_EXIT)
    }
}

async fn reap(handle: &pipe::Receiver) -> io::Result<i32> {
    let try_reap = || {
        let status =
            rustix::process::waitid(WaitId::PidFd(handle.as_fd()), WaitIdOptions::EXITED | WaitIdOptions::NOHANG)?;
        let code = status.and_then(|status| status.exit_status().or(status.terminating_signal().map(|n| 128 + n)));
        code.ok_or_else(|| io::ErrorKind::WouldBlock.into())
    };
    loop {
        handle.readable().await?;
        match handle.try_io(try_reap) {
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
            outcome => return outcome,
        }
    }
}

/// A signal as an image's configuration names it: `SIGQUIT`, `QUIT` or `3`.
pub(super) fn signal_named(name: &str) -> Option<Signal> {
    const NAMES: [(&str, Signal); 13] = [
        ("HUP", Signal::HUP),
        ("INT", Signal::INT),
        ("QUIT", Signal::QUIT),
        ("ABRT", Signal::ABORT),
        ("KILL", Signal::KILL),
        ("USR1", Signal::USR1),
        ("USR2", Signal::USR2),
        ("PIPE", Signal::PIPE),
        ("ALRM", Signal::ALARM),
        ("TERM", Signal::TERM),
        ("CONT", Signal::CONT),
        ("WINCH", Signal::WINCH),
        ("PWR", Signal::POWER),
    ];
    let name = name.to_uppercase();
    let named = NAMES.iter().find(|(known, _)| *known == name.trim_start_matches("SIG"));
    named.map(|(_, signal)| *signal).or_else(|| Signal::from_named_raw(name.parse().ok()?))
}
