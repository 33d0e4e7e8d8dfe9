//! One value of a noun's output, which scripts and people see differently.

use std::borrow::Cow;
use std::cmp::Ordering;

use serde_json::Value;

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(super) value: Value,
    /// What a table shows instead.
    shown: Option<String>,
}

impl<T: Into<Value>> From<T> for Cell {
    fn from(value: T) -> Self {
        Self { value: value.into(), shown: None }
    }
}

impl Cell {
    pub(crate) fn shown_as(value: impl Into<Value>, shown: impl Into<String>) -> Self {
        Self { value: value.into(), shown: Some(shown.into()) }
    }

    /// An array that a table shows as `a, b`, sorted.
    pub(crate) fn list(value: Value) -> Self {
        let mut items: Vec<_> = value.as_array().into_iter().flatten().map(plain).collect();
        items.sort();
        let shown = items.join(", ");
        Self::shown_as(if value.is_null() { Value::Array(Vec::new()) } else { value }, shown)
    }

    /// An object that a table shows as `a='1', b='2'`.
    pub(crate) fn dict(value: Value) -> Self {
        let mut pairs = Vec::new();
        flatten("", &value, &mut pairs);
        Self::shown_as(if value.is_null() { Value::Object(Default::default()) } else { value }, pairs.join(", "))
    }

    pub(super) fn for_table(&self) -> Cow<'_, str> {
        self.shown.as_deref().map_or_else(|| plain(&self.value), Cow::Borrowed)
    }

    /// Numbers by size, anything else by its text, and missing values last.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        let (left, right) = (&self.value, &other.value);
        let rank = |value: &Value| (value.is_null(), !value.is_number());
        rank(left).cmp(&rank(right)).then_with(|| match (left.as_f64(), right.as_f64()) {
            (Some(left), Some(right)) => left.total_cmp(&right),
            _ => plain(left).cmp(&plain(right)),
        })
    }
}

fn flatten(prefix: &str, object: &Value, pairs: &mut Vec<String>) {
    for (key, value) in object.as_object().into_iter().flatten() {
        match value {
            Value::Object(_) => flatten(&format!("{prefix}{key}."), value, pairs),
            Value::Null => pairs.push(format!("{prefix}{key}=")),
            _ => pairs.push(format!("{prefix}{key}='{}'", plain(value))),
        }
    }
}

/// A value as Python prints it, which is what scripts written for the openstack client compare with.
pub(super) fn plain(value: &Value) -> Cow<'_, str> {
    let nested = |value: &Value| value.as_str().map_or_else(|| plain(value).into_owned(), quoted);
    match value {
        Value::String(text) => text.into(),
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Number(number) => number.to_string().into(),
        Value::Array(items) => format!("[{}]", items.iter().map(nested).collect::<Vec<_>>().join(", ")).into(),
        Value::Object(fields) => {
            let pairs: Vec<_> =
                fields.iter().map(|(key, value)| format!("{}: {}", quoted(key), nested(value))).collect();
            format!("{{{}}}", pairs.join(", ")).into()
        }
    }
}

fn quoted(text: &str) -> String {
    let text = text.replace('\\', r"\\").replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t");
    if text.contains('\'') && !text.contains('"') {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"\'"))
    }
}
