//! How `--force` and `--prune` delete an object.

use std::time::Duration;

use super::Batch;
use crate::client::kube::Collection;
use crate::error::Result;
use crate::ops::kube::delete::{Cascade, Options, delete};
use crate::ops::kube::wait;

#[derive(Clone, Copy, Default)]
pub(crate) struct Removal {
    pub(crate) cascade: Cascade,
    pub(crate) grace_seconds: Option<i64>,
    /// Whether a pruned object is waited for too.
    pub(crate) wait: bool,
    pub(crate) patience: Option<Duration>,
}

impl Batch {
    pub(super) async fn remove(&self, collection: &Collection, name: &str, waits: bool) -> Result<()> {
        let Removal { cascade, grace_seconds, patience, .. } = self.options.removal;
        let options = Options { cascade, grace_seconds, dry_run: self.options.dry_run };
        let Some(uid) = delete(&self.kube, collection, name, options).await?.filter(|_| waits) else { return Ok(()) };
        let (only, deadline) = (collection.clone().only(name), patience.and_then(wait::deadline));
        wait::until_gone(&self.kube, &only, &[uid.as_str()].into(), deadline).await
    }
}
