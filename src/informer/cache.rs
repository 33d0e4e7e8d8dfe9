//! The local copy, with its indexes.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Bound;
use std::sync::Arc;

use parking_lot::RwLock;

use super::{Delta, Watched};

/// A named way to find objects: the values that each one is filed under.
pub(crate) struct Indexer<T> {
    pub(crate) name: &'static str,
    pub(crate) values: fn(&T) -> Vec<String>,
}

pub(crate) struct Cache<T> {
    contents: RwLock<Contents<T>>,
}

struct Contents<T> {
    objects: BTreeMap<Arc<str>, Arc<T>>,
    indexes: Vec<Index<T>>,
}

impl<T> Contents<T> {
    fn filed(&self, name: &str, value: &str) -> Option<&BTreeSet<Arc<str>>> {
        let index = self.indexes.iter().find(|index| index.indexer.name == name);
        debug_assert!(index.is_some(), "no indexer is called {name}");
        index?.keys.get(value)
    }
}

struct Index<T> {
    indexer: Indexer<T>,
    keys: HashMap<String, BTreeSet<Arc<str>>>,
}

impl<T> Index<T> {
    fn refile(&mut self, key: &Arc<str>, old: Option<&Arc<T>>, new: Option<&Arc<T>>) {
        let [old, new] = [old, new].map(|state| state.map(|object| (self.indexer.values)(object)).unwrap_or_default());
        if old == new {
            return;
        }
        for value in old {
            if self.keys.get_mut(&value).is_some_and(|keys| keys.remove(key) && keys.is_empty()) {
                self.keys.remove(&value);
            }
        }
        for value in new {
            self.keys.entry(value).or_default().insert(key.clone());
        }
    }
}

impl<T: Watched> Cache<T> {
    pub(super) fn new(indexers: Vec<Indexer<T>>) -> Self {
        let indexes = indexers.into_iter().map(|indexer| Index { indexer, keys: HashMap::new() }).collect();
        Self { contents: RwLock::new(Contents { objects: BTreeMap::new(), indexes }) }
    }

    /// Adds an index, unless one has this name.
    pub(crate) fn index(&self, indexer: Indexer<T>) {
        let Contents { objects, indexes } = &mut *self.contents.write();
        if indexes.iter().all(|index| index.indexer.name != indexer.name) {
            let mut index = Index { indexer, keys: HashMap::new() };
            objects.iter().for_each(|(key, object)| index.refile(key, None, Some(object)));
            indexes.push(index);
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<Arc<T>> {
        self.contents.read().objects.get(key).cloned()
    }

    /// The objects that the indexer called `name` files under `value`, in key order.
    pub(crate) fn find(&self, name: &str, value: &str) -> Vec<Arc<T>> {
        let contents = self.contents.read();
        let keys = contents.filed(name, value);
        keys.into_iter().flatten().filter_map(|key| contents.objects.get(key).cloned()).collect()
    }

    /// How many objects [`Self::find`] would return.
    pub(crate) fn count(&self, name: &str, value: &str) -> usize {
        self.contents.read().filed(name, value).map_or(0, BTreeSet::len)
    }

    /// The objects whose keys begin with `prefix`, in key order.
    pub(crate) fn under(&self, prefix: &str) -> Vec<Arc<T>> {
        let contents = self.contents.read();
        let from = contents.objects.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        from.take_while(|(key, _)| key.starts_with(prefix)).map(|(_, object)| object.clone()).collect()
    }

    pub(super) fn put(&self, new: Arc<T>, deltas: &mut Vec<Delta<T>>) {
        match self.replace(&new.key(), Some(&new)) {
            None => deltas.push(Delta::Added(new)),
            Some(old) if old.uid() != new.uid() => deltas.extend([Delta::Vanished(old), Delta::Added(new)]),
            Some(old) if old.version() != new.version() => deltas.push(Delta::Updated { old, new }),
            Some(_) => {}
        }
    }

    pub(super) fn delete(&self, last: Arc<T>, deltas: &mut Vec<Delta<T>>) {
        if self.replace(&last.key(), None).is_some() {
            deltas.push(Delta::Deleted(last));
        }
    }

    /// Drops what a finished list did not have.
    pub(super) fn retain(&self, listed: &HashSet<String>, deltas: &mut Vec<Delta<T>>) {
        let missing: Vec<_> =
            self.contents.read().objects.keys().filter(|key| !listed.contains(&***key)).cloned().collect();
        deltas.extend(missing.iter().filter_map(|key| self.replace(key, None)).map(Delta::Vanished));
    }

    fn replace(&self, key: &str, new: Option<&Arc<T>>) -> Option<Arc<T>> {
        let Contents { objects, indexes } = &mut *self.contents.write();
        let (key, old) = objects.remove_entry(key).map_or_else(|| (key.into(), None), |(key, old)| (key, Some(old)));
        indexes.iter_mut().for_each(|index| index.refile(&key, old.as_ref(), new));
        objects.extend(new.map(|new| (key, new.clone())));
        old
    }
}
