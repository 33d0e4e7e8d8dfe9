use std::time::Duration;

use super::report::{self, Failures, Report};
use super::select::{Objects, ScopeFlags, is_single, require_choice};
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::ops::kube::DryRun;
use crate::ops::kube::wait::{self, Goal};
use crate::output::kube::OutputFlags;

/// Lets a slow server still answer the first request of a very short wait.
const LAST_LOOK: Duration = Duration::from_secs(2);

/// Wait until objects meet a condition, exist or are gone
///
/// It fails at once when the condition can no longer come, as for a Job that has failed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn wait --for=condition=Available deployment/web
  cairn wait --for=jsonpath='{.status.phase}'=Running pods -l app=web --timeout=2m
  cairn wait --for=delete pod/old")]
pub(crate) struct Wait {
    #[command(flatten)]
    objects: Objects,

    /// create, delete, condition=NAME[=STATUS] or jsonpath='{PATH}'[=VALUE]; several must all hold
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
        let targets = self.objects.targets(cx, &scope, &mut failures).await?;
        require_choice(&targets, &scope, self.all)?;
        let mut report = Report::new(cx.console, &self.output, is_single(&targets), DryRun::None)?;
        let (kube, deadline) = (cx.session.kube()?, wait::deadline(self.timeout));
        for target in &targets {
            let mut met = |object: &_| {
                report.done(target.resource(), object, "condition met");
                Ok(())
            };
            failures.keep(wait::until(&kube, target, &goals, deadline, &mut met).await)?;
        }
        report.finish(failures)
    }
}
