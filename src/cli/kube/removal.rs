//! How `delete` and `run --rm` remove an object, and wait for it to be gone.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::report;
use crate::client::kube::Kube;
use crate::error::{Reason, Result};
use crate::ops::kube::delete::{Cascade, Options};
use crate::ops::kube::targets::Target;
use crate::ops::kube::wait;

/// After this long, a silent wait would look like a hang.
const NOTICEABLE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(super) struct RemovalFlags {
    /// What becomes of the objects that it owns
    #[arg(long, value_enum, value_name = "HOW", default_value = "background")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "background")]
    cascade: Cascade,

    /// Seconds that a pod has to stop [default: the pod's own]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    grace_period: Option<i64>,

    /// Remove it from the API at once, without waiting for it to stop
    #[arg(long)]
    force: bool,

    /// How long to wait for it to be gone [default: for ever]
    #[arg(long, value_name = "DURATION", value_parser = report::timeout)]
    timeout: Option<Duration>,
}

impl RemovalFlags {
    pub(super) fn options(&self) -> Options {
        let grace_seconds = match self.grace_period.filter(|seconds| *seconds >= 0) {
            None if self.force => Some(0),
            // Zero skips the node's confirmation, which only --force may ask for.
            Some(0) if !self.force => Some(1),
            given => given,
        };
        Options { cascade: self.cascade, grace_seconds, ..Options::default() }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.timeout.filter(|timeout| !timeout.is_zero()).and_then(wait::deadline)
    }
}

pub(super) async fn outlast(
    kube: &Arc<Kube>,
    target: &Target,
    uids: &[String],
    deadline: Option<Instant>,
) -> Result<()> {
    let (collection, uids): (_, HashSet<_>) = (target.narrowed(), uids.iter().map(String::as_str).collect());
    let mut gone = std::pin::pin!(wait::until_gone(kube, &collection, &uids, deadline));
    let outcome = match tokio::time::timeout(NOTICEABLE, &mut gone).await {
        Ok(outcome) => outcome,
        Err(_) => {
            kube.user
                .tell(&format!("Waiting for the {} to be gone; --wait=false does not.", collection.resource.plural));
            gone.await
        }
    };
    match outcome {
        // One may be allowed to delete and not to watch, and a kind goes with its definition.
        Err(error) if matches!(error.reason, Reason::Forbidden | Reason::NotFound) || error.code == Some(405) => Ok(()),
        outcome => outcome,
    }
}
