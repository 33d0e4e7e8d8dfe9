use super::applying::ApplyFlags;
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::ops::kube::DryRun;
use crate::ops::kube::apply::{Applied, Options, Outcome};
use crate::output::diff::{self, Change};

/// Show what `apply` would change
///
/// It exits with 0 if nothing would, 1 if something would, and 2 if it fails. A Secret's values and passwords are never
/// shown. KUBECTL_EXTERNAL_DIFF names another program to compare with, which is given two folders.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn diff -f examples/web.yaml
  cairn diff -f examples/web.yaml --jq '.[].name'")]
pub(crate) struct Diff {
    #[command(flatten)]
    flags: ApplyFlags,

    /// Compare managedFields too
    #[arg(long)]
    show_managed_fields: bool,

    /// Print a list with each changed object's name, live and merged
    #[arg(short, long, value_parser = ["json"], value_name = "FORMAT")]
    output: Option<String>,
}

impl Diff {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self.compare(cx).await {
            Ok(0) => Ok(()),
            Ok(code) => Err(Error::silent(code)),
            // There was something to print, so there are differences.
            Err(error) if error.reason == Reason::ClosedPipe => Err(Error::silent(1)),
            Err(error) => Err(Error { exit: Some(2), ..error }),
        }
    }

    async fn compare(self, cx: &Invocation) -> Result<u8> {
        let (options, mut changes) = (Options { comparing: true, ..self.flags.options(DryRun::Server)? }, Vec::new());
        let mut gather = |Applied { resource, outcome, object, before }| {
            let after = (outcome != Outcome::Pruned).then_some(object);
            changes.extend(Change::between(&resource, before, after, self.show_managed_fields));
        };
        let failures = self.flags.carry_out(cx, self.flags.manifests(cx).await?, options, &mut gather).await?;
        failures.finish(cx.console)?;
        changes.sort_by(|a, b| a.name.cmp(&b.name));
        match cx.session.env.get("KUBECTL_EXTERNAL_DIFF") {
            _ if self.output.is_some() => cx.console.json(&changes)?,
            Some(program) => return diff::externally(program, &changes),
            None => changes.iter().try_for_each(|change| cx.console.write(&change.unified()))?,
        }
        Ok((!changes.is_empty()).into())
    }
}
