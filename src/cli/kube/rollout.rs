use std::time::Duration;

use serde_json::{Value, json};

use super::change::{BareType, Changes, Pick, WriteFlags, kind_of};
use super::report::{self, Failures};
use crate::cli::Invocation;
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::ops::kube::follow::follow;
use crate::ops::kube::rollout::history::{self, CHANGE_CAUSE, Revision};
use crate::ops::kube::rollout::{self, status};
use crate::ops::kube::write::Found;
use crate::ops::kube::{DryRun, wait};
use crate::output::PlainOutput;
use crate::output::kube::{Framing, ObjectPrinter, OutputFlags, describe};

/// Follow, pause, restart or undo the rollouts of Deployments, StatefulSets and DaemonSets
#[derive(clap::Subcommand)]
pub(crate) enum Rollout {
    Status(Status),
    History(History),
    /// Go back to an earlier revision
    #[command(after_help = "Examples:
  cairn set image deployment/web web=nginx:1.31
  cairn rollout status deployment/web && cairn rollout undo deployment/web")]
    Undo {
        #[command(flatten)]
        change: Change,

        /// The revision; 0 is the one before the latest
        #[arg(long, value_name = "NUMBER", default_value_t = 0)]
        to_revision: u32,
    },
    /// Keep changes to a Deployment from rolling out
    #[command(after_help = "Examples:\n  cairn rollout pause deployment/web --dry-run=server")]
    Pause(Change),
    /// Let a paused Deployment roll out again
    #[command(after_help = "Examples:\n  cairn rollout pause deployment/web && cairn rollout resume deployment/web")]
    Resume(Change),
    /// Replace every pod, at the pace of the workload's strategy
    #[command(
        after_help = "Examples:\n  cairn rollout restart deployment/web\n  cairn rollout restart deployments -l app=web"
    )]
    Restart(Change),
}

#[derive(clap::Args)]
struct Workloads {
    /// TYPE [NAME...], or TYPE/NAME...
    #[arg(value_name = "TYPE [NAME]")]
    words: Vec<String>,

    #[command(flatten)]
    pick: Pick,
}

impl Workloads {
    async fn fetch(&self, cx: &Invocation, failures: &mut Failures) -> Result<Vec<Found>> {
        self.pick.fetch(cx, &self.words, BareType::Every, failures).await
    }
}

#[derive(clap::Args)]
pub(crate) struct Change {
    #[command(flatten)]
    workloads: Workloads,

    #[command(flatten)]
    write: WriteFlags,
}

/// Wait for a rollout to finish, telling how far it is
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn rollout status deployment/web --timeout=2m")]
pub(crate) struct Status {
    #[command(flatten)]
    workloads: Workloads,

    /// Whether to wait; if not, it tells the state once
    #[arg(short, long, num_args = 0..=1, require_equals = true, default_missing_value = "true", default_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true, action = clap::ArgAction::Set)]
    watch: bool,

    /// Fail if a Deployment is at, or moves to, another revision than this
    #[arg(long, value_name = "NUMBER", default_value_t = 0, hide_default_value = true)]
    revision: u32,

    /// How long to wait [default: for ever]
    #[arg(long, value_name = "DURATION", value_parser = report::timeout)]
    timeout: Option<Duration>,

    #[command(flatten)]
    output: PlainOutput,
}

/// List the revisions, or show one's pod template
///
/// With -o it prints the ReplicaSets or ControllerRevisions that keep them.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn rollout history deployment/web")]
pub(crate) struct History {
    #[command(flatten)]
    workloads: Workloads,

    /// Show this revision
    #[arg(long, value_name = "NUMBER", default_value_t = 0, hide_default_value = true)]
    revision: u32,

    #[command(flatten)]
    output: OutputFlags,
}

impl Rollout {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let change = match &self {
            Self::Status(command) => return command.run(cx).await,
            Self::History(command) => return command.run(cx).await,
            Self::Undo { change, .. } | Self::Pause(change) | Self::Resume(change) | Self::Restart(change) => change,
        };
        let manager = if matches!(self, Self::Undo { .. }) { "kubectl" } else { "kubectl-rollout" };
        let (mut changes, kube) = (change.write.begin(cx, manager)?, cx.session.kube()?);
        for found in &change.workloads.fetch(cx, &mut changes.failures).await? {
            let (object, word) = match self {
                Self::Undo { to_revision, .. } => {
                    let undone = undo(cx, &mut changes, found, to_revision).await;
                    changes.failures.keep(undone)?;
                    continue;
                }
                Self::Pause(_) => (rollout::pause(&kube, found, true, &changes.write).await, "paused"),
                Self::Resume(_) => (rollout::pause(&kube, found, false, &changes.write).await, "resumed"),
                _ => (rollout::restart(&kube, found, &changes.write).await, "restarted"),
            };
            changes.tell(object.map(|object| (object, word)))?;
        }
        changes.finish()
    }
}

/// As in kubectl, revision 0 is none in particular.
fn chosen(revision: u32) -> Option<i64> {
    (revision > 0).then_some(revision.into())
}

fn named(found: &Found) -> String {
    format!("{}/{}", found.resource.label(), found.object.name())
}

async fn undo(cx: &Invocation, changes: &mut Changes<'_>, found: &Found, number: u32) -> Result<()> {
    let kube = changes.kube()?;
    let revision = history::revision(&kube, found, chosen(number)).await?;
    if changes.write.dry_run == DryRun::Client && !changes.prints_objects {
        let lead = if found.resource.kind == "Deployment" { "" } else { "will roll back to " };
        let template = describe::template(&revision.template);
        return cx.console.write(&format!("{} {lead}{template} (dry run)\n", named(found)));
    }
    let skipped = format!("skipped rollback (current template already matches revision {})", revision.number);
    let undone = history::undo(&kube, found, &revision, &changes.write).await?;
    changes.tell(Ok(undone.map_or((found.object.clone(), &*skipped), |object| (object, "rolled back"))))
}

impl Status {
    async fn run(&self, cx: &Invocation) -> Result<()> {
        let mut failures = Failures::default();
        let deadline = self.timeout.filter(|timeout| !timeout.is_zero()).and_then(wait::deadline);
        for found in &self.workloads.fetch(cx, &mut failures).await? {
            let mut last = None;
            let mut tell = |object: &Value| {
                let status = status::status(found, object, chosen(self.revision))?;
                if last.as_ref() != Some(&status) {
                    let data = json!({"name": named(found), "done": status.done, "message": status.message});
                    self.output.print(cx.console, &data, |table| table.row([&status.message]))?;
                }
                Ok(last.insert(status).done || !self.watch)
            };
            let outcome = match tell(&found.object) {
                Ok(false) => follow(&cx.session.kube()?, found, deadline, &mut tell).await,
                outcome => outcome.map(drop),
            };
            failures.keep(outcome)?;
        }
        failures.finish(cx.console)
    }
}

impl History {
    async fn run(&self, cx: &Invocation) -> Result<()> {
        let (mut failures, mut printer) =
            (Failures::default(), ObjectPrinter::new(cx.console, &self.output, Framing::Each)?);
        for found in &self.workloads.fetch(cx, &mut failures).await? {
            let (kube, number) = (cx.session.kube()?, chosen(self.revision));
            let revisions = match number {
                Some(_) => history::revision(&kube, found, number).await.map(|one| vec![one]),
                None => history::revisions(&kube, found).await,
            };
            let Some(revisions) = failures.keep(revisions)? else { continue };
            match &mut printer {
                Some(printer) => revisions.iter().try_for_each(|it| printer.value(&kind_of(&it.keeper), &it.keeper))?,
                None => cx.console.write(&format!("{} {}\n", named(found), self.text(&revisions)))?,
            }
        }
        printer.map_or(Ok(()), ObjectPrinter::finish)?;
        failures.finish(cx.console)
    }

    fn text(&self, revisions: &[Revision]) -> String {
        match revisions {
            [] => "\nNo rollout history found.".to_owned(),
            [revision] if self.revision > 0 => {
                let mut template = revision.template.clone();
                if let Some(cause) = revision.cause().filter(|_| revision.keeper["kind"] == "ReplicaSet") {
                    json_patch::merge(&mut template, &json!({"metadata": {"annotations": {CHANGE_CAUSE: cause}}}));
                }
                format!("with revision #{}\n{}", revision.number, describe::template(&template))
            }
            _ => {
                let row = |it: &Revision| [it.number.to_string(), it.cause().unwrap_or("<none>").to_owned()];
                let heading = ["REVISION", "CHANGE-CAUSE"].map(str::to_owned);
                format!("\n{}", describe::columns(std::iter::once(heading).chain(revisions.iter().map(row))))
            }
        }
    }
}
