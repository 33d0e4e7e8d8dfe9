//! The shapes that request bodies and queries must have. A refusal names the field and never repeats its value.

use serde_json::Value;

use crate::plane::identity::fault::{Fault, Outcome};

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Text,
    Flag,
    List(&'static Shape),
    /// An object that may also hold fields of the caller's own.
    Open(&'static [Field]),
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    name: &'static str,
    shape: Shape,
    required: bool,
}

pub(super) const fn optional(name: &'static str, shape: Shape) -> Field {
    Field { name, shape, required: false }
}

pub(super) const fn required(name: &'static str, shape: Shape) -> Field {
    Field { name, shape, required: true }
}

pub(super) fn invalid(field: &str, problem: &str) -> Fault {
    Fault::invalid(format!("Invalid input for field/attribute {field}: {problem}."))
}

impl Shape {
    pub(super) fn check(self, field: &str, value: &Value) -> Outcome {
        match (self, value) {
            (Self::Text, Value::String(_)) | (Self::Flag, Value::Bool(_)) => Ok(()),
            (Self::List(shape), Value::Array(items)) => items.iter().try_for_each(|item| shape.check(field, item)),
            (Self::Open(fields), Value::Object(object)) => fields.iter().try_for_each(|known| {
                let path = format!("{field}/{}", known.name);
                match object.get(known.name) {
                    Some(value) => known.shape.check(&path, value),
                    None if known.required => Err(invalid(&path, "it is required")),
                    None => Ok(()),
                }
            }),
            _ => Err(invalid(field, "it has the wrong type")),
        }
    }
}

/// An ISO 8601 date or time, in UTC unless it says otherwise.
pub(super) fn time(field: &str, text: &str) -> Outcome<jiff::Timestamp> {
    let in_utc = || jiff::tz::Offset::UTC.to_timestamp(text.trim_end_matches('Z').parse()?);
    text.parse().or_else(|_| in_utc()).map_err(|_| invalid(field, "it must be a time such as 2030-01-31T12:00:00Z"))
}
