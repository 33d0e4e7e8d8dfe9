//! Background processes and signals.

use std::future::Future;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::error::{Error, Reason, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    Gently,
    Now,
}

#[cfg(unix)]
mod imp {
    use std::os::fd::BorrowedFd;
    use std::os::unix::process::CommandExt;

    use rustix::io::{FdFlags, fcntl_setfd};
    use rustix::process::{Pid, Signal, kill_process};
    use tokio::signal::unix::{SignalKind, signal};

    use super::{Command, Future, Stop, io};

    pub(crate) fn detach(command: &mut Command) {
        command.process_group(0);
        // A pipe or lock that the caller left open would otherwise stay open as long as the child lives.
        let open = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
        for number in open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).filter(|number| *number > 2) {
            // SAFETY: the number was just listed as open, and only a flag is set on it; one closed since gives EBADF.
            #[allow(unsafe_code)]
            let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
            let _ = fcntl_setfd(descriptor, FdFlags::CLOEXEC);
        }
    }

    pub(crate) fn hand_over(command: &mut Command) -> io::Result<u8> {
        Err(command.exec())
    }

    pub(crate) fn is_program(path: &std::path::Path) -> bool {
        path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
    }

    /// Only where there is a `/proc`.
    pub(crate) fn parent_name() -> Option<String> {
        let name = std::fs::read_to_string(format!("/proc/{}/comm", std::os::unix::process::parent_id()));
        Some(name.ok()?.trim().to_owned())
    }

    pub(crate) fn stop(pid: u32, how: Stop) -> io::Result<()> {
        let pid = i32::try_from(pid).ok().and_then(Pid::from_raw).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(kill_process(pid, if how == Stop::Now { Signal::KILL } else { Signal::TERM })?)
    }

    pub(crate) fn signalled(by_interrupt_too: bool) -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        let mut hangup = signal(SignalKind::hangup())?;
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv(), if by_interrupt_too => {}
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

    pub(crate) fn hand_over(command: &mut Command) -> io::Result<u8> {
        Ok(command.status()?.code().and_then(|code| code.try_into().ok()).unwrap_or(1))
    }

    pub(crate) fn is_program(path: &std::path::Path) -> bool {
        path.is_file()
    }

    pub(crate) fn parent_name() -> Option<String> {
        None
    }

    // A process without a console cannot be asked, only ended.
    pub(crate) fn stop(pid: u32, _: Stop) -> io::Result<()> {
        Command::new("taskkill").args(["/F", "/PID", &pid.to_string()]).output().map(drop)
    }

    pub(crate) fn signalled(by_interrupt_too: bool) -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = tokio::signal::windows::ctrl_c()?;
        Ok(async move { while interrupt.recv().await.is_some() && !by_interrupt_too {} })
    }
}

/// Keeps the terminal's Ctrl-C, and whatever the caller has open, away from the process that `command` starts.
pub(crate) use imp::detach;
/// Lets a program take this process's place. Where it cannot, it is waited for and its exit code returned.
pub(crate) use imp::hand_over;
pub(crate) use imp::{is_program, parent_name, stop};

/// The fields of `stat` in a process's folder of `/proc`, from its state on.
pub(crate) fn stat_fields(process: &Path) -> Option<Vec<String>> {
    let stat = std::fs::read(process.join("stat")).ok()?;
    // The program's name comes before, in brackets, and may hold anything.
    Some(String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().map(str::to_owned).collect())
}

/// All that a process has started, directly or not, and that has not left it. Only where there is a `/proc`.
pub(crate) fn descendants(pid: u32) -> Vec<u32> {
    let with_parent = |entry: std::fs::DirEntry| {
        let child: u32 = entry.file_name().to_str()?.parse().ok()?;
        let parent: u32 = stat_fields(&entry.path())?.get(1)?.parse().ok()?;
        Some((child, parent))
    };
    let mut others: Vec<_> =
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(with_parent).collect();
    let (mut found, mut parents) = (Vec::new(), vec![pid]);
    while let Some(next) = parents.pop() {
        for (child, _) in others.extract_if(.., |(_, parent)| *parent == next) {
            found.push(child);
            parents.push(child);
        }
    }
    found
}

pub(crate) fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}

/// The folders of `PATH`, without the relative ones, through which a downloaded folder could bring its own programs.
pub(crate) fn path_folders() -> Vec<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).filter(|folder| folder.is_absolute()).collect()
}

pub(crate) fn on_path(program: &str) -> Option<PathBuf> {
    let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
    path_folders().into_iter().map(|folder| folder.join(&file)).find(|path| is_program(path))
}

/// Takes over SIGINT, SIGTERM and SIGHUP for the rest of the process; the future ends at the first of them.
pub(crate) fn stop_requested() -> Result<impl Future<Output = ()>> {
    imp::signalled(true).map_err(|cause| Error::new(Reason::Io, format!("cannot listen for signals: {cause}")))
}

/// The same without SIGINT, for a process that shares its terminal with a child.
pub(crate) fn termination_requested() -> io::Result<impl Future<Output = ()>> {
    imp::signalled(false)
}

/// Shells allow 1,024 open files by default, fewer than the connections that the plane takes.
pub(crate) fn allow_most_open_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        // Children inherit it, and some visit every possible descriptor. macOS takes only the second.
        const WANTED: [u64; 2] = [65_536, 10_240];
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let higher = WANTED.map(|wanted| wanted.min(maximum.unwrap_or(wanted)));
        let mut higher = higher.into_iter().filter(|wanted| current.is_some_and(|current| current < *wanted));
        higher.any(|wanted| setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum }).is_ok());
    }
}

/// Only where there is a `/proc`.
pub(crate) fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}

/// Lets the calling thread give way to the others. Only Linux keeps a priority for each thread.
pub(crate) fn make_thread_yielding() {
    // Without it the work is the same, only less polite.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

/// A command for `program` with caps on its memory, its processor time and the size of a file that it writes.
/// A shell sets them, since doing so between fork and exec takes unsafe code. Only Linux enforces all three.
pub(crate) fn capped(program: &str, memory: u64, seconds: u64, file_size: u64) -> Command {
    if !cfg!(target_os = "linux") {
        return Command::new(program);
    }
    let (kibibytes, blocks) = (memory / 1024, file_size.div_ceil(512));
    let script = format!("ulimit -v {kibibytes}; ulimit -t {seconds}; ulimit -f {blocks}; ulimit -c 0; exec \"$@\"");
    let mut command = Command::new("/bin/sh");
    // The allocator otherwise reserves address space for each thread.
    command.args(["-c", &script, "sh", program]).env("MALLOC_ARENA_MAX", "1");
    command
}

/// Gives `work` up as soon as `stop`, from [`stop_requested`], has ended.
pub(crate) async fn unless<T>(stop: impl Future<Output = ()>, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::select! {
        biased;
        () = stop => Err(Error::new(Reason::Interrupted, "interrupted").hint("run it again to finish")),
        outcome = work => outcome,
    }
}
