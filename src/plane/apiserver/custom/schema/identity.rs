//! What identifies a thing inside an object: the keys of a list's items, and an embedded resource's type and name.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{List, Schema, join};
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::{Path, Problems, metadata};

/// The items that a map list had before an update. Those of any other list cannot be told apart.
pub(super) struct Earlier<'a> {
    keys: &'a [String],
    items: HashMap<Value, &'a Value>,
}

impl<'a> Earlier<'a> {
    pub(super) fn of(schema: &'a Schema, old: Option<&'a Value>) -> Self {
        match (&schema.list, old) {
            (List::Map(keys), Some(Value::Array(items))) => {
                Self { keys, items: items.iter().map(|item| (key_of(keys, item), item)).collect() }
            }
            _ => Self { keys: &[], items: HashMap::new() },
        }
    }

    pub(super) fn find(&self, item: &Value) -> Option<&'a Value> {
        self.items.get(&key_of(self.keys, item)).copied()
    }
}

fn key_of(keys: &[String], item: &Value) -> Value {
    keys.iter().filter_map(|key| Some((key.as_str(), item.get(key)?.clone()))).collect()
}

pub(super) fn check(schema: &Schema, at: &str, new: &Value, old: Option<&Value>, problems: &mut Problems) {
    let duplicates_in = |value| {
        let mut found = Problems::default();
        visit(schema, at, value, &mut |schema, at, value| check_duplicates(schema, at, value, &mut found));
        found
    };
    let duplicates = duplicates_in(new);
    if !duplicates.is_empty() && old.is_none_or(|old| duplicates_in(old).is_empty()) {
        problems.extend(duplicates);
    }
    visit(schema, at, new, &mut |schema, at, value| {
        if schema.is_resource && !at.is_empty() && value.is_object() {
            check_embedded(at, value, problems);
        }
    });
}

/// Calls `each` for every list and object.
fn visit(schema: &Schema, at: &str, value: &Value, each: &mut dyn FnMut(&Schema, &str, &Value)) {
    let is_nested = |value: &Value| value.is_array() || value.is_object();
    each(schema, at, value);
    for (name, member) in value.as_object().into_iter().flatten().filter(|(_, member)| is_nested(member)) {
        match (schema.properties.get(name), &schema.additional) {
            (Some(inner), _) => visit(inner, &join(at, name), member, each),
            (None, Some(inner)) => visit(inner, &format!("{at}[{name}]"), member, each),
            _ => {}
        }
    }
    if let (Some(inner), Value::Array(items)) = (&schema.items, value) {
        for (index, item) in items.iter().enumerate().filter(|(_, item)| is_nested(item)) {
            visit(inner, &format!("{at}[{index}]"), item, each);
        }
    }
}

fn check_duplicates(schema: &Schema, at: &str, value: &Value, problems: &mut Problems) {
    let (mut seen, mut reported) = (HashSet::new(), HashSet::new());
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        let identity = match &schema.list {
            List::Atomic => return,
            List::Set => item.clone(),
            List::Map(keys) => key_of(keys, item),
        };
        if !seen.insert(identity.clone()) && reported.insert(identity.clone()) {
            problems.duplicate(Path::Root(&format!("{at}[{index}]")), identity);
        }
    }
}

fn check_embedded(at: &str, resource: &Value, problems: &mut Problems) {
    let path = Path::Root(at);
    for marker in ["apiVersion", "kind"] {
        let fault = match (marker, resource.text(marker)) {
            _ if resource.get(marker).is_none() => {
                problems.required(path.at(marker), "");
                continue;
            }
            (_, "") => Err("must not be empty".to_owned()),
            ("kind", kind) => names::dns_1035_label(&kind.to_lowercase()),
            (_, version) if version.matches('/').count() > 1 => {
                Err(format!("unexpected GroupVersion string: {version}"))
            }
            _ => Ok(()),
        };
        fault.unwrap_or_else(|fault| problems.invalid(path.at(marker), resource[marker].clone(), &fault));
    }
    let (path, sent) = (path.at("metadata"), &resource["metadata"]);
    problems.check(path.at("name"), sent["name"].as_str(), names::path_segment);
    problems.check(path.at("namespace"), sent["namespace"].as_str(), names::dns_label);
    if let Ok(typed) = serde::Deserialize::deserialize(sent) {
        metadata::validate_maps(&typed, path, problems);
    }
}
