//! The schemas of the built-in types, from the field table.

use serde_json::{Map, Value, json};

use super::reference;
use crate::model::kube::edit::Edit;
use crate::model::kube::schema::{Field, Leaf, Shape, Type};

/// Adds `of` and every type that it reaches.
pub(super) fn describe(of: &Type, schemas: &mut Map<String, Value>) {
    if schemas.contains_key(of.name) {
        return;
    }
    let mut schema = json!({"type": "object", "properties": of.fields.iter().map(|field| (field.name, property(field))).collect::<Value>()});
    of.fields.iter().filter(|field| field.required).for_each(|field| schema.append("required", field.name));
    for marker in ["apiVersion", "kind"].into_iter().filter(|_| !of.kind.is_empty()) {
        schema["properties"].set(marker, json!({"type": "string"}));
    }
    schema.set("x-kubernetes-map-type", of.atomic.then_some("atomic"));
    schemas.insert(of.name.to_owned(), schema);
    of.fields.iter().filter_map(Field::object).for_each(|inner| describe(inner, schemas));
}

fn property(field: &Field) -> Value {
    let leaf = match (field.object(), field.leaf) {
        (Some(of), _) => json!({"allOf": [reference(of.name)]}),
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
    let list_type = field.keys.map_or("atomic", |keys| if keys.is_empty() { "set" } else { "map" });
    property.set("x-kubernetes-list-type", (field.shape == Shape::List).then_some(list_type));
    property.set("x-kubernetes-list-map-keys", field.keys.filter(|keys| !keys.is_empty()));
    property.set("x-kubernetes-map-type", field.atomic.map(|atomic| if atomic { "atomic" } else { "granular" }));
    property
}
