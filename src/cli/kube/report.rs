//! How the verbs tell of each object's fate.

use serde_json::Value;

use crate::cli::Invocation;
use crate::client::kube::Resource;
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::DryRun;
use crate::ops::kube::targets::Target;
use crate::output::Console;
use crate::output::kube::{Framing, ObjectPrinter, OutputFlags};

/// Failures that cost only their own object. The last becomes the command's.
#[derive(Default)]
pub(super) struct Failures {
    errors: Vec<Error>,
    ignore_not_found: bool,
}

impl Failures {
    pub(super) fn ignoring_not_found(ignore_not_found: bool) -> Self {
        Self { errors: Vec::new(), ignore_not_found }
    }

    /// Gives the error back if every further object would meet it too.
    pub(super) fn add(&mut self, error: Error) -> Result<()> {
        match error.reason {
            Reason::NotFound if self.ignore_not_found => {}
            Reason::Unreachable
            | Reason::Unauthorized
            | Reason::ClosedPipe
            | Reason::Io
            | Reason::Config
            | Reason::Interrupted
            | Reason::Protected => {
                return Err(error);
            }
            Reason::Timeout if error.message.contains("silent") => return Err(error),
            _ => self.errors.push(error),
        }
        Ok(())
    }

    /// Whatever befalls one of several contexts, the others go on.
    pub(super) fn add_of_context(&mut self, name: &str, error: Error) {
        if !(self.ignore_not_found && error.reason == Reason::NotFound) {
            self.errors.push(error.context(format_args!("context {name}")));
        }
    }

    pub(super) fn into_errors(self) -> Vec<Error> {
        self.errors
    }

    pub(super) fn keep<T>(&mut self, outcome: Result<T>) -> Result<Option<T>> {
        outcome.map(Some).or_else(|error| self.add(error).map(|()| None))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    pub(super) fn finish(mut self, console: Console) -> Result<()> {
        let last = self.errors.pop();
        self.errors.iter().for_each(|error| console.fail(error, false));
        last.map_or(Ok(()), Err)
    }
}

#[derive(clap::Args)]
pub(super) struct DryRunFlag {
    /// Only show what would happen
    #[arg(long, value_enum, value_name = "HOW", default_value = "none")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "client")]
    pub(super) dry_run: DryRun,
}

impl DryRunFlag {
    pub(super) fn announce(&self, cx: &Invocation) -> Result<()> {
        if self.dry_run == DryRun::None { cx.session.announce_cluster_write() } else { Ok(()) }
    }

    /// For a verb that may write to either half, or both.
    pub(super) fn announce_halves(&self, cx: &Invocation, cloud: bool, cluster: bool) -> Result<()> {
        if self.dry_run == DryRun::None && cloud {
            if cluster {
                cx.session.require_matching_halves()?;
            }
            cx.session.announce_cloud_write()?;
        }
        if cluster { self.announce(cx) } else { Ok(()) }
    }
}

/// A line for each object that a verb dealt with, or the objects themselves under `-o`.
pub(super) struct Report {
    console: Console,
    printer: Option<ObjectPrinter>,
    dry_run: DryRun,
    /// A reader that goes away must not leave the writes half done.
    lost_output: Option<Error>,
}

impl Report {
    pub(super) fn new(console: Console, flags: &OutputFlags, single: bool, dry_run: DryRun) -> Result<Self> {
        Ok(Self {
            console,
            printer: ObjectPrinter::new(console, flags, Framing::of(single))?,
            dry_run,
            lost_output: None,
        })
    }

    /// As in `deployment.apps/web created`.
    pub(super) fn done(&mut self, resource: &Resource, object: &Value, outcome: &str) {
        self.tell(resource, object, &format!("{}/{} {outcome}", resource.label(), object.name()));
    }

    pub(super) fn tell(&mut self, resource: &Resource, object: &Value, line: &str) {
        let printed = match &mut self.printer {
            Some(printer) => printer.value(resource, object),
            None => self.console.line(format_args!("{line}{}", self.dry_run.suffix())),
        };
        self.lost_output = self.lost_output.take().or(printed.err());
    }

    pub(super) fn finish(self, failures: Failures) -> Result<()> {
        let printed = self.printer.map_or(Ok(()), ObjectPrinter::finish);
        failures.finish(self.console)?;
        self.lost_output.map_or(printed, Err)
    }
}

pub(super) fn note_nothing_found(console: Console, targets: &[Target]) {
    match targets.iter().find_map(|target| target.collection.namespace.as_ref()) {
        Some(namespace) => console.note(format_args!("No resources found in {namespace} namespace.")),
        None => console.note("No resources found"),
    }
}

/// `30s`, `5m`; any negative duration is for ever.
pub(super) fn timeout(text: &str) -> Result<std::time::Duration, String> {
    match text.strip_prefix('-') {
        Some(size) => crate::model::duration::parse(size).map(|_| std::time::Duration::MAX),
        None => crate::model::duration::parse(text),
    }
}
