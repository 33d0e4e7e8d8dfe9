use std::time::Duration;

use super::applying::ApplyFlags;
use super::last_applied::ViewLastApplied;
use super::report::{self, DryRunFlag, Report};
use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::apply::{Applied, Options, Outcome, Removal, Validation};
use crate::ops::kube::delete::Cascade;
use crate::output::kube::OutputFlags;

/// Create or update the objects in manifests
///
/// Projects, users, role assignments and images may stand beside Kubernetes objects, in any order. Every object is
/// checked before the first is written. kubectl and cairn can apply the same objects in turn.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn apply -f examples/web.yaml
  cairn apply -f examples/web.yaml --dry-run=server
  cairn apply -f examples/web.yaml --prune -l app=web")]
pub(crate) struct Apply {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    flags: ApplyFlags,

    /// With --prune, consider objects with any labels
    #[arg(long, conflicts_with = "selector")]
    all: bool,

    /// Delete an object that cannot be changed as wanted, and make it anew
    #[arg(long, conflicts_with = "server_side")]
    force: bool,

    /// What becomes of the objects that one owns which --force or --prune deletes
    #[arg(long, value_enum, value_name = "HOW", default_value = "background", hide_short_help = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "background")]
    cascade: Cascade,

    /// Seconds that a pod which they delete has to stop [default: the pod's own]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, hide_short_help = true)]
    grace_period: Option<i64>,

    /// Wait until what --prune deletes is gone; this does not wait for a rollout
    #[arg(long, hide_short_help = true)]
    wait: bool,

    /// How long to wait for a deleted object to be gone [default: for ever]
    #[arg(long, value_name = "DURATION", value_parser = report::timeout, hide_short_help = true)]
    timeout: Option<Duration>,

    /// Accepted for scripts written for kubectl; the manifest always wins over a changed object
    #[arg(long = "overwrite", num_args = 0..=1, require_equals = true, value_parser = ["true"])]
    #[arg(value_name = "BOOL", hide_short_help = true)]
    _overwrite: Option<Option<String>>,

    #[command(flatten)]
    dry_run: DryRunFlag,

    /// What to do about unknown fields; ignore also skips the server's check before the first write
    #[arg(long, value_enum, value_name = "HOW", default_value = "strict")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "strict")]
    validate: Validation,

    #[command(flatten)]
    output: OutputFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    ViewLastApplied(ViewLastApplied),
}

impl Apply {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        if let Some(Command::ViewLastApplied(command)) = self.command {
            return command.run(cx).await;
        }
        if self.flags.prune && !self.all && self.flags.labels().is_none() {
            return Err(Error::usage("all resources selected for prune without explicitly passing --all")
                .hint("choose what may be pruned with -l, or pass --all"));
        }
        let dry_run = self.dry_run.dry_run;
        let removal = Removal {
            cascade: self.cascade,
            grace_seconds: self.grace_period.filter(|seconds| *seconds >= 0),
            wait: self.wait,
            patience: self.timeout.filter(|timeout| !timeout.is_zero()),
        };
        let options =
            Options { validation: self.validate, recreate: self.force, removal, ..self.flags.options(dry_run)? };
        let manifests = self.flags.manifests(cx).await?;
        let (in_cloud, in_cluster) = (manifests.cloud.len(), manifests.cluster.len());
        let is_single = in_cloud + in_cluster == 1 && !self.flags.prune;
        let mut report = Report::new(cx.console, &self.output, is_single, dry_run)?;
        self.dry_run.announce_halves(cx, in_cloud > 0, in_cluster > 0)?;
        // Whoever reads the objects takes them for the ones that exist.
        let prints_objects = self.output.format()?.is_some();
        let mut tell = |Applied { resource, outcome, object, .. }| match outcome {
            Outcome::Pruned if prints_objects => {
                cx.console.note(format_args!("{}/{} pruned", resource.label(), object.name()));
            }
            _ => report.done(&resource, &object, outcome.word()),
        };
        let failures = self.flags.carry_out(cx, manifests, options, &mut tell).await?;
        report.finish(failures)
    }
}
