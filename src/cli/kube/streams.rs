//! What the commands that reach into a container have in common: finding it, and lending it the terminal.

use std::io::{IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::report::{Failures, timeout};
use super::select::{FileFlags, Objects};
use crate::cli::Invocation;
use crate::client::kube::{Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::stream::process::Wanted;
use crate::ops::kube::container::Container;
use crate::ops::kube::logs::{self, Log};
use crate::ops::kube::targets::{Scope, Target};
use crate::sys::process::{stop_requested, unless};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// The object that `NAME`, `TYPE/NAME` or `-f` stands for. A bare name is a pod's.
pub(super) async fn object(cx: &Invocation, word: Option<&str>, files: &FileFlags) -> Result<Value> {
    let (kube, mut failures) = (cx.session.kube()?, Failures::default());
    let targets = match word {
        Some(name) if !name.contains('/') => vec![Target::named(Resource::pods(), &kube.namespace, name)],
        _ => {
            let objects = Objects { words: word.map(str::to_owned).into_iter().collect(), files: files.clone() };
            objects.targets(cx, &Scope::default(), &mut failures).await?
        }
    };
    failures.finish(cx.console)?;
    match &targets[..] {
        [target] => Ok(target.objects(&kube).await?.remove(0)),
        _ => Err(Error::usage(format!("that is {} objects, and this command takes one", targets.len()))),
    }
}

#[derive(clap::Args)]
pub(super) struct PatienceFlag {
    /// How long to wait for a running pod
    #[arg(long, value_name = "DURATION", default_value = "1m", value_parser = timeout, allow_hyphen_values = true)]
    pub(super) pod_running_timeout: Duration,
}

#[derive(clap::Args)]
pub(super) struct StreamFlags {
    /// Pass standard input to the container
    #[arg(short = 'i', long)]
    pub(super) stdin: bool,

    /// Make that input a terminal
    #[arg(short, long)]
    pub(super) tty: bool,

    /// Print only what the container prints
    #[arg(short, long)]
    pub(super) quiet: bool,
}

impl StreamFlags {
    pub(super) fn note(&self, cx: &Invocation, text: impl std::fmt::Display) {
        if !self.quiet {
            cx.console.note(text);
        }
    }

    pub(super) fn choose(&self, cx: &Invocation, pod: Value, wanted: Option<&str>) -> Result<Container> {
        let (container, note) = Container::choose(pod, wanted)?;
        note.into_iter().for_each(|note| self.note(cx, note));
        Ok(container)
    }

    /// For a command that makes its container.
    pub(super) fn check(&self) -> Result<()> {
        if self.tty && !self.stdin {
            return Err(Error::usage("-i/--stdin is required for containers with -t/--tty=true").hint("pass -it"));
        }
        Ok(())
    }

    pub(super) fn wanted(&self, cx: &Invocation, tty: bool) -> Wanted {
        let is_possible = std::io::stdin().is_terminal();
        if tty && self.stdin && !is_possible {
            self.note(cx, "Unable to use a TTY - input is not a terminal or the right kind of file");
        }
        let tty = tty && self.stdin && is_possible;
        Wanted { stdin: self.stdin, stdout: true, stderr: !tty, tty }
    }

    /// Returns whether the container printed anything.
    pub(super) async fn attach(&self, cx: &Invocation, kube: &Kube, container: &Container) -> Result<bool> {
        let (name, has_terminal) = (&container.name, container.spec()["tty"] == true);
        if self.tty && !has_terminal {
            self.note(cx, format_args!("Unable to use a TTY - container {name} did not allocate one"));
        }
        if self.stdin && container.spec()["stdin"] != true {
            self.note(cx, format_args!("Warning: container {name} takes no input, since its stdin is not true"));
        }
        let wanted = self.wanted(cx, has_terminal);
        let process = container.attach(kube, wanted).await?;
        self.note(cx, "If you don't see a command prompt, try pressing enter.");
        let (code, printed) = cx.console.lend(wanted, |io| process.run(io)).await?;
        exited(cx, code)?;
        let pod = &container.pod;
        let is_ephemeral = pod["spec"]["ephemeralContainers"].list().iter().any(|own| own["name"] == **name);
        if wanted.tty && pod["spec"]["restartPolicy"] == "Always" && !is_ephemeral {
            let again = format!("cairn attach {} -c {name} -n {} -i -t", pod.name(), pod.namespace());
            self.note(cx, format_args!("Session ended, resume using '{again}' command when the pod is running"));
        }
        Ok(printed)
    }

    /// Shows a container that was just made. Its log has what it printed before anyone could attach.
    pub(super) async fn join_new(&self, cx: &Invocation, kube: &Arc<Kube>, container: &Container) -> Result<()> {
        if self.stdin && !container.state()["running"].is_null() {
            match self.attach(cx, kube, container).await {
                Ok(true) => return Ok(()),
                Ok(false) => {}
                Err(error) if matches!(error.reason, Reason::Server | Reason::Invalid | Reason::NotFound) => {
                    let (pod, cause) = (container.pod.label(), error.message);
                    kube.warn(format!("couldn't attach to {pod}, falling back to streaming logs: {cause}"));
                }
                Err(error) => return Err(error),
            }
        }
        let options = logs::Options { follow: true, ..logs::Options::default() };
        let mut lines = Log::of(&container.pod, &container.name).open(kube, &options).await?;
        let mut out = cx.console.stdout();
        while let Some(line) = lines.next().await? {
            out.write_all(&line).and_then(|()| out.flush()).map_err(Error::output)?;
        }
        Ok(())
    }
}

/// Makes a container's exit code this command's.
pub(super) fn exited(cx: &Invocation, code: i32) -> Result<()> {
    if code == 0 {
        return Ok(());
    }
    cx.console.note(format_args!("command terminated with exit code {code}"));
    Err(Error::silent(code.try_into().unwrap_or(u8::MAX)))
}

/// A signal drops `work` instead of ending the process, so that the terminal is restored.
pub(super) async fn until_signalled<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let outcome = unless(stop_requested()?, work).await;
    outcome.map_err(|error| if error.reason == Reason::Interrupted { Error::silent(INTERRUPTED) } else { error })
}
