//! A reader of the store's history that waits for more. Only a change under its prefix wakes it.

use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use tokio::sync::Notify;

use super::state::State;
use super::{Change, Compacted};

/// Bounds how long one watcher holds the store's lock, and how much it holds in memory.
const LARGEST_BATCH: usize = 512;

/// What the store keeps of a watcher.
pub(super) struct Interest {
    prefix: String,
    /// While there may be changes that the watcher has not seen: the revision before the first of them.
    unread_after: Mutex<Option<u64>>,
    wake: Notify,
}

impl Interest {
    pub(super) fn note(&self, changes: &[Change]) {
        if let Some(first) = changes.iter().find(|change| change.key.starts_with(&self.prefix)) {
            self.unread_after.lock().get_or_insert(first.revision - 1);
            self.wake.notify_one();
        }
    }
}

pub(crate) struct Watch {
    state: Arc<RwLock<State>>,
    interest: Arc<Interest>,
}

impl Watch {
    pub(super) fn new(state: Arc<RwLock<State>>, prefix: String, revision: u64) -> Self {
        let interest = Arc::new(Interest { prefix, unread_after: Mutex::new(Some(revision)), wake: Notify::new() });
        state.write().watchers.push(interest.clone());
        Self { state, interest }
    }

    /// The revision up to which every change has been returned.
    pub(crate) fn revision(&self) -> u64 {
        let state = self.state.read();
        self.interest.unread_after.lock().unwrap_or(state.revision())
    }

    /// The next changes, at least one. Cancelling the wait loses nothing.
    pub(crate) async fn next(&mut self) -> Result<Vec<Change>, Compacted> {
        loop {
            let changes = self.ready()?;
            if !changes.is_empty() {
                return Ok(changes);
            }
            self.interest.wake.notified().await;
        }
    }

    fn ready(&mut self) -> Result<Vec<Change>, Compacted> {
        let state = self.state.read();
        let mut unread_after = self.interest.unread_after.lock();
        let Some(revision) = *unread_after else { return Ok(Vec::new()) };
        let ours = state.changes_after(revision)?.filter(|change| change.key.starts_with(&self.interest.prefix));
        let changes: Vec<_> = ours.take(LARGEST_BATCH).cloned().collect();
        *unread_after = changes.get(LARGEST_BATCH - 1).map(|last| last.revision);
        Ok(changes)
    }
}
