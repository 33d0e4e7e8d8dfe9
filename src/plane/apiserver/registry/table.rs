//! The kinds that are served at one moment, and the ways to look one up.

use std::collections::HashMap;
use std::sync::Arc;

use super::{KEY_ROOT, Kind, Registry};

#[derive(Clone, Default)]
pub(crate) struct Kinds {
    served: Vec<Arc<Kind>>,
    by_plural: HashMap<String, Vec<Arc<Kind>>>,
    by_name: HashMap<String, Vec<Arc<Kind>>>,
    /// The shape in which each resource is stored, by the name that its keys have.
    stored: HashMap<String, Arc<Kind>>,
}

impl Kinds {
    pub(super) fn of(kinds: Vec<Kind>) -> Self {
        let mut table = Self::default();
        for kind in kinds.into_iter().map(Arc::new) {
            if kind.stored_as.is_none() {
                table.stored.insert(kind.to_string(), kind.clone());
            }
            table.serve(kind);
        }
        table
    }

    /// Adds a definition's kinds, where the built-in groups do not come first.
    pub(crate) fn extend(&mut self, built_in: &Self, stored: &Arc<Kind>, versions: &[Arc<Kind>]) {
        if built_in.stored.contains_key(&stored.to_string()) {
            return;
        }
        self.stored.insert(stored.to_string(), stored.clone());
        let is_free = |kind: &&Arc<Kind>| !built_in.has_version(&kind.group, &kind.version);
        versions.iter().filter(is_free).for_each(|kind| self.serve(kind.clone()));
    }

    fn serve(&mut self, kind: Arc<Kind>) {
        self.by_plural.entry(kind.plural.clone()).or_default().push(kind.clone());
        self.by_name.entry(kind.name.clone()).or_default().push(kind.clone());
        self.served.push(kind);
    }

    /// Every served version of every kind.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.served.iter()
    }

    /// One kind for each collection in the store.
    pub(crate) fn stored(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.stored.values()
    }

    pub(super) fn named(&self, api_version: &str, name: &str) -> Option<&Arc<Kind>> {
        self.by_name.get(name)?.iter().find(|kind| kind.api_version == api_version)
    }

    fn has_version(&self, group: &str, version: &str) -> bool {
        self.iter().any(|kind| kind.group == group && kind.version == version)
    }

    fn at(&self, group: &str, version: &str, plural: &str) -> Option<&Arc<Kind>> {
        self.by_plural.get(plural)?.iter().find(|kind| kind.group == group && kind.version == version)
    }
}

impl Registry {
    /// This and the lookups below read the store, so none may be called inside a transaction.
    pub(crate) fn kinds(&self) -> Arc<Kinds> {
        self.catalog.kinds(&self.store, &self.built_in)
    }

    pub(crate) fn kind_named(&self, api_version: &str, name: &str) -> Option<Arc<Kind>> {
        self.look_up(&|kinds| kinds.named(api_version, name))
    }

    /// The kind that a URL names.
    pub(crate) fn kind_at(&self, group: &str, version: &str, plural: &str) -> Option<Arc<Kind>> {
        self.look_up(&|kinds| kinds.at(group, version, plural))
    }

    pub(crate) fn is_built_in(&self, group: &str, version: &str) -> bool {
        self.built_in.has_version(group, version)
    }

    /// The kind of the object that the store keeps under `key`.
    pub(crate) fn kind_holding(&self, key: &str) -> Option<Arc<Kind>> {
        let resource = key.strip_prefix(KEY_ROOT)?.split('/').next()?;
        self.look_up(&|kinds| kinds.stored.get(resource))
    }

    fn look_up(&self, find: &dyn Fn(&Kinds) -> Option<&Arc<Kind>>) -> Option<Arc<Kind>> {
        find(&self.built_in).cloned().or_else(|| find(&self.kinds()).cloned())
    }
}
