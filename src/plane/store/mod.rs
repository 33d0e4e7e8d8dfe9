//! The one store behind all three services. Memory serves; the log keeps.
//!
//! - Every change has a revision of its own, and revisions only grow, across restarts too.
//! - A transaction's changes reach the log, the readers and the watchers together or not at all.
//! - Readers and watchers see only what the log has synced. Transactions also see what is waiting for it.
//! - Transactions that wait together share one sync.
//! - A watcher never holds up a writer: one that falls behind the history is told so.

mod disk;
mod entry;
mod etcd;
mod log;
mod record;
mod state;
#[cfg(test)]
mod tests;
mod transaction;
mod watch;

use std::sync::Arc;
use std::sync::mpsc;
use std::thread::JoinHandle;

use parking_lot::{Mutex, RwLock};
use tokio::sync::oneshot;

pub(crate) use disk::DiskLog;
pub(crate) use entry::{Change, Entry};
pub(crate) use etcd::{EtcdLog, EtcdOptions};
pub(crate) use log::{Log, StoreError};
pub(crate) use record::Record;
pub(crate) use state::{Compacted, Reader, Size};
pub(crate) use transaction::Transaction;
pub(crate) use watch::Watch;

use state::State;

#[derive(Clone)]
pub(crate) struct Store {
    state: Arc<RwLock<State>>,
    syncer: Option<Arc<Syncer>>,
    /// It can write while this is the state's.
    term: u64,
}

/// The thread that owns the log.
struct Syncer {
    orders: mpsc::Sender<Order>,
    largest_entry: usize,
    thread: Mutex<Option<JoinHandle<()>>>,
}

enum Order {
    Sync,
    Close,
}

impl Store {
    /// A store that keeps nothing.
    pub(crate) fn ephemeral() -> Self {
        Self { state: Arc::default(), syncer: None, term: 0 }
    }

    pub(crate) fn open<L: Log>(mut log: L) -> Result<Self, StoreError> {
        let (revision, entries) = log.load()?;
        let state = Arc::new(RwLock::new(State::loaded(revision, entries)));
        let (orders, inbox) = mpsc::channel();
        let for_thread = state.clone();
        let thread = std::thread::Builder::new()
            .name("store".to_owned())
            .spawn(move || {
                while let Ok(Order::Sync) = inbox.recv() {
                    sync(&for_thread, &mut log);
                }
                for_thread.write().close();
            })
            .map_err(|cause| StoreError::new(format!("cannot start the store's thread: {cause}")))?;
        Ok(Self {
            state,
            syncer: Some(Arc::new(Syncer {
                orders,
                largest_entry: L::LARGEST_ENTRY,
                thread: Mutex::new(Some(thread)),
            })),
            term: 0,
        })
    }

    /// Runs `work` alone among writers and returns once its changes are synced. If it fails, nothing changes.
    /// `work` blocks every other user of the store, so hashing and I/O belong outside it.
    pub(crate) async fn transact<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let (value, synced) = self.submit(work)?;
        if let Some(synced) = synced {
            synced.await.unwrap_or_else(|_| Err(StoreError::closed()))?;
        }
        Ok(value)
    }

    fn submit<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<(T, Option<Synced>), E> {
        let mut state = self.state.write();
        if state.term != self.term {
            return Err(StoreError::new("the plane is stopping, or its state was replaced").into());
        }
        let mut transaction = Transaction::begin(&state);
        let value = work(&mut transaction)?;
        let changes = transaction.finish();
        let Some(syncer) = &self.syncer else {
            state.commit(changes);
            return Ok((value, None));
        };
        let most = syncer.largest_entry;
        if changes.iter().filter_map(|change| change.after.as_ref()).any(|entry| entry.bytes.len() > most) {
            return Err(StoreError::new(format!("request is too large: the log keeps {most} bytes an object")).into());
        }
        let synced = state.enqueue(changes)?;
        if synced.is_some() {
            syncer.orders.send(Order::Sync).map_err(|_| StoreError::closed())?;
        }
        Ok((value, synced))
    }

    /// The latest synced revision. Anything derived from the store is current while this stays the same.
    pub(crate) fn revision(&self) -> u64 {
        self.state.read().revision()
    }

    pub(crate) fn size(&self) -> Size {
        self.state.read().size()
    }

    /// Why the log refused the last write, if it did.
    pub(crate) fn failure(&self) -> Option<StoreError> {
        self.state.read().failure.clone()
    }

    pub(crate) fn has_any(&self, prefix: &str) -> bool {
        self.state.read().has_any(prefix)
    }

    /// Whether anything under `prefix` may have changed after the revision `seen`, which is then moved up to now.
    pub(crate) fn changed_since(&self, prefix: &str, seen: &mut u64) -> bool {
        let state = self.state.read();
        let changes = state.changes_after(std::mem::replace(seen, state.revision()));
        changes.ok().is_none_or(|mut changes| changes.any(|change| change.key.starts_with(prefix)))
    }

    /// The entries under `prefix` as they were at `revision` (or are now), in key order, and that revision.
    pub(crate) fn list_at(&self, prefix: &str, revision: Option<u64>) -> Result<(Vec<Arc<Entry>>, u64), Compacted> {
        let state = self.state.read();
        let revision = revision.unwrap_or(state.revision());
        Ok((state.page_at(prefix, "", usize::MAX, revision)?, revision))
    }

    /// The first `most` of those entries whose keys come after `after`. It costs what the page holds, not the list.
    pub(crate) fn page_at(
        &self,
        prefix: &str,
        after: &str,
        most: usize,
        revision: u64,
    ) -> Result<Vec<Arc<Entry>>, Compacted> {
        self.state.read().page_at(prefix, after, most, revision)
    }

    /// Every change under `prefix` after `revision`, once each and in order.
    pub(crate) fn watch(&self, prefix: impl Into<String>, revision: u64) -> Watch {
        Watch::new(self.state.clone(), prefix.into(), revision)
    }

    /// Every entry at one instant, and that instant's revision.
    pub(crate) fn everything(&self) -> (Vec<Arc<Entry>>, u64) {
        let state = self.state.read();
        (state.list(""), state.revision())
    }

    pub(crate) fn last_changed(&self) -> Option<Arc<str>> {
        let state = self.state.read();
        Some(state.changes_after(state.revision().checked_sub(1)?).ok()?.next_back()?.key.clone())
    }

    /// A handle that alone, with its clones, can write from now on.
    pub(crate) fn take_over(&self) -> Self {
        let mut state = self.state.write();
        state.term += 1;
        Self { term: state.term, ..self.clone() }
    }

    /// Later changes get revisions above this one.
    pub(crate) fn skip_to(&self, revision: u64) {
        self.state.write().skip_to(revision);
    }

    /// No watch or list can go on from an earlier revision.
    pub(crate) fn forget_history(&self) {
        self.state.write().forget_history();
    }

    /// Finishes the queued writes and closes the log. Later writes fail.
    pub(crate) fn close(&self) {
        if let Some(syncer) = &self.syncer
            && syncer.orders.send(Order::Close).is_ok()
            && let Some(thread) = syncer.thread.lock().take()
        {
            // A panic there was already reported, and its waiters told.
            let _ = thread.join();
        }
    }
}

type Synced = oneshot::Receiver<Result<(), StoreError>>;

fn sync(state: &RwLock<State>, log: &mut impl Log) {
    let mut batch = state.write().take_queue();
    let outcome = if batch.changes.is_empty() { Ok(()) } else { log.append(&batch.changes) };
    let mut state = state.write();
    if !batch.changes.is_empty() {
        state.failure = outcome.clone().err();
    }
    match outcome {
        Ok(()) => state.commit(batch.changes),
        // Whatever queued up meanwhile was built on the lost changes.
        Err(_) => batch.waiters.extend(state.abandon_pending().waiters),
    }
    drop(state);
    for waiter in batch.waiters {
        // A writer that stopped waiting still had its write made.
        let _ = waiter.send(outcome.clone());
    }
}

impl Reader for Store {
    fn get(&self, key: &str) -> Option<Arc<Entry>> {
        self.state.read().get(key)
    }

    fn list(&self, prefix: &str) -> Vec<Arc<Entry>> {
        self.state.read().list(prefix)
    }
}
