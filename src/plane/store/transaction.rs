//! Reads and writes that take effect together.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::state::{State, overlay, under};
use super::{Change, Entry, Reader, Record};

pub(crate) struct Transaction<'a> {
    state: &'a State,
    changes: Vec<Change>,
    /// Where in `changes` each key was last written.
    latest: BTreeMap<Arc<str>, usize>,
}

impl<'a> Transaction<'a> {
    pub(super) fn begin(state: &'a State) -> Self {
        Self { state, changes: Vec::new(), latest: BTreeMap::new() }
    }

    pub(super) fn finish(self) -> Vec<Change> {
        self.changes
    }

    /// The revision that the next write will get, for objects that carry theirs.
    pub(crate) fn next_revision(&self) -> u64 {
        self.state.issued() + self.changes.len() as u64 + 1
    }

    pub(crate) fn put(&mut self, key: &str, bytes: Vec<u8>) -> Arc<Entry> {
        let before = self.get(key);
        let key = before.as_ref().map_or_else(|| key.into(), |entry| entry.key.clone());
        let entry = Entry::new(key.clone(), self.next_revision(), bytes);
        self.change(key, before, Some(entry.clone()));
        entry
    }

    /// Returns what the key held.
    pub(crate) fn delete(&mut self, key: &str) -> Option<Arc<Entry>> {
        let before = self.get(key)?;
        self.change(before.key.clone(), Some(before.clone()), None);
        Some(before)
    }

    pub(crate) fn save<R: Record>(&mut self, record: &R) {
        let bytes = serde_json::to_vec(record).expect("a record has only string keys");
        self.put(&R::key(&record.id()), bytes);
    }

    /// Returns whether there was such a record.
    pub(crate) fn remove<R: Record>(&mut self, id: &str) -> bool {
        self.delete(&R::key(id)).is_some()
    }

    fn change(&mut self, key: Arc<str>, before: Option<Arc<Entry>>, after: Option<Arc<Entry>>) {
        self.latest.insert(key.clone(), self.changes.len());
        self.changes.push(Change { key, revision: self.next_revision(), before, after });
    }
}

impl Reader for Transaction<'_> {
    fn get(&self, key: &str) -> Option<Arc<Entry>> {
        let own = self.latest.get(key).map(|index| &self.changes[*index]);
        match own.or_else(|| self.state.pending.get(key)) {
            Some(change) => change.after.clone(),
            None => self.state.get(key),
        }
    }

    fn list(&self, prefix: &str) -> Vec<Arc<Entry>> {
        let own = under(&self.latest, prefix).map(|index| &self.changes[*index]);
        let unsynced = under(&self.state.pending, prefix).chain(own);
        overlay(self.state.list(prefix), unsynced.map(|change| (&change.key, &change.after)))
    }
}
