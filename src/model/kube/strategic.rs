//! Applies a strategic merge patch: a merge patch that knows which lists merge, and by which key.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use super::schema::{Field, Shape, Type};

pub(crate) const DIRECTIVE: &str = "$patch";
pub(crate) const RETAIN_KEYS: &str = "$retainKeys";
pub(crate) const ORDER_PREFIX: &str = "$setElementOrder/";
pub(crate) const DELETE_PREFIX: &str = "$deleteFromPrimitiveList/";

pub(crate) fn apply(target: &mut Value, patch: &Value, of: &Type) -> Result<(), String> {
    let patch = patch.as_object().ok_or("a strategic merge patch must be an object")?;
    merge_object(target, patch, Some(of))
}

fn merge_object(target: &mut Value, patch: &Map<String, Value>, of: Option<&Type>) -> Result<(), String> {
    let mut members = match (target.take(), directive(patch)?) {
        (_, Some(Directive::Delete)) => {
            *target = Value::Object(Map::new());
            return Ok(());
        }
        (Value::Object(members), None) => members,
        _ => Map::new(),
    };
    if let Some(retained) = patch.get(RETAIN_KEYS) {
        let retained: HashSet<_> = list(retained, RETAIN_KEYS)?.iter().filter_map(Value::as_str).collect();
        members.retain(|name, _| retained.contains(name.as_str()));
    }
    let field = |name: &str| of.and_then(|of| of.field(name));

    for (key, change) in patch {
        if let Some(name) = key.strip_prefix(DELETE_PREFIX) {
            let unwanted: HashSet<_> = list(change, key)?.iter().collect();
            if let Some(Value::Array(items)) = members.get_mut(name) {
                items.retain(|item| !unwanted.contains(item));
            }
        } else if let Some(name) = key.strip_prefix(ORDER_PREFIX) {
            // With a change to the list beside it, the order is applied below.
            if let (false, Some(member), Some(field)) = (patch.contains_key(name), members.get_mut(name), field(name)) {
                merge_list(member, &[], Some(list(change, key)?), field)?;
            }
        } else if change.is_null() {
            members.remove(key);
        } else if key != DIRECTIVE && key != RETAIN_KEYS {
            let member = members.entry(key).or_insert(Value::Null);
            match (change, field(key)) {
                (Value::Object(change), field) => {
                    let of = field.filter(|field| field.shape == Shape::One).and_then(Field::object);
                    merge_object(member, change, of)?;
                }
                (Value::Array(changes), Some(field)) if field.merge_key.is_some() => {
                    let order = patch.get(&format!("{ORDER_PREFIX}{key}")).map(|order| list(order, key));
                    merge_list(member, changes, order.transpose()?, field)?;
                }
                _ => *member = change.clone(),
            }
        }
    }
    *target = Value::Object(members);
    Ok(())
}

fn merge_list(target: &mut Value, changes: &[Value], order: Option<&[Value]>, field: &Field) -> Result<(), String> {
    let key = field.merge_key.unwrap_or_default();
    let identity =
        |item: &Value| if key.is_empty() { item.clone() } else { item.get(key).cloned().unwrap_or_default() };
    let mut items = if let Value::Array(items) = target.take() { items } else { Vec::new() };
    let (mut kept, mut deleted) = (Vec::new(), HashSet::new());
    for change in changes {
        match change.as_object().map(directive).transpose()?.flatten() {
            Some(Directive::Replace) => items.clear(),
            _ if identity(change).is_null() => {
                return Err(format!("an item of {} lacks its merge key: {key}", field.name));
            }
            Some(Directive::Delete) => _ = deleted.insert(identity(change)),
            None => kept.push(change),
        }
    }
    items.retain(|item| !deleted.contains(&identity(item)));
    let before = places(items.iter().map(identity));
    let mut known = before.clone();
    for change in &kept {
        let index = *known.entry(identity(change)).or_insert_with(|| {
            items.push(Value::Null);
            items.len() - 1
        });
        match change {
            Value::Object(change) => merge_object(&mut items[index], change, field.object())?,
            scalar => items[index] = (*scalar).clone(),
        }
    }
    let order = match order {
        Some(order) => places(order.iter().map(identity)),
        None => places(kept.into_iter().map(identity)),
    };
    *target = Value::Array(arrange(items, &order, &before, identity));
    Ok(())
}

/// Where in a list each identity first comes.
type Places = HashMap<Value, usize>;

fn places(identities: impl DoubleEndedIterator<Item = Value> + ExactSizeIterator) -> Places {
    identities.enumerate().rev().map(|(index, identity)| (identity, index)).collect()
}

/// The items that `order` names come in that order. Each other one stays ahead of those it was ahead of.
fn arrange(items: Vec<Value>, order: &Places, before: &Places, identity: impl Fn(&Value) -> Value) -> Vec<Value> {
    let place = |places: &Places, item: &Value| places.get(&identity(item)).copied();
    let (mut named, others): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| place(order, item).is_some());
    named.sort_by_cached_key(|item| place(order, item));
    let (mut arranged, mut others) = (Vec::new(), others.into_iter().peekable());
    for item in named {
        while let Some(other) = others.next_if(|other| place(before, other) < place(before, &item)) {
            arranged.push(other);
        }
        arranged.push(item);
    }
    arranged.extend(others);
    arranged
}

enum Directive {
    Delete,
    Replace,
}

fn directive(patch: &Map<String, Value>) -> Result<Option<Directive>, String> {
    match patch.get(DIRECTIVE) {
        None => Ok(None),
        Some(word) if word == "delete" => Ok(Some(Directive::Delete)),
        Some(word) if word == "replace" => Ok(Some(Directive::Replace)),
        Some(word) => Err(format!("unknown patch type: {word}")),
    }
}

fn list<'a>(value: &'a Value, name: &str) -> Result<&'a [Value], String> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| format!("{name} must be a list"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::kube::schema::of_kind;

    fn patched(spec: Value, patch: Value) -> Result<Value, String> {
        let mut pod = json!({"spec": spec});
        apply(&mut pod, &json!({"spec": patch}), of_kind("v1", "Pod").unwrap()).map(|()| pod["spec"].take())
    }

    #[test]
    fn keyed_lists_merge_and_others_are_replaced() {
        let spec = json!({"containers": [{"name": "a", "args": ["1"], "image": "x"}, {"name": "b"}, {"name": "c"}]});
        let patch = json!({"containers": [{"name": "new", "image": null}, {"name": "a", "args": ["2"]}, {"name": "b", "$patch": "delete"}]});
        let merged =
            json!({"containers": [{"name": "new"}, {"name": "a", "args": ["2"], "image": "x"}, {"name": "c"}]});
        assert_eq!(patched(spec, patch), Ok(merged));
    }

    #[test]
    fn directives_order_retain_and_replace() {
        let spec = json!({"containers": [{"name": "a"}, {"name": "sidecar"}, {"name": "b"}],
            "volumes": [{"name": "v", "emptyDir": {}}], "nodeSelector": {"a": "1"}});
        let patch = json!({"$setElementOrder/containers": [{"name": "b"}, {"name": "a"}],
            "volumes": [{"name": "v", "$retainKeys": ["name", "secret"], "secret": {}}],
            "nodeSelector": {"$patch": "replace", "b": "2"}});
        let merged = json!({"containers": [{"name": "sidecar"}, {"name": "b"}, {"name": "a"}],
            "volumes": [{"name": "v", "secret": {}}], "nodeSelector": {"b": "2"}});
        assert_eq!(patched(spec, patch), Ok(merged));
    }

    #[test]
    fn scalar_lists_merge_as_sets() {
        let mut pod = json!({"metadata": {"finalizers": ["a", "b"]}});
        let patch = json!({"metadata": {"finalizers": ["b", "c"], "$deleteFromPrimitiveList/finalizers": ["a"]}});
        apply(&mut pod, &patch, of_kind("v1", "Pod").unwrap()).unwrap();
        assert_eq!(pod["metadata"]["finalizers"], json!(["b", "c"]));
    }

    #[test]
    fn a_malformed_patch_says_why() {
        assert!(patched(json!({}), json!({"containers": [{"image": "x"}]})).unwrap_err().contains("merge key: name"));
        assert!(patched(json!({}), json!({"$patch": "what"})).unwrap_err().contains("unknown patch type"));
    }
}
