//! JSON patch as the real server applies it, within bounds: a few operations can double an object's size or depth.

use std::fmt;

use json_patch::{PatchError, PatchOperation};
use serde_json::Value;

const MOST_OPERATIONS: usize = 10_000;
const MOST_COPIED_BYTES: usize = 3 << 20;
/// As deep as JSON readers go. Far deeper, merely dropping a value overflows the stack.
const MOST_LEVELS: usize = 128;

pub(crate) enum Fault {
    TooMany,
    CopiesTooMuch,
    TooDeep,
    Failed(PatchError),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooMany => write!(f, "it has more than {MOST_OPERATIONS} operations"),
            Self::CopiesTooMuch => write!(f, "it copies more than {MOST_COPIED_BYTES} bytes"),
            Self::TooDeep => f.write_str("it nests the object too deeply"),
            Self::Failed(cause) => write!(f, "{cause}"),
        }
    }
}

/// After a fault, `object` holds the operations that came before it.
pub(crate) fn apply(object: &mut Value, operations: &[PatchOperation]) -> Result<(), Fault> {
    if operations.len() > MOST_OPERATIONS {
        return Err(Fault::TooMany);
    }
    let mut copied = 0;
    for (index, operation) in operations.iter().enumerate() {
        let levels = operation.path().count();
        let placed = match operation {
            PatchOperation::Add(add) => Some(&add.value),
            PatchOperation::Replace(replace) => Some(&replace.value),
            PatchOperation::Copy(copy) => {
                object.pointer(copy.from.as_str()).inspect(|source| copied += source.to_string().len())
            }
            PatchOperation::Move(moved) if levels > moved.from.count() => object.pointer(moved.from.as_str()),
            _ if tests_for_absence(operation, object) => continue,
            _ => None,
        };
        if copied > MOST_COPIED_BYTES {
            return Err(Fault::CopiesTooMuch);
        }
        if placed.is_some_and(|value| MOST_LEVELS.checked_sub(levels).is_none_or(|left| is_deeper(value, left))) {
            return Err(Fault::TooDeep);
        }
        json_patch::patch(object, std::slice::from_ref(operation)).map_err(|mut cause| {
            cause.operation = index;
            Fault::Failed(cause)
        })?;
    }
    Ok(())
}

pub(crate) fn is_deeper(value: &Value, levels: usize) -> bool {
    let below = |inner| levels == 0 || is_deeper(inner, levels - 1);
    match value {
        Value::Object(members) => members.values().any(below),
        Value::Array(items) => items.iter().any(below),
        _ => false,
    }
}

/// To the real server a missing member equals null, which is how kube-rs adds an object's first finalizer.
fn tests_for_absence(operation: &PatchOperation, object: &Value) -> bool {
    let PatchOperation::Test(test) = operation else { return false };
    let path = test.path.as_str();
    let holder = path.rsplit_once('/').and_then(|(holder, _)| object.pointer(holder));
    test.value.is_null() && holder.is_some_and(Value::is_object) && object.pointer(path).is_none()
}
