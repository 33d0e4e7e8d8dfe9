//! Small edits of an object's JSON. Each does nothing where its target is not of the expected shape.

use jiff::Timestamp;
use serde_json::Value;

pub(crate) trait Edit {
    /// Sets a member that is missing.
    fn default_to(&mut self, key: &str, value: impl Into<Value>);
    /// Sets a member, or removes it if `value` is null.
    fn set(&mut self, key: &str, value: impl Into<Value>);
    /// Adds to a list member, which is made if it is missing.
    fn append(&mut self, key: &str, item: impl Into<Value>);
    /// Keeps the items of a list member that pass, and removes the list if none does.
    fn keep(&mut self, key: &str, test: impl FnMut(&Value) -> bool);
    fn items(&self, key: &str) -> &[Value];
    fn items_mut(&mut self, key: &str) -> &mut [Value];
    /// A string member, or `""`.
    fn text(&self, key: &str) -> &str;
}

impl Edit for Value {
    fn default_to(&mut self, key: &str, value: impl Into<Value>) {
        if self.get(key).is_none_or(Value::is_null) {
            self.set(key, value);
        }
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        match (&mut *self, value.into()) {
            (Value::Object(members), Value::Null) => drop(members.remove(key)),
            (Value::Object(_) | Value::Null, value) if !value.is_null() => self[key] = value,
            _ => {}
        }
    }

    fn append(&mut self, key: &str, item: impl Into<Value>) {
        self.default_to(key, Value::Array(Vec::new()));
        if let Some(Value::Array(items)) = self.get_mut(key) {
            items.push(item.into());
        }
    }

    fn keep(&mut self, key: &str, test: impl FnMut(&Value) -> bool) {
        if let Some(Value::Array(items)) = self.get_mut(key) {
            items.retain(test);
            if items.is_empty() {
                self.set(key, Value::Null);
            }
        }
    }

    fn items(&self, key: &str) -> &[Value] {
        self.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    fn items_mut(&mut self, key: &str) -> &mut [Value] {
        self.get_mut(key).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
    }

    fn text(&self, key: &str) -> &str {
        self.get(key).and_then(Value::as_str).unwrap_or_default()
    }
}

/// A time as Kubernetes writes it, in whole seconds.
pub(crate) fn time(at: Timestamp) -> String {
    format!("{at:.0}")
}

/// Puts `condition` among a status's conditions. Its transition time moves only when its status does.
pub(crate) fn set_condition(status: &mut Value, mut condition: Value, now: Timestamp) {
    let old = status.items_mut("conditions").iter_mut().find(|old| old["type"] == condition["type"]);
    let unchanged = old.as_ref().filter(|old| old["status"] == condition["status"]);
    condition
        .set("lastTransitionTime", unchanged.map_or_else(|| time(now).into(), |old| old["lastTransitionTime"].clone()));
    match old {
        Some(old) => *old = condition,
        None => status.append("conditions", condition),
    }
}

/// A condition's status for a truth value.
pub(crate) fn truth(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
}
