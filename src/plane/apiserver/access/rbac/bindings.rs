//! Finds a user's bindings without reading the others.
//!
//! Each question first asks the store whether any binding has changed, so an answer is never stale.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;

use super::role::Metadata;
use super::{RoleRef, prefix};
use crate::plane::apiserver::access::User;
use crate::plane::apiserver::registry::stored;
use crate::plane::store::{Reader, Store};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Binding {
    metadata: Metadata,
    role_ref: RoleRef,
    subjects: Vec<Subject>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Subject {
    kind: String,
    name: String,
    namespace: Option<String>,
}

/// One subject of one binding.
pub(crate) struct Bound {
    pub(crate) role: RoleRef,
    /// The binding's place in its scope, and the subject's in the binding.
    place: (usize, usize),
    description: String,
}

#[derive(Default)]
pub(crate) struct Bindings {
    cluster: Mutex<Indexes>,
    namespaced: Mutex<Indexes>,
}

#[derive(Default)]
struct Indexes {
    /// The store's revision up to which changes have been looked at.
    seen: u64,
    by_namespace: HashMap<String, Index>,
}

#[derive(Default)]
struct Index {
    users: HashMap<String, Vec<Arc<Bound>>>,
    groups: HashMap<String, Vec<Arc<Bound>>>,
}

impl Bindings {
    /// Those of the cluster and then those of `namespace`, each in name order.
    pub(crate) fn of(&self, store: &Store, user: &User, namespace: &str) -> Vec<Arc<Bound>> {
        let mut found = self.cluster.lock().find(store, "clusterrolebindings", "", user);
        if !namespace.is_empty() {
            found.extend(self.namespaced.lock().find(store, "rolebindings", namespace, user));
        }
        found
    }
}

impl Indexes {
    fn find(&mut self, store: &Store, plural: &str, namespace: &str, user: &User) -> Vec<Arc<Bound>> {
        if store.changed_since(&prefix(plural, ""), &mut self.seen) {
            self.by_namespace.clear();
        }
        if !self.by_namespace.contains_key(namespace) {
            let entries = store.list(&prefix(plural, namespace));
            // Anyone can ask about any namespace, so an empty one must take no room.
            if entries.is_empty() {
                return Vec::new();
            }
            let bindings = entries.iter().flat_map(|entry| stored::typed(entry));
            self.by_namespace.insert(namespace.to_owned(), Index::of(bindings, namespace));
        }
        let index = &self.by_namespace[namespace];
        let through_groups = user.groups.iter().filter_map(|group| index.groups.get(group));
        let mut found: Vec<_> = through_groups.chain(index.users.get(&user.name)).flatten().cloned().collect();
        found.sort_by_key(|bound| bound.place);
        found.dedup_by_key(|bound| bound.place.0);
        found
    }
}

impl Index {
    fn of(bindings: impl Iterator<Item = Arc<Binding>>, namespace: &str) -> Self {
        let mut index = Self::default();
        for (place, binding) in bindings.enumerate() {
            let (role, name) = (&binding.role_ref, &binding.metadata.name);
            let title = match namespace {
                "" => format!("ClusterRoleBinding {name:?}"),
                _ => format!("RoleBinding {:?}", format!("{name}/{namespace}")),
            };
            for (within, Subject { kind, name, namespace: given }) in binding.subjects.iter().enumerate() {
                let home = given.as_deref().filter(|home| !home.is_empty()).unwrap_or(namespace);
                let (map, key, shown) = match kind.as_str() {
                    "Group" => (&mut index.groups, name.clone(), name.clone()),
                    "User" => (&mut index.users, name.clone(), name.clone()),
                    _ => (&mut index.users, User::account_name(home, name), format!("{name}/{home}")),
                };
                let description = format!("{title} of {} {:?} to {kind} {shown:?}", role.kind, role.name);
                let bound = Bound { role: role.clone(), place: (place, within), description };
                map.entry(key).or_default().push(Arc::new(bound));
            }
        }
        index
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}
