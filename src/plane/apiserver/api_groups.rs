//! The API groups in the order that clients should prefer them, and the two forms in which `/apis` lists them.

use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names::version_priority;

pub(super) const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";

/// kubectl gives a name that two groups have to the earlier. Other groups follow these, by name.
const PRIORITY: &str = "apiregistration.k8s.io apps events.k8s.io authentication.k8s.io authorization.k8s.io \
    autoscaling batch certificates.k8s.io networking.k8s.io policy rbac.authorization.k8s.io storage.k8s.io \
    admissionregistration.k8s.io apiextensions.k8s.io scheduling.k8s.io coordination.k8s.io node.k8s.io \
    discovery.k8s.io resource.k8s.io flowcontrol.apiserver.k8s.io";

pub(super) struct GroupVersion {
    pub(super) group: String,
    pub(super) version: String,
    /// As an `APIResourceList` has them. `None` if its server cannot be asked.
    pub(super) resources: Option<Vec<Value>>,
}

pub(super) fn sort(all: &mut [GroupVersion]) {
    all.sort_by_cached_key(|each| {
        let rank = PRIORITY.split(' ').position(|name| name == each.group).unwrap_or(usize::MAX);
        (rank, each.group.clone(), version_priority(&each.version))
    });
}

/// The versions of each group, from a sorted list.
pub(super) fn groups(all: &[GroupVersion]) -> impl Iterator<Item = &[GroupVersion]> {
    all.chunk_by(|one, other| one.group == other.group)
}

/// An `APIGroup`.
pub(super) fn plain(versions: &[GroupVersion]) -> Value {
    let link = |each: &GroupVersion| json!({"groupVersion": format!("{}/{}", each.group, each.version), "version": each.version});
    let links: Value = versions.iter().map(link).collect();
    json!({"name": versions.first().map(|first| &first.group), "preferredVersion": links[0], "versions": links})
}

/// Every resource of every group in one document, which saves a client a request for each.
pub(super) fn aggregated(all: &[GroupVersion]) -> Value {
    let version = |each: &GroupVersion| {
        let mut entry =
            json!({"version": each.version, "freshness": each.resources.as_ref().map_or("Stale", |_| "Current")});
        entry.set("resources", each.resources.as_deref().map(nest));
        entry
    };
    let group = |versions: &[GroupVersion]| {
        let mut metadata = json!({});
        metadata.set("name", versions.first().map(|first| &*first.group).filter(|name| !name.is_empty()));
        json!({"metadata": metadata, "versions": versions.iter().map(version).collect::<Value>()})
    };
    json!({"kind": "APIGroupDiscoveryList", "apiVersion": "apidiscovery.k8s.io/v2", "metadata": {},
        "items": groups(all).map(group).collect::<Value>()})
}

/// Puts each subresource inside the resource that comes before it.
fn nest(resources: &[Value]) -> Vec<Value> {
    let mut nested: Vec<Value> = Vec::new();
    for listed in resources {
        let answer = json!({"group": listed.text("group"), "version": listed.text("version"), "kind": listed["kind"]});
        let mut entry = json!({"responseKind": answer, "verbs": listed["verbs"]});
        if let Some((parent, name)) = listed.text("name").split_once('/') {
            entry.set("subresource", name);
            if let Some(parent) = nested.iter_mut().rfind(|resource| resource["resource"] == parent) {
                parent.append("subresources", entry);
            }
            continue;
        }
        entry.set("resource", listed.text("name"));
        entry.set("singularResource", listed.text("singularName"));
        entry.set("scope", if listed["namespaced"] == true { "Namespaced" } else { "Cluster" });
        ["shortNames", "categories"].iter().for_each(|names| entry.set(names, listed[names].clone()));
        nested.push(entry);
    }
    nested
}
