//! The table of a custom kind.

use jiff::Timestamp;
use serde_json::Value;

use crate::model::duration;
use crate::model::kube::edit::Edit;
use crate::model::kube::jsonpath::{self, parse};
use crate::model::kube::loose::Loose;
use crate::plane::apiserver::registry::kind::{Column, column};

/// The columns after the name.
pub(super) struct Printer(Vec<(Column, Vec<parse::Step>)>);

impl Printer {
    pub(super) fn of(version: &Value) -> Self {
        let age = [serde_json::json!({"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"})];
        let given = Some(version.items("additionalPrinterColumns")).filter(|given| !given.is_empty());
        let read = |given: &Value| {
            let text = |field: &str| given[field].as_str().unwrap_or_default().to_owned();
            let column = Column {
                name: text("name").into(),
                of_type: text("type").into(),
                format: text("format").into(),
                description: text("description").into(),
                priority: given["priority"].number().try_into().unwrap_or_default(),
            };
            Some((column, parse::steps(&text("jsonPath"), 0).ok()?))
        };
        // As on the real server, a path that cannot be read ends the table.
        Self(given.unwrap_or(&age).iter().map_while(read).collect())
    }

    pub(super) fn columns(&self) -> Vec<Column> {
        [column("Name")].into_iter().chain(self.0.iter().map(|(column, _)| column.clone())).collect()
    }

    pub(super) fn cells(&self, object: &Value, now: Timestamp) -> Vec<Value> {
        let cells = self.0.iter().map(|(column, steps)| {
            let found = jsonpath::find(steps, object).unwrap_or_default();
            found.first().and_then(|first| cell(&column.of_type, first, now)).unwrap_or_default()
        });
        [object.name().into()].into_iter().chain(cells).collect()
    }
}

fn cell(of_type: &str, value: &Value, now: Timestamp) -> Option<Value> {
    match (of_type, value) {
        ("string", Value::Null) => Some("<no value>".into()),
        ("string", _) => Some(value.shown().into()),
        ("integer", Value::Number(number)) => {
            number.as_i64().or(number.as_f64().map(|float| float as i64)).map(Value::from)
        }
        ("number", Value::Number(_)) | ("boolean", Value::Bool(_)) => Some(value.clone()),
        ("date", Value::String(text)) => Some(match value.time() {
            Some(time) => duration::human(now.duration_since(time).as_secs()).into(),
            None if text.is_empty() => "<unknown>".into(),
            None => "<invalid>".into(),
        }),
        _ => None,
    }
}
