//! Reading objects that stay JSON, where a missing field and an empty one mean the same.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde_json::Value;

pub(crate) trait Loose {
    fn text(&self) -> &str;
    fn number(&self) -> i64;
    fn list(&self) -> &[Value];
    fn entries(&self) -> impl Iterator<Item = (&str, &Value)>;
    fn time(&self) -> Option<Timestamp>;
    /// A scalar without quotes, and anything else as JSON.
    fn shown(&self) -> String;

    /// A map of text, such as labels.
    fn texts(&self) -> BTreeMap<String, String> {
        self.entries().map(|(key, value)| (key.to_owned(), value.shown())).collect()
    }

    /// An object's `metadata.name`.
    fn name(&self) -> &str;
    fn namespace(&self) -> &str;
    /// As in `deployment/web`.
    fn label(&self) -> String;
    /// The entry of `status.conditions` with this type, in any case.
    fn condition(&self, name: &str) -> Option<&Value>;

    fn holds(&self, condition: &str) -> bool {
        self.condition(condition).is_some_and(|found| found["status"] == "True")
    }
}

impl Loose for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn number(&self) -> i64 {
        self.as_i64().unwrap_or_default()
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn entries(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
    }

    fn time(&self) -> Option<Timestamp> {
        self.text().parse().ok()
    }

    fn shown(&self) -> String {
        match self {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }

    fn name(&self) -> &str {
        self["metadata"]["name"].text()
    }

    fn namespace(&self) -> &str {
        self["metadata"]["namespace"].text()
    }

    fn label(&self) -> String {
        format!("{}/{}", self["kind"].text().to_lowercase(), self.name())
    }

    fn condition(&self, name: &str) -> Option<&Value> {
        self["status"]["conditions"].list().iter().find(|found| found["type"].text().eq_ignore_ascii_case(name))
    }
}
