//! Runs a command as if we were not there: each signal reaches it once, and its exit code becomes ours.

use std::process::ExitStatus;

pub(crate) use imp::{Relay, own_group};

/// What a shell adds to the number of the signal that ended a command.
const SIGNALLED: i32 = 128;

fn narrow(code: i32) -> u8 {
    code.try_into().unwrap_or(u8::MAX)
}

#[cfg(unix)]
mod imp {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::Stdio;

    use futures_util::future::select_all;
    use rustix::process::{Pid, Signal, getpgid, getpgrp, kill_process};
    use tokio::process::{Child, Command};
    use tokio::signal::unix::{self, SignalKind};

    use super::{ExitStatus, SIGNALLED, narrow};

    const PASSED_ON: [Signal; 6] = [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM, Signal::USR1, Signal::USR2];

    /// Keeps the signals that are sent to our process group, such as the terminal's, from what `command` starts.
    pub(crate) fn own_group(command: &mut std::process::Command) {
        command.process_group(0);
    }

    /// Takes the signals over for the rest of the process.
    pub(crate) struct Relay {
        listeners: Vec<(Signal, unix::Signal)>,
        /// There before the command, which may be signalled as soon as it exists.
        witness: Witness,
    }

    impl Relay {
        pub(crate) fn new() -> io::Result<Self> {
            let listen = |signal: Signal| Ok((signal, unix::signal(SignalKind::from_raw(signal.as_raw()))?));
            let wanted = PASSED_ON.into_iter().filter(|signal| *signal != Signal::HUP || !is_under_nohup());
            Ok(Self { listeners: wanted.map(listen).collect::<io::Result<_>>()?, witness: Witness::new() })
        }

        async fn next(&mut self) -> Signal {
            let index = select_all(self.listeners.iter_mut().map(|(_, listener)| Box::pin(listener.recv()))).await.1;
            self.listeners[index].0
        }

        /// Waits for a signal, and returns the exit code of a command that it has ended.
        pub(crate) async fn interruption(&mut self) -> u8 {
            narrow(SIGNALLED + self.next().await.as_raw())
        }

        pub(crate) async fn wait(&mut self, child: &mut Child) -> io::Result<u8> {
            loop {
                let signal = tokio::select! {
                    status = child.wait() => {
                        std::mem::replace(&mut self.witness, Witness(None)).was_signalled().await;
                        return status.map(code);
                    }
                    signal = self.next() => signal,
                };
                let went_to_the_group = std::mem::replace(&mut self.witness, Witness::new()).was_signalled().await;
                let pid = child.id().and_then(|pid| Pid::from_raw(pid.try_into().ok()?));
                if let Some(pid) = pid.filter(|pid| !went_to_the_group || getpgid(Some(*pid)) != Ok(getpgrp())) {
                    // It may just have ended.
                    let _ = kill_process(pid, signal);
                }
            }
        }
    }

    /// The command inherits an ignored signal only if we never listen for it. Only Linux tells without unsafe code.
    fn is_under_nohup() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored =
            status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        ignored.is_some_and(|mask| mask & (1 << (Signal::HUP.as_raw() - 1)) != 0)
    }

    fn code(status: ExitStatus) -> u8 {
        narrow(status.code().unwrap_or_else(|| SIGNALLED + status.signal().unwrap_or_default()))
    }

    /// An idle process in our group. A signal that it got too, such as a Ctrl-C, has already reached the command, and
    /// many commands take a second one as the order to skip their clean-up.
    struct Witness(Option<Child>);

    impl Witness {
        fn new() -> Self {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", "trap 'exit 1' HUP INT QUIT TERM USR1 USR2; read -r line; exit 0"]).env_clear();
            Self(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok())
        }

        /// Waiting closes its input, which ends it.
        async fn was_signalled(self) -> bool {
            let Some(mut shell) = self.0 else { return false };
            shell.wait().await.is_ok_and(|status| !status.success())
        }
    }
}

#[cfg(windows)]
mod imp {
    use std::io;
    use std::os::windows::process::CommandExt;

    use tokio::process::Child;
    use tokio::signal::windows::{CtrlC, ctrl_c};

    use super::{ExitStatus, SIGNALLED, narrow};

    pub(crate) fn own_group(command: &mut std::process::Command) {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }

    /// The console sends a Ctrl-C to the command itself, so there is only one to outlive.
    pub(crate) struct Relay(CtrlC);

    impl Relay {
        pub(crate) fn new() -> io::Result<Self> {
            ctrl_c().map(Self)
        }

        pub(crate) async fn interruption(&mut self) -> u8 {
            const SIGINT: i32 = 2;
            self.0.recv().await;
            narrow(SIGNALLED + SIGINT)
        }

        pub(crate) async fn wait(&mut self, child: &mut Child) -> io::Result<u8> {
            child.wait().await.map(|status: ExitStatus| status.code().map_or(u8::MAX, narrow))
        }
    }
}
