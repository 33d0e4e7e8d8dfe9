//! What the server says of itself: health, version, groups and resources.

use axum::response::Response;
use serde_json::{Value, json};

use super::registry::{Kind, Kinds, Subresource};
use super::{ApiServer, KUBERNETES_VERSION, reply};
use crate::model::kube::edit::Edit;

pub(super) const PUBLIC_PATHS: [&str; 4] = ["/healthz", "/livez", "/readyz", "/version"];

pub(super) struct SubresourceRoute {
    pub(super) subresource: Subresource,
    pub(super) name: &'static str,
    verbs: &'static [&'static str],
    /// What is sent and answered there, if not the object's own kind.
    kind: Option<&'static str>,
}

const READ_WRITE: &[&str] = &["get", "patch", "update"];

pub(super) const SUBRESOURCES: [SubresourceRoute; 6] = [
    SubresourceRoute { subresource: Subresource::Binding, name: "binding", verbs: &["create"], kind: Some("Binding") },
    SubresourceRoute { subresource: Subresource::Finalize, name: "finalize", verbs: &["update"], kind: None },
    SubresourceRoute { subresource: Subresource::Log, name: "log", verbs: &["get"], kind: None },
    SubresourceRoute { subresource: Subresource::Scale, name: "scale", verbs: READ_WRITE, kind: Some("Scale") },
    SubresourceRoute { subresource: Subresource::Status, name: "status", verbs: READ_WRITE, kind: None },
    SubresourceRoute { subresource: Subresource::Token, name: "token", verbs: &["create"], kind: Some("TokenRequest") },
];

pub(super) fn serve(server: &ApiServer, path: &str) -> Option<Response> {
    let registry = &server.registry.kinds();
    let named_groups = || group_versions(registry).into_iter().filter(|kind| !kind.group.is_empty());
    let document = match path {
        "/version" => version(),
        _ if PUBLIC_PATHS.contains(&path) => return Some(reply::typed("text/plain; charset=utf-8", "ok")),
        "" => {
            let fixed =
                ["/api", "/apis", "/openapi/v2", "/openapi/v3"].into_iter().chain(PUBLIC_PATHS).map(str::to_owned);
            let mut paths: Vec<_> = fixed.chain(group_versions(registry).into_iter().map(root_path)).collect();
            paths.sort();
            json!({"paths": paths})
        }
        "/api" => json!({"kind": "APIVersions", "versions": ["v1"],
            "serverAddressByClientCIDRs": [{"clientCIDR": "0.0.0.0/0", "serverAddress": server.address}]}),
        "/apis" => {
            json!({"kind": "APIGroupList", "apiVersion": "v1", "groups": named_groups().map(group).collect::<Value>()})
        }
        _ => match named_groups().find(|kind| path.strip_prefix("/apis/") == Some(&kind.group)) {
            Some(kind) => {
                let mut group = group(kind);
                group.set("kind", "APIGroup");
                group.set("apiVersion", "v1");
                group
            }
            None => resource_list(registry, path)?,
        },
    };
    Some(reply::json(&document))
}

/// This machine's, as Go names it.
pub(crate) fn architecture() -> &'static str {
    match std::env::consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        other => other,
    }
}

fn version() -> Value {
    json!({"major": "1", "minor": "34", "gitVersion": KUBERNETES_VERSION, "gitCommit": "", "gitTreeState": "",
        "buildDate": "", "goVersion": "", "compiler": "rustc", "platform": format!("{}/{}", std::env::consts::OS, architecture())})
}

/// One kind of each group and version.
pub(super) fn group_versions(registry: &Kinds) -> Vec<&Kind> {
    let mut kinds: Vec<&Kind> = registry.iter().map(AsRef::as_ref).collect();
    kinds.dedup_by_key(|kind| kind.api_version.clone());
    kinds
}

/// `/api/v1` or `/apis/apps/v1`.
pub(super) fn root_path(kind: &Kind) -> String {
    format!("/{}/{}", if kind.group.is_empty() { "api" } else { "apis" }, kind.api_version)
}

fn group(kind: &Kind) -> Value {
    let version = json!({"groupVersion": kind.api_version, "version": kind.version});
    json!({"name": kind.group, "versions": [version], "preferredVersion": version})
}

fn resource_list(registry: &Kinds, path: &str) -> Option<Value> {
    let kinds: Vec<_> = registry.iter().filter(|kind| root_path(kind) == path).collect();
    let resources: Value = kinds.iter().flat_map(|kind| resources(kind)).collect();
    Some(
        json!({"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": kinds.first()?.api_version, "resources": resources}),
    )
}

fn resources(kind: &Kind) -> Vec<Value> {
    let served = |verb: &&str| match *verb {
        "create" => true,
        "deletecollection" if !kind.deletes_collections => false,
        _ => kind.review.is_none(),
    };
    let verbs = ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];
    let verbs: Value = verbs.into_iter().filter(served).collect();
    let mut main = json!({"name": kind.plural, "singularName": kind.name.to_lowercase(), "namespaced": kind.namespaced,
        "kind": kind.name, "verbs": verbs});
    kind.short_names.iter().for_each(|name| main.append("shortNames", name.as_str()));
    kind.categories.iter().for_each(|name| main.append("categories", name.as_str()));

    let below = SUBRESOURCES.iter().filter(|route| kind.has(route.subresource)).map(|route| {
        let mut entry = json!({"name": format!("{}/{}", kind.plural, route.name), "singularName": "",
            "namespaced": kind.namespaced, "kind": route.kind.unwrap_or(&kind.name), "verbs": route.verbs});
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
    [main].into_iter().chain(below).collect()
}
