//! OpenAPI's checks of a value.

use serde_json::Value;

use super::{Counts, Schema, formats, identity, join};
use crate::model::kube::pattern;
use crate::plane::apiserver::registry::{Path, Problems};

pub(super) const WRONG_TYPE: &str = "FieldValueTypeInvalid";
pub(super) const TOO_MANY: &str = "FieldValueTooMany";

/// Where a problem is filed that belongs to no one field.
pub(super) const NOWHERE: Path<'static> = Path::Root("<nil>");

pub(super) fn place(at: &str) -> Path<'_> {
    if at.is_empty() { NOWHERE } else { Path::Root(at) }
}

pub(super) fn check(schema: &Schema, at: &str, new: &Value, old: Option<&Value>, problems: &mut Problems) {
    if old == Some(new) || (new.is_null() && schema.nullable && schema.choices.is_empty()) {
        return;
    }
    let mut node = Node { schema, at, value: new, problems };
    node.check_type();
    node.check_choices();
    if !new.is_null() {
        node.check_alternatives(old);
    }
    match new {
        Value::String(text) => node.check_text(text),
        Value::Number(number) => node.check_number(number.as_f64().unwrap_or_default()),
        Value::Array(items) => {
            node.check_count(items.len(), schema.item_counts, "items");
            let Some(inner) = &schema.items else { return };
            let earlier = identity::Earlier::of(schema, old);
            for (index, item) in items.iter().enumerate() {
                check(inner, &format!("{at}[{index}]"), item, earlier.find(item), problems);
            }
        }
        Value::Object(members) => {
            node.check_count(members.len(), schema.property_counts, "properties");
            for (name, member) in members {
                if let Some(inner) = schema.member(name) {
                    check(inner, &join(at, name), member, old.and_then(|old| old.get(name)), problems);
                }
            }
            for name in schema.required.iter().filter(|name| !members.contains_key(*name)) {
                problems.required(Path::Root(&join(at, name)), "");
            }
        }
        _ => {}
    }
}

struct Node<'a> {
    schema: &'a Schema,
    at: &'a str,
    value: &'a Value,
    problems: &'a mut Problems,
}

impl Node<'_> {
    fn invalid(&mut self, shown: impl Into<Value>, rule: std::fmt::Arguments<'_>) {
        self.problems.invalid(place(self.at), shown, &format!("{} in body {rule}", self.at));
    }

    fn wrong_type(&mut self, wanted: &str, found: &str) {
        let found = Value::from(found).to_string();
        let detail = format!("{} in body must be of type {wanted}: {found}", self.at);
        self.problems.add(place(self.at), WRONG_TYPE, &["Invalid value", &found, &detail]);
    }

    fn check_type(&mut self) {
        if self.value.is_null() && self.schema.nullable {
            return;
        }
        let found = type_name(self.value);
        let wanted = if self.schema.int_or_string { "integer,string" } else { &self.schema.of_type };
        if !wanted.is_empty() && !wanted.contains(found) && (wanted, found) != ("number", "integer") {
            self.wrong_type(wanted, found);
        }
    }

    fn check_choices(&mut self) {
        let choices = &self.schema.choices;
        if !choices.is_empty() && !choices.contains(self.value) {
            let quoted = |choice: &Value| match choice {
                Value::String(_) => choice.to_string(),
                other => Value::from(other.to_string()).to_string(),
            };
            let supported = choices.iter().map(quoted).collect::<Vec<_>>().join(", ");
            let words = ["Unsupported value", &self.value.to_string(), "supported values", &supported];
            self.problems.add(place(self.at), "FieldValueNotSupported", &words);
        }
    }

    /// Only the first of length and pattern is reported.
    fn check_text(&mut self, text: &str) {
        let Schema { lengths, pattern, format, .. } = self.schema;
        let length = text.chars().count() as u64;
        if let Some(most) = lengths.most.filter(|most| length > *most) {
            let limit = format!("may not be more than {most} byte{}", if most == 1 { "" } else { "s" });
            self.problems.add(place(self.at), "FieldValueTooLong", &["Too long", &limit]);
        } else if let Some(least) = lengths.least.filter(|least| length < *least) {
            self.invalid(text, format_args!("should be at least {least} chars long"));
        } else if !pattern.is_empty() && !pattern::compile(pattern).is_ok_and(|regex| regex.is_match(text)) {
            self.invalid(text, format_args!("should match '{pattern}'"));
        }
        if !formats::allows(format, text) {
            self.wrong_type(format, text);
        }
    }

    fn check_number(&mut self, number: f64) {
        let (schema, value) = (self.schema, self.value);
        if let Some(factor) = schema.multiple_of {
            let times = number / factor;
            if factor <= 0.0 || (times - times.round()).abs() > times.abs() * 1e-12 {
                self.invalid(value.clone(), format_args!("should be a multiple of {factor}"));
            }
        }
        for (limit, side, sign) in [(schema.minimum, "greater", 1.0), (schema.maximum, "less", -1.0)] {
            let Some(limit) = limit else { continue };
            if number * sign < limit.value * sign || (limit.exclusive && number == limit.value) {
                let or_equal = if limit.exclusive { "" } else { " or equal to" };
                self.invalid(value.clone(), format_args!("should be {side} than{or_equal} {}", limit.value));
            }
        }
    }

    fn check_count(&mut self, count: usize, counts: Counts, things: &str) {
        if let Some(least) = counts.least.filter(|least| (count as u64) < *least) {
            self.invalid(count, format_args!("should have at least {least} {things}"));
        }
        if let Some(most) = counts.most.filter(|most| count as u64 > *most) {
            let limit = format!("must have at most {most} item{}", if most == 1 { "" } else { "s" });
            self.problems.add(place(self.at), TOO_MANY, &["Too many", &count.to_string(), &limit]);
        }
    }

    fn check_alternatives(&mut self, old: Option<&Value>) {
        let (schema, at, value) = (self.schema, self.at, self.value);
        let failures = |branches: &[Schema], old| {
            let tried = branches.iter().map(|branch| {
                let mut found = Problems::default();
                check(branch, at, value, old, &mut found);
                found
            });
            tried.filter(|found| !found.is_empty()).collect::<Vec<_>>()
        };
        let nearest = |failed: Vec<Problems>| failed.into_iter().min_by_key(|found| found.len());
        let mut report = |rule: &str, cause: Option<Problems>| {
            self.problems.invalid(NOWHERE, "", &format!("{at:?} must {rule}"));
            cause.into_iter().for_each(|cause| self.problems.extend(cause));
        };

        let failed = failures(&schema.any_of, None);
        if !failed.is_empty() && failed.len() == schema.any_of.len() {
            report("validate at least one schema (anyOf)", nearest(failed));
        }
        let (failed, rule) = (failures(&schema.one_of, None), "validate one and only one schema (oneOf). Found");
        match schema.one_of.len() - failed.len() {
            0 if !failed.is_empty() => report(&format!("{rule} none valid"), nearest(failed)),
            passed @ 2.. => report(&format!("{rule} {passed} valid alternatives"), None),
            _ => {}
        }
        if schema.not.as_deref().is_some_and(|not| failures(std::slice::from_ref(not), None).is_empty()) {
            report("not validate the schema (not)", None);
        }
        let failed = failures(&schema.all_of, old);
        if !failed.is_empty() {
            let none = if failed.len() == schema.all_of.len() { ". None validated" } else { "" };
            failed.into_iter().for_each(|cause| self.problems.extend(cause));
            self.problems.invalid(NOWHERE, "", &format!("{at:?} must validate all the schemas (allOf){none}"));
        }
    }
}

impl Schema {
    /// Reports each null that pruning would drop from `value`. The real server does not prune what an apply merged.
    pub(crate) fn refuse_nulls(&self, at: &str, name: &str, value: &Value, problems: &mut Problems) {
        let is_marker = self.is_resource && super::RESOURCE_FIELDS.contains(&name);
        if let Some(inner) = self.member(name).filter(|_| !is_marker) {
            inner.refuse_nulls_within(&join(at, name), value, problems);
        }
    }

    fn refuse_nulls_within(&self, at: &str, value: &Value, problems: &mut Problems) {
        match (value, &self.items) {
            (Value::Null, _) if self.default.is_none() => Node { schema: self, at, value, problems }.check_type(),
            (Value::Object(members), _) => {
                members.iter().for_each(|(name, member)| self.refuse_nulls(at, name, member, problems));
            }
            (Value::Array(items), Some(inner)) => {
                for (index, item) in items.iter().enumerate() {
                    inner.refuse_nulls_within(&format!("{at}[{index}]"), item, problems);
                }
            }
            _ => {}
        }
    }

    /// The first value whose type is not the schema's, which no apply can merge.
    pub(crate) fn misfit(&self, at: &str, value: &Value) -> Option<String> {
        let fits = match (self.of_type.as_str(), value) {
            ("", _) | (_, Value::Null) | ("integer" | "number", Value::Number(_)) => true,
            (wanted, _) => wanted == type_name(value),
        };
        match value {
            _ if !fits => Some(format!("{at}: expected {}, got {}", self.of_type, type_name(value))),
            Value::Object(members) => {
                members.iter().find_map(|(name, member)| self.member(name)?.misfit(&format!("{at}.{name}"), member))
            }
            Value::Array(items) => {
                let inner = self.items.as_ref()?;
                items.iter().enumerate().find_map(|(index, item)| inner.misfit(&format!("{at}[{index}]"), item))
            }
            _ => None,
        }
    }
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_i64() => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
