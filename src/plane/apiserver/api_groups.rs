//! The API groups in the order that clients should prefer them, and the two forms in which `/apis` lists them.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::registry::Kind;
use crate::model::kube::edit::Edit;
use crate::model::kube::names::version_priority;

pub(super) const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";

/// kubectl gives a name that two groups have to the higher.
const PRIORITIES: [(&str, i64); 19] = [
    ("", 18_000),
    ("apiregistration.k8s.io", 18_000),
    ("apps", 17_800),
    ("events.k8s.io", 17_750),
    ("authentication.k8s.io", 17_700),
    ("authorization.k8s.io", 17_600),
    ("autoscaling", 17_500),
    ("batch", 17_400),
    ("networking.k8s.io", 17_200),
    ("policy", 17_100),
    ("rbac.authorization.k8s.io", 17_000),
    ("storage.k8s.io", 16_800),
    ("admissionregistration.k8s.io", 16_700),
    ("apiextensions.k8s.io", 16_700),
    ("scheduling.k8s.io", 16_600),
    ("coordination.k8s.io", 16_500),
    ("node.k8s.io", 16_300),
    ("discovery.k8s.io", 16_200),
    ("resource.k8s.io", 16_200),
];

/// The `groupPriorityMinimum` and `versionPriority` of a kind that the plane serves itself.
pub(crate) fn priority(kind: &Kind) -> (i64, i64) {
    let of_version = match kind.api_version.as_str() {
        "v1" => 1,
        "autoscaling/v2" => 30,
        "resource.k8s.io/v1" => 21,
        _ => 15,
    };
    PRIORITIES
        .iter()
        .find(|(group, _)| *group == kind.group)
        .map_or((1000, 100), |(_, of_group)| (*of_group, of_version))
}

pub(super) struct GroupVersion {
    pub(super) group: String,
    pub(super) version: String,
    /// Of the group, whose highest counts, and of the version.
    pub(super) priority: (i64, i64),
    /// As an `APIResourceList` has them. `None` if its server cannot be asked.
    pub(super) resources: Option<Vec<Value>>,
}

pub(super) fn sort(all: &mut [GroupVersion]) {
    let mut highest = HashMap::new();
    for GroupVersion { group, priority: (of_group, _), .. } in &*all {
        highest.entry(group.clone()).and_modify(|known| *known = *of_group.max(known)).or_insert(*of_group);
    }
    all.sort_by_cached_key(|each| {
        (-highest[&each.group], each.group.clone(), -each.priority.1, version_priority(&each.version))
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
