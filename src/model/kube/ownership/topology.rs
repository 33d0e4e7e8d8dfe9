//! Which parts of an object can have owners of their own.

use std::sync::{Arc, LazyLock};

use serde_json::{Map, Value};

use crate::model::kube::edit::Edit;
use crate::model::kube::schema::{self, Field, Leaf, Shape, Type};

#[derive(Clone)]
pub(crate) enum Topology {
    BuiltIn(&'static Type),
    /// A CRD version's `openAPIV3Schema`.
    Custom(Arc<Value>),
}

/// One place in a topology.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    Whole,
    Struct(&'static Type),
    /// The field's list or map.
    Collection(&'static Field),
    Schema(&'a Value),
    /// A schema whose value is an object with metadata.
    Resource(&'a Value),
    /// Nothing is declared: objects divide and lists do not.
    Free,
}

/// A member of an object, as its topology sees it.
pub(super) struct Member<'a> {
    pub(super) place: Place<'a>,
    /// A declared field, and not a key of a map.
    pub(super) declared: bool,
    /// Whether the real server's structs hold it even when it is absent.
    pub(super) implied: bool,
}

static METADATA: LazyLock<Place<'static>> = LazyLock::new(|| {
    let field = schema::of_kind("v1", "Pod").and_then(|pod| pod.field("metadata"));
    field.map_or(Place::Free, Place::leaf_of)
});

impl Topology {
    pub(super) fn root(&self) -> Place<'_> {
        match self {
            Self::BuiltIn(of) => Place::Struct(of),
            Self::Custom(schema) => Place::Resource(schema),
        }
    }
}

impl<'a> Place<'a> {
    fn leaf_of(field: &'static Field) -> Self {
        match field.object() {
            Some(of) if !field.atomic.unwrap_or(of.atomic) => Self::Struct(of),
            None if field.leaf == Leaf::Any => Self::Free,
            _ => Self::Whole,
        }
    }

    fn described_by(schema: &'a Value) -> Self {
        match schema {
            _ if schema["x-kubernetes-map-type"] == "atomic" => Self::Whole,
            _ if schema["x-kubernetes-embedded-resource"] == true => Self::Resource(schema),
            _ => Self::Schema(schema),
        }
    }

    /// The members of `value`, if they can have different owners.
    pub(super) fn members(self, value: &Value) -> Option<&Map<String, Value>> {
        value.as_object().filter(|_| !matches!(self, Self::Whole))
    }

    /// The items of `value`, if they can have different owners.
    pub(super) fn items(self, value: &Value) -> Option<&Vec<Value>> {
        value.as_array().filter(|_| match self {
            Self::Collection(field) => field.keys.is_some(),
            Self::Schema(schema) => matches!(schema.text("x-kubernetes-list-type"), "map" | "set"),
            _ => false,
        })
    }

    pub(super) fn member(self, name: &str) -> Member<'a> {
        let key_of = |place| Member { place, declared: false, implied: false };
        match self {
            Self::Struct(of) => of.field(name).map_or(key_of(Self::Free), |field| {
                let place = match field.shape {
                    _ if field.atomic == Some(true) => Self::Whole,
                    Shape::One => Self::leaf_of(field),
                    _ => Self::Collection(field),
                };
                Member { place, declared: true, implied: field.always_written || field.required }
            }),
            Self::Collection(field) => key_of(Self::leaf_of(field)),
            Self::Resource(_) if name == "metadata" => Member { place: *METADATA, declared: true, implied: false },
            Self::Schema(schema) | Self::Resource(schema) => match schema["properties"].get(name) {
                Some(property) => Member { place: Self::described_by(property), declared: true, implied: false },
                None => key_of(schema.get("additionalProperties").map_or(Self::Free, Self::described_by)),
            },
            Self::Whole | Self::Free => key_of(Self::Free),
        }
    }

    pub(super) fn item(self) -> Self {
        match self {
            Self::Collection(field) if field.keys != Some(&[]) => Self::leaf_of(field),
            Self::Schema(schema) if schema["x-kubernetes-list-type"] == "map" => Self::described_by(&schema["items"]),
            _ => Self::Whole,
        }
    }

    /// The step that leads to an item of this list. It is `k:{}` for one that lacks all its keys.
    pub(super) fn step_to(self, item: &Value) -> String {
        let keys: Map<_, _> = match self {
            Self::Collection(list @ Field { keys: Some(keys @ [_, ..]), .. }) => {
                let default = |key| match list.object().and_then(|of| of.field(key)).map(|field| field.leaf) {
                    _ if key == "protocol" => "TCP".into(),
                    Some(Leaf::String) => "".into(),
                    _ => 0.into(),
                };
                keys.iter()
                    .map(|key| ((*key).to_owned(), item.get(key).cloned().unwrap_or_else(|| default(*key))))
                    .collect()
            }
            Self::Schema(schema) if schema["x-kubernetes-list-type"] == "map" => {
                let value = |key| item.get(key).or(schema["items"]["properties"][key].get("default")).cloned();
                let keys = schema.items("x-kubernetes-list-map-keys").iter().filter_map(Value::as_str);
                keys.filter_map(|key| Some((key.to_owned(), value(key)?))).collect()
            }
            _ => return format!("v:{item}"),
        };
        format!("k:{}", Value::Object(keys))
    }
}
