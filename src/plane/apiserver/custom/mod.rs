//! Custom resources: the definitions, and the kinds that they make at run time.

mod catalog;
mod columns;
pub(crate) mod definition;
mod objects;
mod schema;
mod versions;
mod webhook;

use std::sync::LazyLock;

pub(super) use catalog::Catalog;
pub(crate) use objects::{check_markers, stray_kind};
use serde_json::Value;
pub(crate) use versions::Custom;

use crate::model::kube::schema::{self as built_in, Type};

/// What every custom object has of the built-in types: its metadata.
fn envelope() -> &'static Type {
    static ENVELOPE: LazyLock<Type> = LazyLock::new(|| {
        let pod = built_in::of_kind("v1", "Pod").expect("the field table has pods");
        Type { name: "", fields: pod.field("metadata").map_or(&[], std::slice::from_ref), ..*pod }
    });
    &ENVELOPE
}

/// Go writes `5.0` as `5`, so the two are one value.
fn whole_numbers(value: &mut Value) {
    /// Beyond it a float is no longer exact.
    const LARGEST: f64 = (1u64 << 53) as f64;
    match value {
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() <= LARGEST) {
                *value = (whole as i64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(whole_numbers),
        Value::Object(members) => members.values_mut().for_each(whole_numbers),
        _ => {}
    }
}
