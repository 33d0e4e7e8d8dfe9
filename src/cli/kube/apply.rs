use super::report::{DryRunFlag, Failures, Report};
use super::select::{FileFlags, given};
use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::ops::kube::DryRun;
use crate::ops::kube::apply::{Applied, Batch, Options, Validation};
use crate::output::kube::OutputFlags;

/// Create or update the objects in manifests
///
/// Every object is checked before the first is written. Namespaces and CRDs go before the objects that need them.
/// kubectl and cairn can apply the same objects in turn.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn apply -f examples/web.yaml
  cairn apply -R -f examples --dry-run=server")]
pub(crate) struct Apply {
    #[command(flatten)]
    files: FileFlags,

    /// Only the manifests with these labels
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<String>,

    #[command(flatten)]
    dry_run: DryRunFlag,

    /// What to do about unknown fields; ignore also skips the server's check before the first write
    #[arg(long, value_enum, value_name = "HOW", default_value = "strict")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "strict")]
    validate: Validation,

    /// Let the server merge, and track who owns each field
    #[arg(long)]
    server_side: bool,

    /// Take over fields that another manager owns
    #[arg(long, requires = "server_side")]
    force_conflicts: bool,

    /// The name to own fields under [default: kubectl's]
    #[arg(long, value_name = "NAME")]
    field_manager: Option<String>,

    #[command(flatten)]
    output: OutputFlags,
}

impl Apply {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let dry_run = self.dry_run.dry_run;
        if self.files.filename.is_empty() {
            return Err(Error::usage("there is nothing to apply").hint("name a file or a folder with -f"));
        }
        if self.server_side && dry_run == DryRun::Client {
            return Err(Error::usage("--dry-run=client doesn't work with --server-side").hint("use --dry-run=server"));
        }
        let manifests = self.files.manifests(cx, given(&self.selector).as_deref()).await?;
        if manifests.is_empty() {
            return Err(Error::invalid("no objects passed to apply").hint("check the files, and the selector if any"));
        }
        let mut report = Report::new(cx.console, &self.output, manifests.len() == 1, dry_run)?;
        let Self { validate: validation, server_side, force_conflicts, field_manager, .. } = self;
        let options = Options { dry_run, validation, server_side, force_conflicts, field_manager };
        self.dry_run.announce(cx)?;
        let (batch, mut failures) = (Batch::prepare(&cx.session, manifests, options).await?, Failures::default());
        let mut tell = |applied| {
            if let Some(Applied { resource, outcome, object }) = failures.keep(applied)? {
                report.done(&resource, &object, outcome.word());
            }
            Ok(())
        };
        batch.write(&mut tell).await?;
        report.finish(failures)
    }
}
