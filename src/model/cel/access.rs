//! Looking into lists, maps and optionals.

use kube_cel::cel::Value;
use kube_cel::cel::objects::{Key, OptionalValue};

use super::evaluate::{Failure, Outcome};
use super::unescape;

pub(crate) fn optional(value: Option<Value>) -> Value {
    Value::Opaque(std::sync::Arc::new(value.map_or_else(OptionalValue::none, OptionalValue::of)))
}

/// `None` if it is no optional at all.
pub(super) fn within_optional(value: &Value) -> Option<Option<&Value>> {
    match value {
        Value::Opaque(opaque) => opaque.downcast_ref::<OptionalValue>().map(OptionalValue::value),
        _ => None,
    }
}

pub(super) fn key(value: Value) -> Outcome<Key> {
    value.try_into().map_err(|_| Failure::NoSuchOverload)
}

/// Each index or key of a collection, with its value.
pub(super) fn pairs(range: &Value) -> Outcome<Box<dyn Iterator<Item = (Value, &Value)> + '_>> {
    match range {
        Value::List(items) => Ok(Box::new((0..).map(Value::Int).zip(items.iter()))),
        Value::Map(members) => Ok(Box::new(members.map.iter().map(|(key, value)| (key.into(), value)))),
        _ => Err(Failure::NoSuchOverload),
    }
}

pub(super) fn member(holder: &Value, index: &Value) -> Outcome<Option<Value>> {
    Ok(match (holder, index) {
        (Value::List(items), Value::Int(at)) => usize::try_from(*at).ok().and_then(|at| items.get(at)).cloned(),
        (Value::List(items), Value::UInt(at)) => usize::try_from(*at).ok().and_then(|at| items.get(at)).cloned(),
        (Value::Map(members), _) => match (members.get(&key(index.clone())?), index) {
            (None, Value::String(name)) if name.contains("__") => members.get(&Key::from(unescape(name))).cloned(),
            (found, _) => found.cloned(),
        },
        (Value::Null, Value::String(_)) => None,
        _ => match within_optional(holder).ok_or(Failure::NoSuchOverload)? {
            Some(inner) => member(inner, index)?,
            None => None,
        },
    })
}

/// What is looked up in an optional is optional too; elsewhere it must be there.
pub(super) fn found_in(holder: &Value, found: Option<Value>, index: &Value) -> Outcome {
    match (found, index) {
        (found, _) if within_optional(holder).is_some() => Ok(optional(found)),
        (Some(found), _) => Ok(found),
        (None, Value::String(name)) => Err(Failure::Other(format!("no such key: {name}"))),
        (None, Value::Int(at)) => Err(Failure::Other(format!("index out of bounds: {at}"))),
        (None, _) => Err(Failure::Other("no such key".to_owned())),
    }
}
