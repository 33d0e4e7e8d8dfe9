//! What `apply` and `diff` share: their flags, and the way from files to outcomes.

use super::report::Failures;
use super::select::{FileFlags, given};
use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::model::kube::manifest::Manifest;
use crate::ops::cloud;
use crate::ops::kube::DryRun;
use crate::ops::kube::apply::{Applied, Batch, Options, Prune};
use crate::output::progress::Progress;
use crate::sys::process;

#[derive(clap::Args)]
pub(super) struct ApplyFlags {
    #[command(flatten)]
    files: FileFlags,

    /// Only the manifests with these labels
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<String>,

    /// Let the server merge, and track who owns each field
    #[arg(long)]
    server_side: bool,

    /// Take over fields that another manager owns
    #[arg(long, requires = "server_side")]
    force_conflicts: bool,

    /// The name to own fields under [default: kubectl's]
    #[arg(long, value_name = "NAME")]
    field_manager: Option<String>,

    /// Delete the objects that were applied before and are no longer in the manifests
    #[arg(long, conflicts_with = "server_side")]
    pub(super) prune: bool,

    /// The kinds to prune, such as core/v1/ConfigMap [default: kubectl's list]
    #[arg(long, value_name = "GROUP/VERSION/KIND", value_delimiter = ',', requires = "prune")]
    prune_allowlist: Vec<String>,
}

pub(super) struct Manifests {
    pub(super) cloud: Vec<Manifest>,
    pub(super) cluster: Vec<Manifest>,
}

impl ApplyFlags {
    pub(super) fn labels(&self) -> Option<String> {
        given(&self.selector)
    }

    pub(super) fn options(&self, dry_run: DryRun) -> Result<Options> {
        if self.server_side && dry_run == DryRun::Client {
            return Err(Error::usage("--dry-run=client doesn't work with --server-side").hint("use --dry-run=server"));
        }
        let Self { server_side, force_conflicts, .. } = *self;
        Ok(Options {
            dry_run,
            server_side,
            force_conflicts,
            field_manager: self.field_manager.clone(),
            ..Options::default()
        })
    }

    pub(super) async fn manifests(&self, cx: &Invocation) -> Result<Manifests> {
        if self.files.is_empty() {
            return Err(Error::usage("must specify one of -f and -k").hint("name a file or a folder with -f"));
        }
        let all = self.files.manifests(cx, self.labels().as_deref()).await?;
        if all.is_empty() {
            return Err(Error::invalid("no objects passed to apply").hint("check the files, and the selector if any"));
        }
        let (cloud, cluster) = all.into_iter().partition(cloud::is_for_the_cloud);
        Ok(Manifests { cloud, cluster })
    }

    /// Checks both halves, and only then writes: the cloud first, since a workload may need its images.
    pub(super) async fn carry_out(
        &self,
        cx: &Invocation,
        Manifests { cloud, cluster }: Manifests,
        options: Options,
        each: &mut dyn FnMut(Applied),
    ) -> Result<Failures> {
        let (dry_run, mut failures) = (options.dry_run, Failures::default());
        let (mut in_cloud, mut in_cluster, mut prune) = (None, None, None);
        if !cloud.is_empty() {
            in_cloud = Some(cloud::Batch::prepare(&cx.session, cloud, Progress::new(cx.console, false)).await?);
        }
        if !cluster.is_empty() {
            let options = Options { accompanied: in_cloud.is_some(), ..options };
            in_cluster = Some(Batch::prepare(&cx.session, cluster, options).await?);
            if self.prune {
                prune = Some(Prune::new(&cx.session, &self.prune_allowlist, self.labels()).await?);
            }
        }
        // An upload takes the signals over in order to clean up, so what follows it must listen too.
        let stop = (in_cloud.is_some() && dry_run == DryRun::None).then(process::stop_requested).transpose()?;
        let mut tell = |applied| pass_on(applied, &mut failures, each);
        match in_cloud {
            Some(batch) if dry_run == DryRun::None => batch.write(&mut tell).await?,
            Some(batch) => batch.foresee().map(Ok).try_for_each(&mut tell)?,
            None => {}
        }
        let Some(mut batch) = in_cluster else { return Ok(failures) };
        let rest = async {
            batch.write(&mut |applied| pass_on(applied, &mut failures, each)).await?;
            // An object that failed may be the replacement of one that would be pruned.
            match prune.filter(|_| failures.is_empty()) {
                Some(prune) => batch.prune(&prune, &mut |pruned| pass_on(pruned, &mut failures, each)).await,
                None => Ok(()),
            }
        };
        match stop {
            Some(stop) => process::unless(stop, rest).await?,
            None => rest.await?,
        }
        Ok(failures)
    }
}

fn pass_on(applied: Result<Applied>, failures: &mut Failures, each: &mut dyn FnMut(Applied)) -> Result<()> {
    failures.keep(applied).map(|applied| applied.into_iter().for_each(each))
}
