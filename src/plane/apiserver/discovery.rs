//! What the server says of itself: health, version, groups and resources.

use std::collections::{BTreeMap, BTreeSet};

use aws_lc_rs::digest::{SHA256, digest};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http::{HeaderMap, StatusCode, header};
use serde_json::{Value, json};

use super::api_groups::{self, AGGREGATED, GroupVersion};
use super::registry::{Kind, Kinds, Subresource};
use super::{ApiServer, KUBERNETES_VERSION, reply};
use crate::model::kube::edit::Edit;
pub(crate) use crate::model::oci::manifest::architecture;
use crate::plane::metrics;

pub(super) const PUBLIC_PATHS: [&str; 4] = ["/healthz", "/livez", "/readyz", "/version"];

pub(super) struct SubresourceRoute {
    pub(super) subresource: Subresource,
    pub(super) name: &'static str,
    pub(super) verbs: &'static [&'static str],
    /// What is sent and answered there, if not the object's own kind.
    pub(super) kind: Option<&'static str>,
}

const READ_WRITE: &[&str] = &["get", "patch", "update"];
const CONNECT: &[&str] = &["create", "get"];

pub(super) const SUBRESOURCES: [SubresourceRoute; 12] = [
    SubresourceRoute { subresource: Subresource::Exec, name: "exec", verbs: CONNECT, kind: Some("PodExecOptions") },
    SubresourceRoute {
        subresource: Subresource::Attach,
        name: "attach",
        verbs: CONNECT,
        kind: Some("PodAttachOptions"),
    },
    SubresourceRoute {
        subresource: Subresource::PortForward,
        name: "portforward",
        verbs: CONNECT,
        kind: Some("PodPortForwardOptions"),
    },
    SubresourceRoute {
        subresource: Subresource::EphemeralContainers,
        name: "ephemeralcontainers",
        verbs: READ_WRITE,
        kind: None,
    },
    SubresourceRoute { subresource: Subresource::Resize, name: "resize", verbs: READ_WRITE, kind: None },
    SubresourceRoute { subresource: Subresource::Binding, name: "binding", verbs: &["create"], kind: Some("Binding") },
    SubresourceRoute {
        subresource: Subresource::Eviction,
        name: "eviction",
        verbs: &["create"],
        kind: Some("Eviction"),
    },
    SubresourceRoute { subresource: Subresource::Finalize, name: "finalize", verbs: &["update"], kind: None },
    SubresourceRoute { subresource: Subresource::Log, name: "log", verbs: &["get"], kind: None },
    SubresourceRoute { subresource: Subresource::Scale, name: "scale", verbs: READ_WRITE, kind: Some("Scale") },
    SubresourceRoute { subresource: Subresource::Status, name: "status", verbs: READ_WRITE, kind: None },
    SubresourceRoute { subresource: Subresource::Token, name: "token", verbs: &["create"], kind: Some("TokenRequest") },
];

pub(in crate::plane) fn subresource_names() -> [&'static str; SUBRESOURCES.len()] {
    SUBRESOURCES.map(|route| route.name)
}

pub(super) async fn serve(server: &ApiServer, path: &str, headers: &HeaderMap) -> Option<Response> {
    match path {
        "/version" => Some(reply::json(&version())),
        "/metrics" => Some(reply::typed(metrics::MEDIA_TYPE, metrics::render(&server.registry.store))),
        // The cause names a file, and anyone may ask here.
        "/healthz" | "/readyz" if server.registry.store.failure().is_some() => {
            let text = format!("[-]store failed: reason withheld\n{} check failed\n", &path[1..]);
            Some((StatusCode::INTERNAL_SERVER_ERROR, text).into_response())
        }
        _ if PUBLIC_PATHS.contains(&path) => Some(reply::typed("text/plain; charset=utf-8", "ok")),
        _ if path.is_empty() || path.starts_with("/api") => describe(server, path, headers).await,
        _ => None,
    }
}

async fn describe(server: &ApiServer, path: &str, headers: &HeaderMap) -> Option<Response> {
    let (core, mut named): (Vec<_>, Vec<_>) =
        group_versions(&server.registry.kinds()).into_iter().partition(|each| each.group.is_empty());
    let accept = headers.get(header::ACCEPT).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let is_aggregated =
        |choice: &str| AGGREGATED.split(';').all(|part| choice.split(';').any(|given| given.trim() == part));
    let mut remote = server.registry.remote_versions(path == "/apis" && accept.split(',').any(is_aggregated)).await;
    remote.extend(server.registry.metrics_version());
    named.retain(|own| remote.iter().all(|other| (&other.group, &other.version) != (&own.group, &own.version)));
    named.extend(remote);
    api_groups::sort(&mut named);
    let root = |each: &GroupVersion| format!("/apis/{}/{}", each.group, each.version);
    let document = match path {
        "/api" | "/apis" if accept.split(',').any(is_aggregated) => {
            let document = api_groups::aggregated(if path == "/api" { &core } else { &named });
            return Some(([(header::VARY, "Accept")], reply::typed(AGGREGATED, document.to_string())).into_response());
        }
        "" => {
            let fixed = ["/api", "/api/v1", "/apis", "/openapi/v2", "/openapi/v3"].into_iter().chain(PUBLIC_PATHS);
            let groups = named.iter().flat_map(|each| [format!("/apis/{}", each.group), root(each)]);
            json!({"paths": fixed.map(str::to_owned).chain(groups).collect::<BTreeSet<_>>()})
        }
        "/api" => json!({"kind": "APIVersions", "versions": ["v1"],
            "serverAddressByClientCIDRs": [{"clientCIDR": "0.0.0.0/0", "serverAddress": server.address}]}),
        "/api/v1" => json!({"kind": "APIResourceList", "groupVersion": "v1", "resources": core.first()?.resources}),
        "/apis" => {
            let groups: Value = api_groups::groups(&named).map(api_groups::plain).collect();
            json!({"kind": "APIGroupList", "apiVersion": "v1", "groups": groups})
        }
        _ => match named.iter().find(|each| root(each) == path) {
            Some(found) => json!({"kind": "APIResourceList", "apiVersion": "v1",
                "groupVersion": path.strip_prefix("/apis/"), "resources": found.resources}),
            None => {
                let name = path.strip_prefix("/apis/")?;
                let mut group =
                    api_groups::plain(api_groups::groups(&named).find(|versions| versions[0].group == name)?);
                group.set("kind", "APIGroup");
                group.set("apiVersion", "v1");
                group
            }
        },
    };
    Some(reply::json(&document))
}

fn version() -> Value {
    json!({"major": "1", "minor": "34", "gitVersion": KUBERNETES_VERSION, "gitCommit": "", "gitTreeState": "",
        "buildDate": "", "goVersion": "", "compiler": "rustc", "platform": format!("{}/{}", std::env::consts::OS, architecture())})
}

/// The kinds under each of `/api/v1`, `/apis/apps/v1` and so on, by their plural.
pub(super) fn by_root(kinds: &Kinds) -> BTreeMap<String, Vec<&Kind>> {
    let mut roots = BTreeMap::<_, Vec<&Kind>>::new();
    for kind in kinds.iter() {
        let root = format!("/{}/{}", if kind.group.is_empty() { "api" } else { "apis" }, kind.api_version);
        roots.entry(root).or_default().push(kind);
    }
    roots.values_mut().for_each(|kinds| kinds.sort_by_key(|kind| &kind.plural));
    roots
}

fn group_versions(kinds: &Kinds) -> Vec<GroupVersion> {
    let describe = |kinds: Vec<&Kind>| GroupVersion {
        group: kinds[0].group.clone(),
        version: kinds[0].version.clone(),
        priority: api_groups::priority(kinds[0]),
        resources: Some(kinds.into_iter().flat_map(resources).collect()),
    };
    by_root(kinds).into_values().map(describe).collect()
}

/// Tells a storage migrator when the stored shape has changed.
fn storage_hash(kind: &Kind) -> String {
    let Kind { group, version, name, .. } = kind.stored();
    STANDARD.encode(&digest(&SHA256, format!("{group}/{version}/{name}").as_bytes()).as_ref()[..8])
}

fn resources(kind: &Kind) -> Vec<Value> {
    let served = |verb: &&str| match *verb {
        "create" => true,
        "deletecollection" if !kind.deletes_collections => false,
        _ => kind.review.is_none(),
    };
    let mut verbs = ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];
    // The real server lists a custom kind's verbs and subresources in an order of its own.
    verbs[..6].rotate_left(usize::from(kind.custom.is_some()));
    let verbs: Value = verbs.into_iter().filter(served).collect();
    let mut main = json!({"name": kind.plural, "singularName": kind.singular, "namespaced": kind.namespaced,
        "kind": kind.name, "verbs": verbs});
    main.set("storageVersionHash", kind.review.is_none().then(|| storage_hash(kind)));
    kind.short_names.iter().for_each(|name| main.append("shortNames", name.as_str()));
    kind.categories.iter().for_each(|name| main.append("categories", name.as_str()));

    let below = SUBRESOURCES.iter().filter(|route| kind.has(route.subresource)).map(|route| {
        let mut entry = json!({"name": format!("{}/{}", kind.plural, route.name), "singularName": "",
            "namespaced": kind.namespaced, "kind": route.kind.unwrap_or(&kind.name), "verbs": route.verbs});
        if route.subresource == Subresource::Eviction {
            entry.set("group", "policy");
            entry.set("version", "v1");
        }
        if route.subresource == Subresource::Scale {
            entry.set("group", "autoscaling");
            entry.set("version", "v1");
        }
        if route.subresource == Subresource::Token {
            entry.set("group", "authentication.k8s.io");
            entry.set("version", "v1");
        }
        entry
    });
    let mut all: Vec<_> = [main].into_iter().chain(below).collect();
    all.sort_by_cached_key(|entry| entry.text("name").to_owned());
    if kind.custom.is_some() {
        all[1..].reverse();
    }
    all
}
