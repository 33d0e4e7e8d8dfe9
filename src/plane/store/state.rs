//! The store's memory: what is synced, its recent history, and what waits for the log.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Bound;
use std::sync::Arc;

use tokio::sync::oneshot;

use super::watch::Interest;
use super::{Change, Entry, Record, StoreError, Synced};

/// How far a watcher or a paged list may fall behind.
pub(super) const HISTORY_CHANGES: usize = 10_000;
const HISTORY_BYTES: usize = 32 << 20;
/// A replaced version keeps its decoded forms for this many changes, by when most watchers are past it.
const FRESH_CHANGES: usize = 512;

/// Reading, from the store or inside a transaction.
pub(crate) trait Reader {
    fn get(&self, key: &str) -> Option<Arc<Entry>>;

    /// The entries whose keys begin with `prefix`, in key order.
    fn list(&self, prefix: &str) -> Vec<Arc<Entry>>;

    fn record<R: Record>(&self, id: &str) -> Option<Arc<R>> {
        R::of(&*self.get(&R::key(id))?)
    }

    fn records<R: Record>(&self) -> Vec<Arc<R>> {
        self.records_under("")
    }

    /// The records whose ids begin with `prefix`, in id order.
    fn records_under<R: Record>(&self, prefix: &str) -> Vec<Arc<R>> {
        self.list(&R::key(prefix)).iter().filter_map(|entry| R::of(entry)).collect()
    }
}

/// The history no longer reaches back to the revision asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Compacted {
    pub(crate) oldest: u64,
}

pub(crate) struct Size {
    pub(crate) objects: usize,
    pub(crate) watchers: usize,
}

#[derive(Default)]
pub(super) struct Batch {
    pub(super) changes: Vec<Change>,
    pub(super) waiters: Vec<oneshot::Sender<Result<(), StoreError>>>,
}

#[derive(Default)]
pub(super) struct State {
    entries: BTreeMap<Arc<str>, Arc<Entry>>,
    /// Holds every change after `forgotten`, up to the synced revision.
    history: VecDeque<Change>,
    history_bytes: usize,
    forgotten: u64,
    /// The latest unsynced change of each key.
    pub(super) pending: BTreeMap<Arc<str>, Change>,
    /// The last revision handed out, synced or not.
    issued: u64,
    queue: Batch,
    closed: bool,
    pub(super) term: u64,
    pub(super) failure: Option<StoreError>,
    pub(super) watchers: Vec<Arc<Interest>>,
}

impl State {
    pub(super) fn loaded(revision: u64, entries: Vec<Arc<Entry>>) -> Self {
        let entries = entries.into_iter().map(|entry| (entry.key.clone(), entry)).collect();
        Self { entries, forgotten: revision, issued: revision, ..Self::default() }
    }

    pub(super) fn revision(&self) -> u64 {
        self.history.back().map_or(self.forgotten, |change| change.revision)
    }

    pub(super) fn size(&self) -> Size {
        let watchers = self.watchers.iter().filter(|watcher| Arc::strong_count(watcher) > 1).count();
        Size { objects: self.entries.len(), watchers }
    }

    pub(super) fn has_any(&self, prefix: &str) -> bool {
        under(&self.entries, prefix).next().is_some()
    }

    pub(super) fn issued(&self) -> u64 {
        self.issued.max(self.revision())
    }

    pub(super) fn skip_to(&mut self, revision: u64) {
        self.issued = self.issued.max(revision);
    }

    pub(super) fn forget_history(&mut self) {
        (self.forgotten, self.history_bytes) = (self.revision(), 0);
        self.history.clear();
    }

    pub(super) fn changes_after(&self, revision: u64) -> Result<impl DoubleEndedIterator<Item = &Change>, Compacted> {
        if revision < self.forgotten {
            return Err(Compacted { oldest: self.forgotten });
        }
        Ok(self.history.range(self.history.partition_point(|change| change.revision <= revision)..))
    }

    pub(super) fn page_at(
        &self,
        prefix: &str,
        after: &str,
        most: usize,
        revision: u64,
    ) -> Result<Vec<Arc<Entry>>, Compacted> {
        let later =
            self.changes_after(revision)?.filter(|change| change.key.starts_with(prefix) && *change.key > *after);
        let undone: Vec<_> = later.rev().map(|change| (&change.key, &change.before)).collect();
        let start = if after < prefix { Bound::Included(prefix) } else { Bound::Excluded(after) };
        // Undoing a change takes at most one entry off the page.
        let now = under_from(&self.entries, prefix, start).take(most.saturating_add(undone.len())).cloned();
        let mut page = overlay(now.collect(), undone.into_iter());
        page.truncate(most);
        Ok(page)
    }

    /// Queues changes for the log. Even with none, a transaction waits for the pending ones that it may have read.
    pub(super) fn enqueue(&mut self, changes: Vec<Change>) -> Result<Option<Synced>, StoreError> {
        if changes.is_empty() && self.pending.is_empty() {
            return Ok(None);
        }
        if self.closed {
            return Err(StoreError::closed());
        }
        for change in changes {
            self.issued = change.revision;
            self.pending.insert(change.key.clone(), change.clone());
            self.queue.changes.push(change);
        }
        let (waiter, synced) = oneshot::channel();
        self.queue.waiters.push(waiter);
        Ok(Some(synced))
    }

    pub(super) fn take_queue(&mut self) -> Batch {
        std::mem::take(&mut self.queue)
    }

    /// Forgets all that is not synced. Its revisions are not used again.
    pub(super) fn abandon_pending(&mut self) -> Batch {
        self.pending.clear();
        self.take_queue()
    }

    pub(super) fn close(&mut self) {
        self.closed = true;
        self.abandon_pending();
    }

    pub(super) fn commit(&mut self, changes: Vec<Change>) {
        self.watchers.retain(|watcher| Arc::strong_count(watcher) > 1);
        self.watchers.iter().for_each(|watcher| watcher.note(&changes));
        for change in changes {
            if self.pending.get(&change.key).is_some_and(|latest| latest.revision == change.revision) {
                self.pending.remove(&change.key);
            }
            match &change.after {
                Some(entry) => self.entries.insert(change.key.clone(), entry.clone()),
                None => self.entries.remove(&change.key),
            };
            self.history_bytes += retained_bytes(&change);
            self.history.push_back(change);
            if let Some(Change { before: Some(stale), .. }) = self.history.iter().nth_back(FRESH_CHANGES) {
                stale.forget_views();
            }
        }
        while (self.history.len() > HISTORY_CHANGES || self.history_bytes > HISTORY_BYTES)
            && let Some(oldest) = self.history.pop_front()
        {
            self.history_bytes -= retained_bytes(&oldest);
            self.forgotten = oldest.revision;
        }
    }
}

impl Reader for State {
    fn get(&self, key: &str) -> Option<Arc<Entry>> {
        self.entries.get(key).cloned()
    }

    fn list(&self, prefix: &str) -> Vec<Arc<Entry>> {
        under(&self.entries, prefix).cloned().collect()
    }
}

/// What only the history keeps alive.
fn retained_bytes(change: &Change) -> usize {
    change.before.as_ref().map_or(0, |entry| entry.bytes.len())
}

pub(super) fn under<'a, V>(map: &'a BTreeMap<Arc<str>, V>, prefix: &'a str) -> impl Iterator<Item = &'a V> {
    under_from(map, prefix, Bound::Included(prefix))
}

fn under_from<'a, V>(
    map: &'a BTreeMap<Arc<str>, V>,
    prefix: &'a str,
    start: Bound<&str>,
) -> impl Iterator<Item = &'a V> {
    map.range::<str, _>((start, Bound::Unbounded))
        .take_while(move |(key, _)| key.starts_with(prefix))
        .map(|(_, value)| value)
}

/// `entries` with `versions` laid over them in turn; a missing version removes its key.
pub(super) fn overlay<'a>(
    entries: Vec<Arc<Entry>>,
    versions: impl Iterator<Item = (&'a Arc<str>, &'a Option<Arc<Entry>>)>,
) -> Vec<Arc<Entry>> {
    let mut versions = versions.peekable();
    if versions.peek().is_none() {
        return entries;
    }
    let mut merged: BTreeMap<_, _> = entries.into_iter().map(|entry| (entry.key.clone(), Some(entry))).collect();
    merged.extend(versions.map(|(key, version)| (key.clone(), version.clone())));
    merged.into_values().flatten().collect()
}
