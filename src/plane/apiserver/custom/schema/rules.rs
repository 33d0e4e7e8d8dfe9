//! Runs a schema's CEL rules on an object.

use serde_json::Value;

use super::identity::Earlier;
use super::values::{NOWHERE, TOO_MANY, WRONG_TYPE, place};
use super::{Rule, Schema, join};
use crate::model::cel::{self, Evaluation, Expression, Failure};
use crate::plane::apiserver::registry::Problems;

/// Rules count on types, sizes and required fields being as the schema says.
const BLOCKING: [&str; 5] = ["FieldValueNotSupported", "FieldValueRequired", "FieldValueTooLong", TOO_MANY, WRONG_TYPE];
const LONGEST_MESSAGE: usize = 5 << 10;

pub(super) fn check(schema: &Schema, at: &str, new: &Value, old: Option<&Value>, problems: &mut Problems) {
    if schema.has_rules && problems.reasons().any(|reason| BLOCKING.contains(&reason)) {
        let detail = "some validation rules were not checked because the object was invalid; \
                      correct the existing errors to complete validation";
        return problems.invalid(NOWHERE, Value::Null, detail);
    }
    let mut walk = Walk { run: Evaluation::default(), problems, out_of_budget: false };
    walk.visit(schema, at, new, old, false);
}

struct Walk<'a> {
    run: Evaluation,
    problems: &'a mut Problems,
    out_of_budget: bool,
}

impl Walk<'_> {
    fn visit(&mut self, schema: &Schema, at: &str, new: &Value, old: Option<&Value>, within_unchanged: bool) {
        if !schema.has_rules || new.is_null() || self.out_of_budget {
            return;
        }
        let old = old.filter(|old| !old.is_null());
        let unchanged = within_unchanged || old == Some(new);
        if !schema.rules.is_empty() {
            self.apply(schema, at, new, old, unchanged);
        }
        for (name, member) in new.as_object().into_iter().flatten() {
            let (inner, at) = match (schema.properties.get(name), &schema.additional) {
                (Some(inner), _) => (inner, join(at, name)),
                (None, Some(inner)) => (&**inner, format!("{at}[{name}]")),
                _ => continue,
            };
            self.visit(inner, &at, member, old.and_then(|old| old.get(name)), unchanged);
        }
        if let (Some(inner), Value::Array(items)) = (&schema.items, new) {
            let earlier = Earlier::of(schema, old);
            for (index, item) in items.iter().enumerate() {
                self.visit(inner, &format!("{at}[{index}]"), item, earlier.find(item), unchanged);
            }
        }
    }

    fn apply(&mut self, schema: &Schema, at: &str, new: &Value, old: Option<&Value>, unchanged: bool) {
        let (value, mut old_value) = (schema.cel_value(new, &mut self.run), None);
        self.run.bind("self", value);
        for rule in &schema.rules {
            let program = Expression::parse(&rule.source);
            let is_transition = program.as_ref().is_ok_and(|program| program.mentions("oldSelf"));
            if unchanged && !is_transition {
                continue;
            }
            if is_transition {
                old_value = old_value.or_else(|| old.map(|old| schema.cel_value(old, &mut self.run)));
                match (rule.optional_old, old_value.clone()) {
                    (Some(true), old_value) => self.run.bind("oldSelf", cel::optional(old_value)),
                    (_, Some(old_value)) => self.run.bind("oldSelf", old_value),
                    (_, None) => continue,
                }
            }
            let fault = match program.map_err(Failure::Other).and_then(|program| self.run.run(&program)) {
                Ok(cel::Value::Bool(true)) => continue,
                Ok(_) => {
                    self.report(schema, rule, at);
                    continue;
                }
                Err(failure) => failure,
            };
            let name = [rule.message.trim(), rule.source.trim()].into_iter().find(|text| !text.is_empty());
            let name = name.unwrap_or_default();
            self.out_of_budget = matches!(fault, Failure::TooCostly);
            let detail = match fault {
                Failure::TooCostly => format!(
                    "'{fault}': no further validation rules will be run due to call cost exceeds limit for rule: {name}"
                ),
                Failure::NoSuchOverload => format!(
                    "'{fault}': call arguments did not match a supported operator, function or macro signature \
                     for rule: {name}"
                ),
                Failure::Other(_) => format!("{fault} evaluating rule: {name}"),
            };
            self.problems.invalid(place(at), schema.of_type.as_str(), &detail);
            if self.out_of_budget {
                return;
            }
        }
    }

    fn report(&mut self, schema: &Schema, rule: &Rule, at: &str) {
        let at = schema.descend(at, &rule.field_path).map_or_else(|| at.to_owned(), |(_, at)| at);
        let (message, path) = (self.message(rule), place(&at));
        let shown = Value::from(schema.of_type.as_str()).to_string();
        let found = &mut *self.problems;
        match rule.reason.as_deref() {
            Some("FieldValueForbidden") => found.forbidden(path, &message),
            Some("FieldValueRequired") => found.required(path, &message),
            Some("FieldValueDuplicate") => found.add(path, "FieldValueDuplicate", &["Duplicate value", &shown]),
            _ => found.add(path, "FieldValueInvalid", &["Invalid value", &shown, &message]),
        }
    }

    /// A `messageExpression` that fails, or gives no one line of text, falls back on `message`.
    fn message(&mut self, rule: &Rule) -> String {
        let program = (!rule.message_source.is_empty()).then(|| Expression::parse(&rule.message_source));
        if let Some(Ok(program)) = program
            && let Ok(cel::Value::String(text)) = self.run.run(&program)
            && (1..=LONGEST_MESSAGE).contains(&text.trim().len())
            && !text.trim().contains('\n')
        {
            return text.trim().to_owned();
        }
        match rule.message.trim() {
            "" => format!("failed rule: {}", rule.source.trim()),
            message => message.to_owned(),
        }
    }
}
