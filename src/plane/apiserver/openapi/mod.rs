//! OpenAPI v3, made from the table of kinds on request. kubectl reads it to patch, to explain, and to learn that the
//! server checks fields itself.

mod built_in;

use std::collections::BTreeMap;

use aws_lc_rs::digest::{SHA256, digest};
use axum::response::Response;
use http::{HeaderValue, header};
use parking_lot::Mutex;
use serde_json::{Map, Value, json};

use super::custom::Custom;
use super::discovery::{SUBRESOURCES, by_root};
use super::handlers::patch_types;
use super::registry::{Kind, Registry};
use super::{KUBERNETES_VERSION, reply};
use crate::model::kube::edit::Edit;

const OBJECT_META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";

pub(super) fn serve(registry: &Registry, path: &str, query: Option<&str>) -> Option<Response> {
    if path == "/openapi/v2" {
        // kubectl fetches v2 for a `kind: List` file, and an empty document satisfies it.
        return Some(reply::typed("application/com.github.proto-openapi.spec.v2.v1.0+protobuf", ""));
    }
    let (root, kinds) = (path.strip_prefix("/openapi/v3")?, registry.kinds());
    let roots = by_root(&kinds);
    if root.is_empty() {
        let link = |(root, kinds): (&String, &Vec<&Kind>)| {
            (
                root[1..].to_owned(),
                json!({"serverRelativeURL": format!("/openapi/v3{root}?hash={}", hash(root, kinds))}),
            )
        };
        let mut paths: Value = roots.iter().map(link).collect();
        for remote in registry.remotes().iter().filter(|remote| remote.is_available()) {
            let root = format!("apis/{}/{}", remote.group(), remote.version());
            paths.set(&root, json!({"serverRelativeURL": format!("/openapi/v3/{root}")}));
        }
        return Some(reply::json(&json!({"paths": paths})));
    }
    let kinds = roots.get(root)?;
    let mut response = reply::json(&document(root, kinds));
    let wanted = format!("hash={}", hash(root, kinds));
    if query.unwrap_or_default().split('&').any(|pair| pair == wanted) {
        let for_a_year = HeaderValue::from_static("public, immutable, max-age=31536000");
        response.headers_mut().insert(header::CACHE_CONTROL, for_a_year);
    }
    Some(response)
}

/// Differs whenever the document does. A big definition's is not made just for this.
fn hash(root: &str, kinds: &[&Kind]) -> String {
    static BUILT_IN: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let of = |text: String| hex::encode_upper(digest(&SHA256, text.as_bytes()));
    match kinds.iter().map(|kind| kind.custom.as_ref().map(Custom::edition)).collect::<Option<String>>() {
        Some(editions) => of(format!("{KUBERNETES_VERSION} {root} {editions}")),
        None => BUILT_IN.lock().entry(root.to_owned()).or_insert_with(|| of(document(root, kinds).to_string())).clone(),
    }
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

fn document(root: &str, kinds: &[&Kind]) -> Value {
    let (mut paths, mut schemas) = (Map::new(), Map::new());
    for kind in kinds {
        let name = describe(kind, &mut schemas);
        let scope = if kind.namespaced { "/namespaces/{namespace}" } else { "" };
        let collection = format!("{root}{scope}/{}", kind.plural);
        let mut offer = |path: String, verbs: &[&str]| {
            paths.insert(path, verbs.iter().filter_map(|verb| operation(kind, &name, verb)).collect());
        };
        if kind.review.is_some() {
            offer(collection, &["create"]);
            continue;
        }
        let own_routes = SUBRESOURCES.iter().filter(|route| kind.has(route.subresource) && route.kind.is_none());
        own_routes.for_each(|route| offer(format!("{collection}/{{name}}/{}", route.name), route.verbs));
        offer(format!("{collection}/{{name}}"), &["get", "update", "patch", "delete"]);
        offer(format!("{root}/{}", kind.plural), &["list"]);
        offer(collection, &["list", "create", "deletecollection"][..2 + usize::from(kind.deletes_collections)]);
    }
    json!({"openapi": "3.0.0", "info": {"title": "Kubernetes", "version": "1.34"}, "paths": paths, "components": {"schemas": schemas}})
}

/// Adds the kind's schema and all that it refers to, and returns its name.
fn describe(kind: &Kind, schemas: &mut Map<String, Value>) -> String {
    let name = match &kind.custom {
        None => {
            built_in::describe(kind.schema, schemas);
            kind.schema.name.to_owned()
        }
        Some(custom) => {
            kind.schema.fields.iter().filter_map(|field| field.object()).for_each(|of| built_in::describe(of, schemas));
            let name: Vec<_> = kind.group.rsplit('.').chain([&*kind.version, &*kind.name]).collect();
            let mut schema = custom.open_api().clone();
            unfold(&mut schema, true);
            schemas.insert(name.join("."), schema);
            name.join(".")
        }
    };
    schemas[&name].append("x-kubernetes-group-version-kind", group_version_kind(kind));
    name
}

/// Spells out what a definition's schema only implies.
fn unfold(schema: &mut Value, is_root: bool) {
    for (keyword, below) in schema.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), below) {
            ("properties", Value::Object(all)) => all.values_mut().for_each(|one| unfold(one, false)),
            ("items" | "additionalProperties", below) => unfold(below, false),
            _ => {}
        }
    }
    if schema["x-kubernetes-int-or-string"] == true {
        schema.default_to("anyOf", json!([{"type": "integer"}, {"type": "string"}]));
    }
    if is_root || schema["x-kubernetes-embedded-resource"] == true {
        schema["properties"].set("metadata", json!({"allOf": [reference(OBJECT_META)]}));
        for marker in ["kind", "apiVersion"] {
            schema["properties"].set(marker, json!({"type": "string"}));
            if !is_root && !schema.items("required").contains(&marker.into()) {
                schema.append("required", marker);
            }
        }
    }
}

fn group_version_kind(kind: &Kind) -> Value {
    json!({"group": kind.group, "version": kind.version, "kind": kind.name})
}

/// The HTTP method of a verb, and what it does.
fn operation(kind: &Kind, schema: &str, verb: &str) -> Option<(&'static str, Value)> {
    let (method, action, media_types): (_, _, &[&str]) = match verb {
        "get" | "list" => ("get", verb, &[]),
        "delete" | "deletecollection" => ("delete", verb, &[]),
        "create" => ("post", "post", &["*/*"]),
        "update" => ("put", "put", &["*/*"]),
        "patch" => ("patch", verb, patch_types(kind)),
        _ => return None,
    };
    let mut operation = json!({"responses": {"200": {"description": "OK"}}, "x-kubernetes-action": action,
        "x-kubernetes-group-version-kind": group_version_kind(kind)});
    if !media_types.is_empty() {
        let body = json!({"schema": if verb == "patch" { json!({"type": "object"}) } else { reference(schema) }});
        let content: Value = media_types.iter().map(|media_type| (*media_type, body.clone())).collect();
        operation.set("requestBody", json!({"required": true, "content": content}));
        for name in ["dryRun", "fieldManager", "fieldValidation"] {
            operation.append("parameters", json!({"name": name, "in": "query", "schema": {"type": "string"}}));
        }
    }
    Some((method, operation))
}
