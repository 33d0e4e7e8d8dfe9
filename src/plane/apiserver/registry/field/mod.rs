//! A place in an object that is being judged: its value, the value before, and where findings about it go.

mod checks;

use std::cell::RefCell;

use serde_json::Value;

use crate::model::kube::loose::Loose;
use crate::model::kube::quantity::Quantity;
use crate::plane::apiserver::registry::{Path, Problems};

#[derive(Default)]
struct Findings {
    problems: RefCell<Problems>,
    warnings: RefCell<Vec<String>>,
    is_update: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    /// Null where the field is not given.
    pub(crate) value: &'a Value,
    /// Null in a create.
    pub(crate) old: &'a Value,
    path: Path<'a>,
    findings: &'a Findings,
}

impl<'a> Field<'a> {
    /// Adds what `rules` finds wrong with an object to `problems`.
    pub(crate) fn judge(value: &Value, old: Option<&Value>, problems: &mut Problems, rules: fn(Field)) {
        let findings =
            Findings { problems: std::mem::take(problems).into(), is_update: old.is_some(), ..Findings::default() };
        rules(Field { value, old: old.unwrap_or(&Value::Null), path: Path::Root(""), findings: &findings });
        *problems = findings.problems.into_inner();
    }

    /// The warnings that `rules` has for an object.
    pub(crate) fn advise(value: &Value, rules: fn(Field)) -> Vec<String> {
        let findings = Findings::default();
        rules(Field { value, old: &Value::Null, path: Path::Root(""), findings: &findings });
        findings.warnings.into_inner()
    }

    /// A member, or with dots a member's member.
    pub(crate) fn at(&'a self, name: &'a str) -> Self {
        Self { value: dig(self.value, name), old: dig(self.old, name), path: self.path.at(name), ..*self }
    }

    /// A member, if it is there.
    pub(crate) fn find(&'a self, name: &'a str) -> Option<Self> {
        Some(self.at(name)).filter(Self::given)
    }

    /// Those of these members that are there.
    pub(crate) fn find_all(&'a self, names: &'a [&'a str]) -> impl Iterator<Item = Self> {
        names.iter().filter_map(|name| self.find(name))
    }

    /// Each item of the list `name`.
    pub(crate) fn each(&'a self, name: &'a str) -> impl Iterator<Item = Self> {
        let list = self.at(name);
        list.value.list().iter().enumerate().map(move |(index, value)| Self {
            value,
            old: &list.old[index],
            path: Path::Item(&self.path, name, index),
            ..*self
        })
    }

    pub(crate) fn key(&'a self, key: &'a str) -> Self {
        Self { value: &self.value[key], old: &self.old[key], path: self.path.key(key), ..*self }
    }

    pub(crate) fn entries(&'a self) -> impl Iterator<Item = (&'a str, Self)> {
        self.value.entries().map(|(key, _)| (key, self.key(key)))
    }

    /// This value under another's path: upstream reports some faults beside their field.
    pub(crate) fn shown_as(self, other: Self) -> Self {
        Self { path: other.path, ..self }
    }

    /// This place with another value in it.
    pub(crate) fn holding(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    pub(crate) fn given(&self) -> bool {
        !self.value.is_null()
    }

    /// Whether the object that holds this field was there before.
    pub(crate) fn is_update(self) -> bool {
        self.findings.is_update
    }

    pub(crate) fn changed(self) -> bool {
        self.is_update() && self.value != self.old
    }

    pub(crate) fn text(self) -> &'a str {
        self.value.text()
    }

    pub(crate) fn text_at(self, name: &str) -> &'a str {
        dig(self.value, name).text()
    }

    pub(crate) fn list_at(self, name: &str) -> &'a [Value] {
        dig(self.value, name).list()
    }

    pub(crate) fn has(self, name: &str) -> bool {
        !dig(self.value, name).is_null()
    }

    pub(crate) fn is_true(self, name: &str) -> bool {
        *dig(self.value, name) == true
    }

    pub(crate) fn int_at(self, name: &str) -> Option<i64> {
        dig(self.value, name).as_i64()
    }

    /// A quantity, in billionths.
    pub(crate) fn amount(self) -> i128 {
        self.text().parse().map_or(0, Quantity::nanos)
    }

    pub(crate) fn problems_so_far(self) -> usize {
        self.findings.problems.borrow().len()
    }

    pub(crate) fn report(self, finding: impl FnOnce(&mut Problems, Path<'_>)) {
        finding(&mut self.findings.problems.borrow_mut(), self.path);
    }

    pub(crate) fn warn(self, detail: &str) {
        let warning =
            if let Path::Root("") = self.path { detail.to_owned() } else { format!("{}: {detail}", self.path) };
        self.findings.warnings.borrow_mut().push(warning);
    }
}

fn dig<'a>(value: &'a Value, name: &str) -> &'a Value {
    name.split('.').fold(value, |value, key| &value[key])
}
