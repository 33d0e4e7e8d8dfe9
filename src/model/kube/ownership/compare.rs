//! The paths that a configuration states, and those at which two objects differ.

use std::collections::HashMap;

use serde_json::Value;

use super::set::{FieldSet, field_step};
use super::topology::Place;

/// What an applier claims. It claims a map's keys and a list's items, but not the declared fields that hold them.
pub(super) fn stated(value: &Value, place: Place<'_>) -> FieldSet {
    let mut set = FieldSet::default();
    if let Some(members) = place.members(value).filter(|members| !members.is_empty()) {
        for (name, value) in members {
            let member = place.member(name);
            let mut paths = stated(value, member.place);
            paths.member |= !member.declared;
            set.add_at(|| field_step(name), paths);
        }
    } else if let Some(items) = place.items(value) {
        for item in items {
            let mut paths = stated(item, place.item());
            paths.member = true;
            set.add_at(|| place.step_to(item), paths);
        }
    } else {
        set.member = true;
    }
    set
}

#[derive(Default)]
pub(super) struct Difference {
    /// Added or given another value.
    pub(super) changed: FieldSet,
    pub(super) removed: FieldSet,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side<'a> {
    Absent,
    /// Not in the JSON, yet no addition when it comes.
    Implied,
    Present(&'a Value),
}

impl<'a> Side<'a> {
    fn value(self) -> &'a Value {
        if let Self::Present(value) = self { value } else { &Value::Null }
    }

    fn member(self, name: &str, implied: bool) -> Self {
        match self.value().get(name) {
            Some(value) => Self::Present(value),
            None if implied && !matches!(self, Self::Absent) => Self::Implied,
            None => Self::Absent,
        }
    }
}

pub(super) fn difference(before: Side<'_>, after: Side<'_>, place: Place<'_>) -> Difference {
    let mut found = Difference::default();
    if before == after {
        return found;
    }
    let (old, new) = (before.value(), after.value());
    let (old_members, new_members) = (place.members(old), place.members(new));
    let (old_items, new_items) = (place.items(old), place.items(new));
    if old_members.or(new_members).is_some() {
        let added = new_members.into_iter().flatten().filter(|(name, _)| old.get(name).is_none());
        for (name, _) in old_members.into_iter().flatten().chain(added) {
            let member = place.member(name);
            let [before, after] = [before, after].map(|side| side.member(name, member.implied));
            found.add_at(|| field_step(name), difference(before, after, member.place));
        }
    } else if old_items.or(new_items).is_some() {
        let mut unmatched = by_step(old_items, place);
        for (step, item) in by_step(new_items, place) {
            let before = unmatched.remove(&step).map_or(Side::Absent, Side::Present);
            found.add_at(|| step.clone(), difference(before, Side::Present(item), place.item()));
        }
        for (step, item) in unmatched {
            found.add_at(|| step.clone(), difference(Side::Present(item), Side::Absent, place.item()));
        }
    }
    let is_leaf = |side: Side<'_>, divides: bool| matches!(side, Side::Present(_)) && !divides;
    let new_is_leaf = is_leaf(after, new_members.is_some() || new_items.is_some());
    let old_is_leaf = is_leaf(before, old_members.is_some() || old_items.is_some());
    found.removed.member = after == Side::Absent;
    found.changed.member = after != Side::Absent && (before == Side::Absent || new_is_leaf || old_is_leaf);
    found
}

/// Of items with the same key, the last counts.
fn by_step<'a>(items: Option<&'a Vec<Value>>, place: Place<'_>) -> HashMap<String, &'a Value> {
    items.into_iter().flatten().map(|item| (place.step_to(item), item)).collect()
}

impl Difference {
    fn add_at(&mut self, step: impl Fn() -> String, below: Self) {
        self.changed.add_at(&step, below.changed);
        self.removed.add_at(&step, below.removed);
    }
}
