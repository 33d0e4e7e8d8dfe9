//! What validation finds, each finding with the path of its field.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::Value;

use crate::model::kube::names::Check;

#[derive(Serialize)]
struct Problem {
    reason: &'static str,
    message: String,
    field: String,
}

#[derive(Default, Serialize)]
pub(crate) struct Problems(Vec<Problem>);

/// A field's path, which costs nothing until a problem needs its text.
#[derive(Clone, Copy)]
pub(crate) enum Path<'a> {
    Root(&'a str),
    Member(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, &'a str, usize),
    Key(&'a Path<'a>, &'a str),
}

impl<'a> Path<'a> {
    pub(crate) fn at(&'a self, name: &'a str) -> Self {
        Self::Member(self, name)
    }

    /// Each item of the list `name`, with its path.
    pub(crate) fn each<'b, T: 'b>(
        &'a self,
        name: &'a str,
        items: impl IntoIterator<Item = &'b T>,
    ) -> impl Iterator<Item = (Self, &'b T)> {
        items.into_iter().enumerate().map(move |(index, item)| (Self::Item(self, name, index), item))
    }

    pub(crate) fn key(&'a self, key: &'a str) -> Self {
        Self::Key(self, key)
    }
}

impl Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root(name) => f.write_str(name),
            Self::Member(Self::Root(""), name) => f.write_str(name),
            Self::Item(Self::Root(""), name, index) => write!(f, "{name}[{index}]"),
            Self::Member(parent, name) => write!(f, "{parent}.{name}"),
            Self::Item(parent, name, index) => write!(f, "{parent}.{name}[{index}]"),
            Self::Key(parent, key) => write!(f, "{parent}[{key}]"),
        }
    }
}

impl Problems {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    pub(crate) fn reasons(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|problem| problem.reason)
    }

    pub(crate) fn add(&mut self, path: Path<'_>, reason: &'static str, words: &[&str]) {
        let message = words.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
        self.0.push(Problem { reason, message, field: path.to_string() });
    }

    pub(crate) fn required(&mut self, path: Path<'_>, detail: &str) {
        self.add(path, "FieldValueRequired", &["Required value", detail]);
    }

    pub(crate) fn invalid(&mut self, path: Path<'_>, value: impl Into<Value>, detail: &str) {
        self.add(path, "FieldValueInvalid", &["Invalid value", &value.into().to_string(), detail]);
    }

    pub(crate) fn forbidden(&mut self, path: Path<'_>, detail: &str) {
        self.add(path, "FieldValueForbidden", &["Forbidden", detail]);
    }

    pub(crate) fn duplicate(&mut self, path: Path<'_>, value: impl Into<Value>) {
        self.add(path, "FieldValueDuplicate", &["Duplicate value", &value.into().to_string()]);
    }

    pub(crate) fn not_found(&mut self, path: Path<'_>, value: &str) {
        self.add(path, "FieldValueNotFound", &["Not found", &format!("{value:?}")]);
    }

    pub(crate) fn at_most(&mut self, path: Path<'_>, bytes: usize, most: usize) {
        if bytes > most {
            self.add(path, "FieldValueTooLong", &["Too long", &format!("may not be more than {most} bytes")]);
        }
    }

    pub(crate) fn at_most_items(&mut self, path: Path<'_>, items: usize, most: usize) {
        if items > most {
            self.add(
                path,
                "FieldValueTooMany",
                &["Too many", &items.to_string(), &format!("must have at most {most} items")],
            );
        }
    }

    /// A value that is there must be one of `supported`.
    pub(crate) fn one_of(&mut self, path: Path<'_>, value: Option<&str>, supported: &[&str]) {
        if let Some(value) = value.filter(|value| !supported.contains(value)) {
            let list = supported.iter().map(|value| format!("{value:?}")).collect::<Vec<_>>().join(", ");
            self.add(
                path,
                "FieldValueNotSupported",
                &["Unsupported value", &format!("{value:?}"), "supported values", &list],
            );
        }
    }

    /// A value that is there must pass `check`.
    pub(crate) fn check<'a>(&mut self, path: Path<'_>, value: impl Into<Option<&'a str>>, check: Check) {
        if let Some(value) = value.into()
            && let Err(fault) = check(value)
        {
            self.invalid(path, value, &fault);
        }
    }

    pub(crate) fn require(&mut self, path: Path<'_>, value: &str, check: Check) {
        if value.is_empty() { self.required(path, "") } else { self.check(path, value, check) }
    }

    pub(crate) fn port(&mut self, path: Path<'_>, number: i32) {
        if !(1..=65535).contains(&number) {
            self.invalid(path, number, "must be between 1 and 65535, inclusive");
        }
    }

    pub(crate) fn immutable(&mut self, path: Path<'_>, new: &Value, old: &Value) {
        if new != old {
            self.invalid(path, new.clone(), "field is immutable");
        }
    }
}

impl Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all: Vec<_> = self.0.iter().map(|problem| format!("{}: {}", problem.field, problem.message)).collect();
        if let [only] = &all[..] { f.write_str(only) } else { write!(f, "[{}]", all.join(", ")) }
    }
}
