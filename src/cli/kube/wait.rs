use std::cell::RefCell;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde_json::Value;

use super::report::{self, Failures, Report};
use super::select::{Objects, ScopeFlags};
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::ops::kube::DryRun;
use crate::ops::kube::wait::{self, Goal};
use crate::output::kube::OutputFlags;

const MET: &str = "condition met";
/// Lets a slow server still answer the first request of a very short wait.
const LAST_LOOK: Duration = Duration::from_secs(2);

/// Wait until objects meet a condition, exist or are gone
///
/// It fails at once when the condition can no longer come, as for a Job that has failed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn wait --for=condition=Available deployment/web
  cairn wait --for=jsonpath='{.status.phase}'=Running pods -l app=web --timeout=2m
  cairn wait --for=status=active images.image/base
  cairn wait --for=delete pod/old")]
pub(crate) struct Wait {
    #[command(flatten)]
    objects: Objects,

    /// create, delete, status=PHASE, condition=NAME[=STATUS] or jsonpath='{PATH}'[=VALUE]; several must all hold
    #[arg(long = "for", value_name = "CONDITION", required = true)]
    goals: Vec<String>,

    /// How long to wait in all; 0 checks once, and a negative duration waits for ever
    #[arg(long, value_name = "DURATION", default_value = "30s", value_parser = report::timeout, allow_hyphen_values = true)]
    timeout: Duration,

    /// Every object of the type
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    scope: ScopeFlags,

    #[command(flatten)]
    output: OutputFlags,
}

impl Wait {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        // A server that answers nothing must not stretch the time-out either.
        let limit = if self.timeout.is_zero() { Duration::MAX } else { self.timeout.saturating_add(LAST_LOOK) };
        tokio::time::timeout(limit, self.wait(cx)).await.unwrap_or_else(|_| {
            Err(Error::new(Reason::Timeout, "timed out waiting for the server's answer")
                .hint("check that it is running"))
        })
    }

    async fn wait(self, cx: &Invocation) -> Result<()> {
        let goals = self.goals.iter().map(|text| Goal::parse(text)).collect::<Result<Vec<_>>>()?;
        if goals.len() > 1 && goals.iter().any(|goal| matches!(goal, Goal::Delete)) {
            return Err(Error::usage("--for=delete cannot hold together with another condition").hint("wait twice"));
        }
        let (scope, mut failures) = (self.scope.scope(), Failures::default());
        let chosen = self.objects.chosen(cx, &scope, &mut failures, true).await?;
        chosen.require_choice(&scope, self.all)?;
        let report = RefCell::new(Report::new(cx.console, &self.output, chosen.is_single(), DryRun::None)?);
        let (goals, deadline) = (&goals, wait::deadline(self.timeout));
        // All are awaited at once, so that any dead end is seen. Only the first reports as it goes, which keeps the order.
        let in_cluster = chosen.cluster.iter().enumerate().map(async |(at, target)| {
            let mut held = Vec::new();
            let mut met = |object: &Value| {
                match at {
                    0 => report.borrow_mut().done(target.resource(), object, MET),
                    _ => held.push(object.clone()),
                }
                Ok(())
            };
            let outcome = wait::until(&cx.session.kube()?, target, goals, deadline, &mut met).await;
            Ok((target.resource().clone(), held, unless_hopeless(outcome)?))
        });
        let in_cloud = chosen.cloud.iter().map(async |target| {
            let outcome = unless_hopeless(target.wait(&*cx.session.cloud()?, goals, deadline).await)?;
            Ok::<_, Error>((target.kind.resource(), outcome.iter().flatten().cloned().collect(), outcome.map(drop)))
        });
        let (in_cluster, in_cloud) = tokio::try_join!(try_join_all(in_cluster), try_join_all(in_cloud))?;
        let mut report = report.into_inner();
        for (resource, met, outcome) in in_cluster.into_iter().chain(in_cloud) {
            met.iter().for_each(|object| report.done(&resource, object, MET));
            failures.keep(outcome)?;
        }
        report.finish(failures)
    }
}

fn unless_hopeless<T>(outcome: Result<T>) -> Result<Result<T>> {
    match outcome {
        Err(error) if error.reason == Reason::Failed => Err(error),
        outcome => Ok(outcome),
    }
}
