//! Watches one object until it passes a test.

use std::sync::Arc;

use futures_util::StreamExt;
use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::wait::is_passing;
use super::write::Found;
use crate::client::kube::Kube;
use crate::error::{Error, Reason, Result};
use crate::informer::Update;
use crate::model::kube::loose::Loose;

/// `is_done` sees the object as it is now, and then after each change.
pub(crate) async fn follow(
    kube: &Arc<Kube>,
    found: &Found,
    deadline: Option<Instant>,
    is_done: &mut (impl FnMut(&Value) -> Result<bool> + ?Sized),
) -> Result<()> {
    let (named, mut seen) = (found.object.label(), false);
    let mut updates = kube.watch_objects(&found.collection().only(found.object.name()))?;
    let deleted = || Error::new(Reason::NotFound, "object has been deleted").context(&named);
    loop {
        // The first list is read whatever the deadline.
        let update = match deadline.filter(|_| seen) {
            Some(deadline) => timeout_at(deadline, updates.next()).await.ok().flatten(),
            None => updates.next().await,
        };
        match update {
            Some(Update::Changed(deltas)) => {
                for delta in deltas {
                    seen = true;
                    if delta.is_gone() {
                        return Err(deleted());
                    } else if is_done(&delta.object().0)? {
                        return Ok(());
                    }
                }
            }
            Some(Update::Synced) if !seen => return Err(deleted()),
            Some(Update::Failed(error)) if !seen || !is_passing(&error) => return Err(error),
            Some(_) => {}
            None => {
                let error = Error::new(Reason::Timeout, format!("timed out waiting for the condition on {named}"));
                return Err(error.hint(format!("see `cairn describe {named}`")));
            }
        }
    }
}
