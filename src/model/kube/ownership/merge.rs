//! Lays an applied configuration over an object, and takes out what its manager no longer states.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::set::{FieldSet, field_step, shown};
use super::topology::Place;

/// A list whose items cannot be told apart.
pub(crate) struct Unmergeable {
    pub(crate) path: String,
    pub(crate) reason: String,
}

pub(super) fn merge(live: &mut Value, config: &Value, place: Place<'_>) -> Result<(), Unmergeable> {
    if let Some(members) = place.members(config) {
        if !live.is_object() {
            *live = Value::Object(Default::default());
        }
        for (name, value) in members {
            merge(&mut live[name], value, place.member(name).place).map_err(|fault| fault.under(&field_step(name)))?;
        }
    } else if let Some(items) = place.items(config) {
        let old = if let Value::Array(old) = live.take() { old } else { Vec::new() };
        *live = merge_items(old, items, place)?.into();
    } else if !config.is_null() || !has_parts(live, place) {
        live.clone_from(config);
    }
    Ok(())
}

/// A null states nothing about such a value's parts, which others may own.
fn has_parts(value: &Value, place: Place<'_>) -> bool {
    place.members(value).is_some_and(|members| !members.is_empty())
        || place.items(value).is_some_and(|items| !items.is_empty())
}

/// The stated items come in the configuration's order, and the others stay before the item that they preceded.
fn merge_items(old: Vec<Value>, config: &[Value], place: Place<'_>) -> Result<Vec<Value>, Unmergeable> {
    let steps: Vec<_> = config.iter().map(|item| place.step_to(item)).collect();
    let mut stated = HashSet::new();
    for step in &steps {
        if step == "k:{}" {
            return Err(Unmergeable::here(
                "associative list with keys has an element that omits all key fields".into(),
            ));
        }
        if !stated.insert(step) {
            return Err(Unmergeable::here(format!("duplicate entries for key {}", shown(step))));
        }
    }
    let (mut shared, mut others) = (HashMap::new(), Vec::new());
    for (position, item) in old.into_iter().enumerate() {
        match stated.get(&place.step_to(&item)) {
            Some(step) => drop(shared.insert(*step, (position, item))),
            None => others.push((position, item)),
        }
    }
    // For each stated item, where the next one that was there already stood.
    let mut anchors = vec![usize::MAX; steps.len() + 1];
    for (index, step) in steps.iter().enumerate().rev() {
        anchors[index] = shared.get(step).map_or(anchors[index + 1], |(position, _)| *position);
    }
    let (mut merged, mut others, mut passed) = (Vec::new(), others.into_iter().peekable(), 0);
    for ((step, item), anchor) in steps.iter().zip(config).zip(anchors) {
        passed = if anchor < passed { usize::MAX } else { anchor };
        merged.extend(std::iter::from_fn(|| others.next_if(|(position, _)| *position < passed)).map(|(_, item)| item));
        let mut live = shared.remove(step).map(|(_, live)| live).unwrap_or_default();
        merge(&mut live, item, place.item()).map_err(|fault| fault.under(step))?;
        merged.push(live);
    }
    merged.extend(others.map(|(_, item)| item));
    Ok(merged)
}

impl Unmergeable {
    fn here(reason: String) -> Self {
        Self { path: String::new(), reason }
    }

    fn under(self, step: &str) -> Self {
        Self { path: shown(step) + &self.path, ..self }
    }
}

/// Removes what is in `given_up` and not in `owned`. A declared field counts as in a set if any part of it is.
pub(super) fn prune(value: &mut Value, given_up: &FieldSet, owned: &FieldSet, place: Place<'_>) {
    let stays = |part: &mut Value, step: &str, declared: bool, place| {
        let (given_up, owned) = (given_up.at(step), owned.at(step));
        let holds = |set: &FieldSet| set.member || (declared && !set.is_empty());
        if !given_up.is_empty() {
            prune(part, given_up, owned, place);
        }
        !holds(given_up) || holds(owned)
    };
    let divides = has_parts(value, place);
    match value {
        Value::Object(members) if divides => members.retain(|name, part| {
            let member = place.member(name);
            stays(part, &field_step(name), member.declared, member.place)
        }),
        Value::Array(items) if divides => {
            items.retain_mut(|item| stays(item, &place.step_to(item), false, place.item()))
        }
        _ => {}
    }
}
