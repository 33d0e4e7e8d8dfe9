use std::collections::HashSet;
use std::time::Duration;

use reqwest::Method;

use super::change::{Changes, ValidateFlag, WriteFlags};
use super::select::FileFlags;
use super::{create, delete, raw, report};
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::delete::{Cascade, Options, delete};
use crate::ops::kube::placed::Placed;
use crate::ops::kube::{DryRun, wait};

/// Replace objects whole with those in manifests
///
/// With --force each is deleted and created again, which also changes fields that cannot be updated. Nothing is deleted
/// unless the server finds every new object valid.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn replace -f examples/web.yaml
  cairn replace --force -f examples/web.yaml")]
pub(crate) struct Replace {
    #[command(flatten)]
    files: FileFlags,

    /// Delete each object and create it again
    #[arg(long)]
    force: bool,

    /// With --force, what becomes of the objects that it owns
    #[arg(long, value_enum, value_name = "HOW", default_value = "background")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "background")]
    cascade: Cascade,

    /// Seconds that a pod has to stop [default: the pod's own]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, requires = "force")]
    grace_period: Option<i64>,

    /// How long to wait for the old objects to be gone
    #[arg(long, value_name = "DURATION", value_parser = report::timeout, default_value = "5m", requires = "force")]
    timeout: Duration,

    /// Accepted for scripts written for kubectl; --force always waits
    #[arg(long = "wait", hide_short_help = true)]
    _wait: bool,

    /// Replace this part of the object: status or resize
    #[arg(long, value_name = "NAME", conflicts_with = "force")]
    subresource: Option<String>,

    /// Record the manifest, so that a later apply knows what to remove
    #[arg(long)]
    save_config: bool,

    /// PUT the file to this path, and print the answer
    #[arg(long, value_name = "PATH", conflicts_with_all = ["dry_run", "output", "force", "subresource", "save_config"])]
    raw: Option<String>,

    #[command(flatten)]
    validate: ValidateFlag,

    #[command(flatten)]
    write: WriteFlags,
}

impl Replace {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        if let Some(path) = &self.raw {
            return raw::send(cx, Method::PUT, path, &self.files).await;
        }
        if self.force && self.write.dry_run() != DryRun::None {
            return Err(Error::usage("--dry-run can not be used when --force is set"));
        }
        let mut changes = self.write.begin(cx, "kubectl-replace")?;
        changes.write.validation = Some(self.validate.validate);
        let all = create::checked(cx, &mut changes, &self.files, None, self.save_config, "replace").await?;
        if self.force {
            self.remove(cx, &changes, &all).await?;
        }
        for placed in &all {
            let outcome = match self.force {
                true => placed.create(&cx.session, &changes.write).await,
                false => placed.replace(&*changes.kube()?, self.subresource.as_deref(), &changes.write).await,
            };
            changes.tell(outcome.map(|object| (object, "replaced")))?;
        }
        changes.finish()
    }

    async fn remove(&self, cx: &Invocation, changes: &Changes<'_>, all: &[Placed]) -> Result<()> {
        let kube = changes.kube()?;
        for placed in all {
            placed.rehearse(&kube, &changes.write).await?;
        }
        let grace_seconds = self.grace_period.filter(|seconds| *seconds >= 0);
        let (options, mut lingering) = (Options { cascade: self.cascade, grace_seconds, ..Options::default() }, vec![]);
        for Placed { found, .. } in all {
            let (collection, name) = (found.collection(), found.object.name());
            match delete(&kube, &collection, name, options).await {
                Err(error) if error.reason == Reason::NotFound => continue,
                outcome => lingering.extend(outcome?.map(|uid| (collection.clone().only(name), uid))),
            }
            if !changes.prints_objects {
                // A reader that has gone must not keep the objects from being made again.
                let _ = cx.console.line(delete::line(&collection, name, "deleted"));
            }
        }
        let deadline = Some(self.timeout).filter(|timeout| !timeout.is_zero()).and_then(wait::deadline);
        for (collection, uid) in &lingering {
            wait::until_gone(&kube, collection, &HashSet::from([uid.as_str()]), deadline).await?;
        }
        Ok(())
    }
}
