//! A CRD's structural schema, and what it does to an object: pruning, defaults, value checks and CEL rules.

mod formats;
mod identity;
mod prune;
mod rule;
mod rules;
mod typing;
mod values;

use std::collections::BTreeMap;

pub(crate) use rule::Rule;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Problems;

/// One node. It is read leniently: what is wrong with a schema is found when its CRD is written.
#[derive(Default)]
pub(crate) struct Schema {
    /// Empty if any will do.
    pub(super) of_type: String,
    format: String,
    nullable: bool,
    pub(super) default: Option<Value>,
    pub(super) properties: BTreeMap<String, Schema>,
    /// The schema of a map's values.
    pub(super) additional: Option<Box<Schema>>,
    pub(super) items: Option<Box<Schema>>,
    required: Vec<String>,
    choices: Vec<Value>,
    pattern: String,
    minimum: Option<Limit>,
    maximum: Option<Limit>,
    multiple_of: Option<f64>,
    lengths: Counts,
    item_counts: Counts,
    property_counts: Counts,
    all_of: Vec<Schema>,
    any_of: Vec<Schema>,
    one_of: Vec<Schema>,
    not: Option<Box<Schema>>,
    keeps_unknown: bool,
    /// The root, or an embedded resource: it has `apiVersion`, `kind` and `metadata` without saying so.
    is_resource: bool,
    int_or_string: bool,
    pub(super) list: List,
    pub(super) rules: Vec<Rule>,
    /// Here or anywhere below.
    has_rules: bool,
}

#[derive(Clone, Copy)]
struct Limit {
    value: f64,
    exclusive: bool,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    least: Option<u64>,
    most: Option<u64>,
}

#[derive(Default, PartialEq)]
pub(crate) enum List {
    #[default]
    Atomic,
    Set,
    /// With the fields that identify an item.
    Map(Vec<String>),
}

const RESOURCE_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

impl Schema {
    pub(super) fn root(json: &Value) -> Self {
        Self { is_resource: true, ..Self::read(json) }
    }

    fn read(json: &Value) -> Self {
        let flag = |name: &str| json[name] == true;
        let texts = |name| json.items(name).iter().filter_map(Value::as_str).map(str::to_owned).collect();
        let one = |name| json.get(name).filter(|inner| inner.is_object()).map(|inner| Box::new(Self::read(inner)));
        let many = |name| json.items(name).iter().map(Self::read).collect();
        let limit = |name, open| json.get(name)?.as_f64().map(|value| Limit { value, exclusive: flag(open) });
        let counts = |least: &str, most: &str| Counts { least: json[least].as_u64(), most: json[most].as_u64() };
        let properties = json["properties"].as_object().into_iter().flatten();
        let mut schema = Self {
            of_type: json.text("type").to_owned(),
            format: json.text("format").to_owned(),
            nullable: flag("nullable"),
            default: json.get("default").cloned(),
            properties: properties.map(|(name, inner)| (name.clone(), Self::read(inner))).collect(),
            additional: one("additionalProperties")
                .or_else(|| flag("additionalProperties").then(|| Box::new(Self { nullable: true, ..Self::default() }))),
            items: one("items"),
            required: texts("required"),
            choices: json.items("enum").to_vec(),
            pattern: json.text("pattern").to_owned(),
            minimum: limit("minimum", "exclusiveMinimum"),
            maximum: limit("maximum", "exclusiveMaximum"),
            multiple_of: json["multipleOf"].as_f64(),
            lengths: counts("minLength", "maxLength"),
            item_counts: counts("minItems", "maxItems"),
            property_counts: counts("minProperties", "maxProperties"),
            all_of: many("allOf"),
            any_of: many("anyOf"),
            one_of: many("oneOf"),
            not: one("not"),
            keeps_unknown: flag("x-kubernetes-preserve-unknown-fields"),
            is_resource: flag("x-kubernetes-embedded-resource"),
            int_or_string: flag("x-kubernetes-int-or-string"),
            list: match json.text("x-kubernetes-list-type") {
                "set" => List::Set,
                "map" => List::Map(texts("x-kubernetes-list-map-keys")),
                _ => List::Atomic,
            },
            rules: json.items("x-kubernetes-validations").iter().map(Rule::read).collect(),
            has_rules: false,
        };
        let mut below = schema.properties.values().chain(schema.additional.as_deref()).chain(schema.items.as_deref());
        schema.has_rules = !schema.rules.is_empty() || below.any(|inner| inner.has_rules);
        schema
    }

    /// The schema of an object's member.
    fn member(&self, name: &str) -> Option<&Self> {
        self.properties.get(name).or(self.additional.as_deref())
    }

    /// Checks a pruned value. What `old` already had wrong may stay so.
    pub(super) fn validate(&self, at: &str, new: &Value, old: Option<&Value>, problems: &mut Problems) {
        values::check(self, at, new, old, problems);
        identity::check(self, at, new, old, problems);
        rules::check(self, at, new, old, problems);
    }

    /// For a write of the status alone, which the rules of the whole object still see.
    pub(super) fn validate_status(&self, new: &Value, old: &Value, problems: &mut Problems) {
        if let (Some(schema), Some(status)) = (self.properties.get("status"), new.get("status")) {
            values::check(schema, "status", status, old.get("status"), problems);
        }
        identity::check(self, "", new, Some(old), problems);
        rules::check(self, "", new, Some(old), problems);
    }
}

/// `parent.name`, where the root's path is empty.
pub(super) fn join(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}
