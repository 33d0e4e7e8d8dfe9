//! From a request's body to a new or changed record.

use serde_json::{Value, json};

use super::schema::{self, Field, Shape, invalid};
use super::{Call, Request};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::records::{Attributes, DEFAULT_DOMAIN_ID, Entity, IMMUTABLE, new_id, require_mutable};

impl Request {
    /// The object under `member` in the body of a request that makes something.
    pub(super) fn creation(&self, member: &str, shape: Shape) -> Outcome<Value> {
        let fields = self.wrapped(member)?.iter();
        let given = fields.map(|(name, value)| (name.replace([':', '-'], "_"), value.clone())).collect();
        shape.check(member, &given)?;
        Ok(given)
    }

    /// The same for a request that changes the entity in its URL; no field is required.
    pub(super) fn changes(&self, member: &str, fields: &[Field]) -> Outcome<Value> {
        let given = self.wrapped(member)?;
        schema::check_present(member, fields, given)?;
        // Only a project may be sent no change at all.
        require(!given.is_empty() || member == "project", || invalid(member, "it must change something"))?;
        require(given.get("id").is_none_or(|id| id.is_null() || id == self.id()), || {
            Fault::invalid("Cannot change ID.")
        })?;
        Ok(Value::Object(given.clone()))
    }

    fn wrapped(&self, member: &str) -> Outcome<&Attributes> {
        let alone = self.body.as_object().is_some_and(|body| body.len() == 1);
        let given = self.body[member].as_object().filter(|_| alone);
        given.ok_or_else(|| Fault::invalid(format!("The body must hold one object, named {member}.")))
    }
}

impl Call {
    /// The domain for something new: the one that it names, else the token's, else the default.
    pub(super) fn domain_for<'a>(&'a self, given: &'a Value) -> &'a str {
        given["domain_id"].as_str().or(self.token.domain_id()).unwrap_or(DEFAULT_DOMAIN_ID)
    }
}

/// A new record: `given` over `defaults`, with a fresh id unless `defaults` has one.
pub(super) fn build<E: Entity>(mut defaults: Value, given: &Value) -> Outcome<E> {
    if defaults["id"].is_null() {
        defaults["id"] = new_id().into();
    }
    overlay(defaults, given)
}

/// `old` with `changes` made, none of which may touch the `fixed` fields.
pub(super) fn revise<E: Entity>(old: &E, changes: &Value, fixed: &[&str]) -> Outcome<E> {
    let fields = json!(old);
    if let Some(field) = fixed.iter().find(|field| changes.get(field).is_some_and(|value| *value != fields[field])) {
        return Err(Fault::invalid(format!("Cannot change {field}.")));
    }
    let unprotects = changes.as_object().is_some_and(|changes| changes.len() == 1)
        && changes["options"].get(IMMUTABLE).is_some_and(|immutable| *immutable != true);
    if let Some(options) = fields["options"].as_object().filter(|_| !unprotects) {
        require_mutable(E::MEMBER, &old.id(), options)?;
    }
    overlay(fields, changes)
}

fn overlay<E: Entity>(mut fields: Value, given: &Value) -> Outcome<E> {
    let trims_name = ["project", "user", "group"].contains(&E::MEMBER);
    for (name, value) in given.as_object().into_iter().flatten() {
        match (name.as_str(), value, &mut fields[name]) {
            ("id", ..) => {}
            ("name", Value::String(name), field) if trims_name => *field = name.trim().into(),
            // Options change one by one, and null unsets one.
            ("options", Value::Object(_), field) => json_patch::merge(field, value),
            (_, _, field) => field.clone_from(value),
        }
    }

    serde_json::from_value(fields).map_err(|_| invalid(E::MEMBER, "one of its fields has the wrong type"))
}
