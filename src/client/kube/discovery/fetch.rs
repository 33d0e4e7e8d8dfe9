//! Asks a cluster what it serves, in the aggregated form where it has that.

use futures_util::{StreamExt, stream};
use serde_json::Value;

use crate::client::kube::call::segment;
use crate::client::kube::resource::split_api_version;
use crate::client::kube::{Call, Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";
const SIDE_BY_SIDE: usize = 16;

#[derive(Default)]
pub(super) struct Found {
    /// The core API first, and each group's preferred version before its others.
    pub(super) resources: Vec<Resource>,
    /// Group versions that are registered but do not answer.
    pub(super) unavailable: Vec<String>,
}

pub(super) async fn fetch(kube: &Kube) -> Result<Found> {
    let root = |path| async move { kube.json::<Value>(&Call::get(path).accept(AGGREGATED)).await };
    let (core, groups) = tokio::try_join!(root("/api"), root("/apis"))?;
    let mut found = Found::default();
    for root in [core, groups] {
        if root["kind"] == "APIGroupDiscoveryList" {
            found.add_aggregated(&root);
        } else {
            found.add_one_by_one(kube, &root).await;
        }
    }
    if found.resources.is_empty() {
        let message = format!("{} lists no Kubernetes resources", kube.config.server.origin().ascii_serialization());
        return Err(Error::new(Reason::Server, message).hint("check that the address is the API server's"));
    }
    Ok(found)
}

impl Found {
    fn add_aggregated(&mut self, root: &Value) {
        for group in root["items"].list() {
            for version in group["versions"].list() {
                let name = version["version"].text();
                if version["freshness"] == "Stale" {
                    self.unavailable.push(format!("{}/{name}", group.name()));
                    continue;
                }
                self.resources.extend(version["resources"].list().iter().map(|entry| Resource {
                    kind: entry["responseKind"]["kind"].shown(),
                    plural: entry["resource"].shown(),
                    singular: entry["singularResource"].shown(),
                    namespaced: entry["scope"] == "Namespaced",
                    ..shared_fields(group.name(), name, entry)
                }));
            }
        }
        // An entry with no kind is only a parent for subresources.
        self.resources.retain(|resource| !resource.kind.is_empty());
    }

    async fn add_one_by_one(&mut self, kube: &Kube, root: &Value) {
        let mut api_versions: Vec<String> = root["versions"].list().iter().map(Loose::shown).collect();
        for group in root["groups"].list() {
            let preferred = &group["preferredVersion"]["groupVersion"];
            let mut versions: Vec<_> = group["versions"].list().iter().map(|entry| &entry["groupVersion"]).collect();
            versions.sort_by_key(|version| *version != preferred);
            api_versions.extend(versions.into_iter().map(Loose::shown));
        }
        let asked = stream::iter(api_versions).map(|name| async move { (resources_of(kube, &name).await, name) });
        for (answer, api_version) in asked.buffered(SIDE_BY_SIDE).collect::<Vec<_>>().await {
            match answer {
                Ok(resources) => self.resources.extend(resources),
                Err(_) => self.unavailable.push(api_version),
            }
        }
    }
}

async fn resources_of(kube: &Kube, api_version: &str) -> Result<Vec<Resource>> {
    let (group, version) = split_api_version(api_version);
    let root = if group.is_empty() { "/api".to_owned() } else { format!("/apis/{}", segment("group", group)?) };
    let list: Value = kube.json(&Call::get(format!("{root}/{}", segment("version", version)?))).await?;
    let whole = list["resources"].list().iter().filter(|entry| !entry["name"].text().contains('/'));
    let resource = |entry: &Value| Resource {
        kind: entry["kind"].shown(),
        plural: entry["name"].shown(),
        singular: entry["singularName"].shown(),
        namespaced: entry["namespaced"] == true,
        ..shared_fields(group, version, entry)
    };
    Ok(whole.map(resource).collect())
}

/// What both forms of discovery spell alike.
fn shared_fields(group: &str, version: &str, entry: &Value) -> Resource {
    let words = |field: &str| entry[field].list().iter().map(Loose::shown).collect();
    Resource {
        group: group.to_owned(),
        version: version.to_owned(),
        short_names: words("shortNames"),
        categories: words("categories"),
        verbs: words("verbs"),
        ..Resource::default()
    }
}
