//! A reader of the store's history that waits for more.

use std::sync::Arc;

use super::{Change, Compacted, Shared};

/// Bounds how long one watcher holds the store's lock, and how much it holds in memory.
const LARGEST_BATCH: usize = 512;

pub(crate) struct Watch {
    shared: Arc<Shared>,
    published: tokio::sync::watch::Receiver<u64>,
    prefix: String,
    revision: u64,
}

impl Watch {
    pub(super) fn new(shared: Arc<Shared>, prefix: String, revision: u64) -> Self {
        Self { published: shared.published.subscribe(), shared, prefix, revision }
    }

    /// The revision up to which every change has been returned.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The next changes, at least one. Cancelling the wait loses nothing.
    pub(crate) async fn next(&mut self) -> Result<Vec<Change>, Compacted> {
        loop {
            self.published.mark_unchanged();
            let changes = self.ready()?;
            if !changes.is_empty() {
                return Ok(changes);
            }
            // The sender lives in `shared`, which we hold.
            let _ = self.published.changed().await;
        }
    }

    fn ready(&mut self) -> Result<Vec<Change>, Compacted> {
        let state = self.shared.state.read();
        let mut changes = Vec::new();
        for change in state.changes_after(self.revision)? {
            self.revision = change.revision;
            if change.key.starts_with(&self.prefix) {
                changes.push(change.clone());
                if changes.len() == LARGEST_BATCH {
                    break;
                }
            }
        }
        Ok(changes)
    }
}
