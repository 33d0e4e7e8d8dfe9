//! A set of paths into an object, spelt as in `fieldsV1`.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct FieldSet {
    /// Whether the path that leads here is itself in the set.
    pub(super) member: bool,
    /// None is empty. A step is `f:NAME`, `k:{KEYS}` or `v:VALUE`.
    below: BTreeMap<String, FieldSet>,
}

static NONE: FieldSet = FieldSet { member: false, below: BTreeMap::new() };

pub(super) fn field_step(name: &str) -> String {
    ["f:", name].concat()
}

impl FieldSet {
    pub(super) fn is_empty(&self) -> bool {
        !self.member && self.below.is_empty()
    }

    pub(super) fn at(&self, step: &str) -> &Self {
        self.below.get(step).unwrap_or(&NONE)
    }

    /// Adds `paths` under a step, which is only spelt out if there are any.
    pub(super) fn add_at(&mut self, step: impl FnOnce() -> String, paths: Self) {
        if !paths.is_empty() {
            self.below.entry(step()).or_default().add(paths);
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
            return;
        }
        self.member |= other.member;
        other.below.into_iter().for_each(|(step, paths)| self.add_at(|| step, paths));
    }

    /// Changes what lies under a step, if anything does.
    pub(super) fn edit_at(&mut self, step: &str, edit: impl FnOnce(&mut Self)) {
        if let Some(paths) = self.below.get_mut(step) {
            edit(paths);
            if paths.is_empty() {
                self.below.remove(step);
            }
        }
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.below.retain(|step, _| keep(step));
    }

    pub(super) fn subtract(&mut self, other: &Self) {
        self.member &= !other.member;
        other.below.iter().for_each(|(step, paths)| self.edit_at(step, |own| own.subtract(paths)));
    }

    pub(super) fn shared_with(&self, other: &Self) -> Self {
        let mut shared = Self { member: self.member && other.member, below: BTreeMap::new() };
        self.below.iter().for_each(|(step, paths)| shared.add_at(|| step.clone(), paths.shared_with(other.at(step))));
        shared
    }

    /// Each as in `.spec.containers[name="app"].image`.
    pub(super) fn paths(&self) -> Vec<String> {
        let below = self.below.iter().flat_map(|(step, paths)| {
            let step = shown(step);
            paths.paths().into_iter().map(move |rest| format!("{step}{rest}"))
        });
        self.member.then(String::new).into_iter().chain(below).collect()
    }
}

pub(super) fn shown(step: &str) -> String {
    match step.split_once(':').unwrap_or(("f", step)) {
        ("k", keys) => {
            let keys: serde_json::Map<String, Value> = serde_json::from_str(keys).unwrap_or_default();
            format!("[{}]", keys.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(","))
        }
        ("v", value) => format!("[={value}]"),
        ("i", index) => format!("[{index}]"),
        (_, name) => format!(".{name}"),
    }
}

impl Serialize for FieldSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if self.member && !self.below.is_empty() {
            map.serialize_entry(".", &NONE)?;
        }
        self.below.iter().try_for_each(|(step, paths)| map.serialize_entry(step, paths))?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for FieldSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Steps)
    }
}

struct Steps;

impl<'de> Visitor<'de> for Steps {
    type Value = FieldSet;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a set of fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<FieldSet, A::Error> {
        let mut set = FieldSet::default();
        while let Some((step, mut paths)) = map.next_entry::<String, FieldSet>()? {
            paths.member |= paths.below.is_empty();
            match step.as_bytes() {
                b"." => set.member = true,
                [b'f' | b'k' | b'v' | b'i', b':', ..] => set.add_at(|| step, paths),
                _ => return Err(serde::de::Error::custom(format_args!("{step:?} is no step of a path"))),
            }
        }
        Ok(set)
    }
}
