//! The shapes that request bodies and queries must have. A refusal names the field and never repeats its value.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use serde_json::Value;

use super::Request;
use super::call::truth;
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::records::{Attributes, IMMUTABLE};
use Shape::*;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Text,
    /// Text of so many characters, at least and at most.
    Sized(usize, usize),
    /// Text that is not blank, of at most so many characters.
    Name(usize),
    /// Text that passes a test, and what to say of text that does not.
    Matching(fn(&str) -> bool, &'static str),
    OneOf(&'static [&'static str]),
    Flag,
    /// A whole number, at least this one.
    Count(u64),
    Nullable(&'static Shape),
    List(&'static Shape),
    /// A list with no item twice, of so many items at least and at most.
    Set(&'static Shape, usize, usize),
    /// An object that may also hold fields of the caller's own.
    Open(&'static [Field]),
    Closed(&'static [Field]),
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

pub(super) const ID: Shape = Matching(
    |id| (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'),
    "it must be 1 to 64 letters, digits and hyphens",
);
/// A flag in a query.
pub(super) const YES_OR_NO: Shape =
    Matching(|word| word.is_empty() || truth(word).is_some(), "it must be true or false");
pub(super) const DESCRIPTION: Field = optional("description", Nullable(&Text));
pub(super) const DOMAIN_ID: Field = optional("domain_id", ID);
pub(super) const ENABLED: Field = optional("enabled", Flag);
pub(super) const PROTECTION: Field = optional("options", Closed(&[optional(IMMUTABLE, Nullable(&Flag))]));
/// Roles, each by id or by name.
pub(super) const ROLES: Field = optional("roles", List(&Closed(&[optional("id", ID), optional("name", Name(255))])));

pub(super) fn invalid(field: &str, problem: &str) -> Fault {
    Fault::invalid(format!("Invalid input for field/attribute {field}: {problem}."))
}

impl Shape {
    pub(super) fn check(self, field: &str, value: &Value) -> Outcome {
        let must = |holds: bool, problem: &dyn Fn() -> String| require(holds, || invalid(field, &problem()));
        match (self, value) {
            (Text, Value::String(_)) | (Flag, Value::Bool(_)) | (Nullable(_), Value::Null) => Ok(()),
            (Nullable(shape), _) => shape.check(field, value),
            (Sized(least, most), Value::String(text)) => must((least..=most).contains(&text.chars().count()), &|| {
                format!("it must have {least} to {most} characters")
            }),
            (Name(most), Value::String(text)) => {
                Sized(1, most).check(field, value)?;
                must(!text.trim().is_empty(), &|| "it must not be blank".to_owned())
            }
            (Matching(test, problem), Value::String(text)) => must(test(text), &|| problem.to_owned()),
            (OneOf(words), Value::String(text)) => {
                must(words.contains(&text.as_str()), &|| format!("it must be one of {}", words.join(", ")))
            }
            (Count(least), Value::Number(number)) => must(number.as_u64().is_some_and(|count| count >= least), &|| {
                format!("it must be a whole number, at least {least}")
            }),
            (List(shape), Value::Array(items)) => items.iter().try_for_each(|item| shape.check(field, item)),
            (Set(shape, least, most), Value::Array(items)) => {
                must((least..=most).contains(&items.len()), &|| format!("it must have {least} to {most} items"))?;
                let distinct = (0..items.len()).all(|place| !items[..place].contains(&items[place]));
                must(distinct, &|| "it must hold no item twice".to_owned())?;
                List(shape).check(field, value)
            }
            (Open(fields), Value::Object(object)) => {
                let missing = fields.iter().find(|known| known.required && !object.contains_key(known.name));
                missing
                    .map_or(Ok(()), |missing| Err(invalid(field, &format!("it needs the field {}", missing.name))))?;
                check_present(field, fields, object)
            }
            (Closed(fields), Value::Object(object)) => {
                match object.keys().find(|name| fields.iter().all(|known| known.name != *name)) {
                    Some(unknown) => Err(invalid(field, &format!("it takes no field {unknown}"))),
                    None => Open(fields).check(field, value),
                }
            }
            _ => Err(invalid(field, &format!("it must be {}", self.json_type()))),
        }
    }

    fn json_type(self) -> &'static str {
        match self {
            Text | Sized(..) | Name(_) | Matching(..) | OneOf(_) => "a string",
            Flag => "true or false",
            Count(_) => "a number",
            Nullable(shape) => shape.json_type(),
            List(_) | Set(..) => "an array",
            Open(_) | Closed(_) => "an object",
        }
    }
}

/// Checks those of `fields` that `object` has.
pub(super) fn check_present(parent: &str, fields: &[Field], object: &Attributes) -> Outcome {
    fields.iter().try_for_each(|known| match object.get(known.name) {
        Some(value) => known.shape.check(&format!("{parent}/{}", known.name), value),
        None => Ok(()),
    })
}

impl Request {
    pub(super) fn check_query(&self, shape: Shape) -> Outcome {
        shape.check("query", &self.query.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect())
    }
}

/// An ISO 8601 date or time in UTC, with or without a `Z`.
pub(super) fn time(field: &str, text: &str) -> Outcome<Timestamp> {
    let zoneless = text.strip_suffix('Z').unwrap_or(text);
    let civil = zoneless.parse::<DateTime>().ok().filter(|_| zoneless.parse::<Timestamp>().is_err());
    let civil = civil.ok_or_else(|| invalid(field, "it must be a time in UTC, such as 2030-01-31T12:00:00Z"))?;
    // People write the last day of 9999 for "never", and it lies just past what a timestamp holds.
    Ok(Offset::UTC.to_timestamp(civil).unwrap_or(if civil.year() > 0 { Timestamp::MAX } else { Timestamp::MIN }))
}

/// The `expires_at` of something new, which must lie ahead.
pub(super) fn expiry(given: &Value, now: Timestamp) -> Outcome<Option<Timestamp>> {
    let expires_at = given["expires_at"].as_str().map(|text| time("expires_at", text)).transpose()?;
    require(expires_at.is_none_or(|end| end > now), || invalid("expires_at", "it must not be in the past"))?;
    Ok(expires_at)
}
