use std::time::Duration;

use serde_json::{Value, json};

use super::change::{BareType, Changes, Pick, WriteFlags};
use super::report;
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::follow::follow;
use crate::ops::kube::scale::{Precondition, scale};
use crate::ops::kube::write::Found;
use crate::ops::kube::{DryRun, wait};

/// Set the number of replicas of a workload, or of any kind that has a scale
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn scale deployment web --replicas=5
  cairn scale deployments -l app=web --replicas=3 --timeout=1m")]
pub(crate) struct Scale {
    /// TYPE NAME..., or TYPE/NAME...
    #[arg(value_name = "TYPE NAME")]
    words: Vec<String>,

    /// How many there should be
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true)]
    replicas: u32,

    /// Only if it asks for this many now
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true)]
    current_replicas: Option<i64>,

    /// Only if the one object is still at this version
    #[arg(long, value_name = "VERSION")]
    resource_version: Option<String>,

    /// Wait this long for that many to exist [default: do not wait]
    #[arg(long, value_name = "DURATION", value_parser = report::timeout)]
    timeout: Option<Duration>,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    write: WriteFlags,
}

impl Scale {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let mut changes = self.write.begin(cx, "kubectl")?;
        let objects = self.pick.fetch(cx, &self.words, BareType::Refused, &mut changes.failures).await?;
        if objects.is_empty() && changes.failures.is_empty() {
            return Err(Error::new(Reason::NotFound, "no objects passed to scale").hint("check the selector"));
        }
        if self.resource_version.is_some() && objects.len() > 1 {
            return Err(Error::usage("cannot use --resource-version with multiple resources"));
        }
        for found in &objects {
            changes.tell(self.scale(&changes, found).await.map(|object| (object, "scaled")))?;
        }
        changes.finish()
    }

    async fn scale(&self, changes: &Changes<'_>, found: &Found) -> Result<Value> {
        let (kube, replicas) = (changes.kube()?, i64::from(self.replicas));
        let expected = Precondition {
            replicas: self.current_replicas.filter(|count| *count >= 0),
            version: self.resource_version.clone(),
        };
        scale(&kube, found, replicas, &expected, &changes.write).await?;
        let mut object = found.object.clone();
        if changes.write.dry_run != DryRun::None {
            json_patch::merge(&mut object, &json!({"spec": {"replicas": replicas}}));
            return Ok(object);
        }
        if let Some(timeout) = self.timeout.filter(|timeout| !timeout.is_zero()) {
            let mut has_them = |object: &Value| Ok(object["status"]["replicas"].number() == replicas);
            follow(&kube, found, wait::deadline(timeout), &mut has_them).await?;
        }
        if changes.prints_objects { kube.get(&found.collection(), object.name()).await } else { Ok(object) }
    }
}
