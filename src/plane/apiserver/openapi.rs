//! OpenAPI v3, made from the field table on request. kubectl reads it to patch, to explain, and to learn that the
//! server checks fields itself.

use axum::response::Response;
use serde_json::{Map, Value, json};

use super::discovery::{group_versions, root_path};
use super::handlers::PATCH_TYPES;
use super::registry::{Kind, Registry};
use super::reply;
use crate::model::kube::edit::Edit;
use crate::model::kube::schema::{Field, Leaf, Shape, Type};

pub(super) fn serve(registry: &Registry, path: &str) -> Option<Response> {
    let document = match path {
        // kubectl fetches v2 for a `kind: List` file, and an empty document satisfies it.
        "/openapi/v2" => return Some(reply::typed("application/com.github.proto-openapi.spec.v2.v1.0+protobuf", "")),
        "/openapi/v3" => {
            let link =
                |root: String| (root[1..].to_owned(), json!({"serverRelativeURL": format!("/openapi/v3{root}")}));
            json!({"paths": group_versions(&registry.kinds()).into_iter().map(root_path).map(link).collect::<Value>()})
        }
        _ => document(registry, path.strip_prefix("/openapi/v3")?)?,
    };
    Some(reply::json(&document))
}

fn document(registry: &Registry, root: &str) -> Option<Value> {
    let (mut paths, mut schemas) = (Map::new(), Map::new());
    for kind in registry.kinds().iter().filter(|kind| root_path(kind) == root) {
        let scope = if kind.namespaced { "/namespaces/{namespace}" } else { "" };
        let collection = format!("{root}{scope}/{}", kind.plural);
        let writes = |action, media_types: &[&str]| operation(kind, action, media_types);
        paths.insert(collection.clone(), json!({"post": writes("post", &["*/*"])}));
        let single = json!({"get": writes("get", &[]), "put": writes("put", &["*/*"]),
            "patch": writes("patch", &PATCH_TYPES), "delete": writes("delete", &[])});
        if kind.review.is_none() {
            paths[&collection].set("get", writes("list", &[]));
            paths.insert(format!("{collection}/{{name}}"), single);
        }

        describe(kind.schema, &mut schemas);
        let schema = schemas.get_mut(kind.schema.name)?;
        schema.append("x-kubernetes-group-version-kind", group_version_kind(kind));
    }
    let info = json!({"title": "Kubernetes", "version": "1.34"});
    (!paths.is_empty())
        .then(|| json!({"openapi": "3.0.0", "info": info, "paths": paths, "components": {"schemas": schemas}}))
}

fn group_version_kind(kind: &Kind) -> Value {
    json!({"group": kind.group, "version": kind.version, "kind": kind.name})
}

fn operation(kind: &Kind, action: &str, media_types: &[&str]) -> Value {
    let mut operation = json!({"responses": {"200": {"description": "OK"}}, "x-kubernetes-action": action,
        "x-kubernetes-group-version-kind": group_version_kind(kind)});
    if !media_types.is_empty() {
        let content: Value =
            media_types.iter().map(|media_type| (*media_type, json!({"schema": {"type": "object"}}))).collect();
        operation.set("requestBody", json!({"required": true, "content": content}));
        for name in ["dryRun", "fieldValidation"] {
            operation.append("parameters", json!({"name": name, "in": "query", "schema": {"type": "string"}}));
        }
    }
    operation
}

/// Adds `of` and every type that it reaches.
fn describe(of: &Type, schemas: &mut Map<String, Value>) {
    if schemas.contains_key(of.name) {
        return;
    }
    let mut schema = json!({"type": "object", "properties": of.fields.iter().map(|field| (field.name, property(field))).collect::<Value>()});
    of.fields.iter().filter(|field| field.required).for_each(|field| schema.append("required", field.name));
    for marker in ["apiVersion", "kind"].into_iter().filter(|_| !of.kind.is_empty()) {
        schema["properties"].set(marker, json!({"type": "string"}));
    }
    schemas.insert(of.name.to_owned(), schema);
    of.fields.iter().filter_map(Field::object).for_each(|inner| describe(inner, schemas));
}

fn property(field: &Field) -> Value {
    let leaf = match (field.object(), field.leaf) {
        (Some(of), _) => json!({"allOf": [{"$ref": format!("#/components/schemas/{}", of.name)}]}),
        (_, Leaf::String) => json!({"type": "string"}),
        (_, Leaf::Boolean) => json!({"type": "boolean"}),
        (_, Leaf::Int32) => json!({"type": "integer", "format": "int32"}),
        (_, Leaf::Int64) => json!({"type": "integer", "format": "int64"}),
        (_, Leaf::Double) => json!({"type": "number", "format": "double"}),
        (_, Leaf::Bytes) => json!({"type": "string", "format": "byte"}),
        (_, Leaf::Time | Leaf::MicroTime) => json!({"type": "string", "format": "date-time"}),
        (_, Leaf::Quantity) => json!({"oneOf": [{"type": "string"}, {"type": "number"}]}),
        (_, Leaf::IntOrString) => {
            json!({"format": "int-or-string", "oneOf": [{"type": "integer"}, {"type": "string"}]})
        }
        (_, Leaf::Any | Leaf::Object(_)) => json!({"type": "object"}),
    };
    let mut property = match field.shape {
        Shape::One => leaf,
        Shape::List => json!({"type": "array", "items": leaf}),
        Shape::Map => json!({"type": "object", "additionalProperties": leaf}),
        Shape::MapOfLists => json!({"type": "object", "additionalProperties": {"type": "array", "items": leaf}}),
    };
    let strategies: Vec<_> =
        field.merge_key.map(|_| "merge").into_iter().chain(field.retain_keys.then_some("retainKeys")).collect();
    property.set("x-kubernetes-patch-strategy", (!strategies.is_empty()).then(|| strategies.join(",")));
    property.set("x-kubernetes-patch-merge-key", field.merge_key.filter(|key| !key.is_empty()));
    property
}
