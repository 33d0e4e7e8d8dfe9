//! Drops what a schema does not name, and fills in its defaults.

use serde_json::{Map, Value};

use super::{RESOURCE_FIELDS, Schema};
use crate::model::kube::edit::Edit;
use crate::model::kube::schema::{self, Fault, Finding, Step};

impl Schema {
    /// Returns the fields that were dropped, and any metadata that is of the wrong type.
    pub(crate) fn prune(&self, value: &mut Value) -> Vec<Finding> {
        let mut findings = Vec::new();
        self.prune_within(value, false, &mut findings);
        findings.iter_mut().for_each(|finding| finding.path.reverse());
        findings
    }

    /// A list that keeps unknown fields does so for its items.
    fn prune_within(&self, value: &mut Value, kept_by_list: bool, findings: &mut Vec<Finding>) {
        let keeps_unknown = self.keeps_unknown || kept_by_list;
        if self.is_resource && value.is_object() {
            findings.extend(conform_metadata(value));
        }
        match value {
            Value::Object(members) => members.retain(|name, member| {
                let known = findings.len();
                let keep = match self.member(name) {
                    _ if self.is_resource && RESOURCE_FIELDS.contains(&name.as_str()) => true,
                    Some(inner) if member.is_null() => inner.nullable || inner.default.is_some(),
                    Some(inner) => {
                        inner.prune_within(member, false, findings);
                        true
                    }
                    None if keeps_unknown => true,
                    None => {
                        findings.push(Finding { path: Vec::new(), fault: Fault::Unknown { nearest: None } });
                        false
                    }
                };
                findings[known..].iter_mut().for_each(|finding| finding.path.push(Step::Key(name.clone())));
                keep
            }),
            Value::Array(items) => {
                let anything = Self::default();
                for (index, item) in items.iter_mut().enumerate() {
                    let known = findings.len();
                    self.items.as_deref().unwrap_or(&anything).prune_within(item, keeps_unknown, findings);
                    findings[known..].iter_mut().for_each(|finding| finding.path.push(Step::Index(index)));
                }
            }
            _ => {}
        }
    }

    pub(crate) fn fill_defaults(&self, value: &mut Value) {
        if let Some(default) = self.default.as_ref().filter(|_| value.is_null() && !self.nullable) {
            value.clone_from(default);
        }
        match value {
            Value::Object(members) => {
                for (name, inner) in &self.properties {
                    if let Some(default) = inner.default.as_ref().filter(|_| !members.contains_key(name)) {
                        members.insert(name.clone(), default.clone());
                    }
                }
                for (name, member) in members {
                    self.member(name).into_iter().for_each(|inner| inner.fill_defaults(member));
                }
            }
            Value::Array(items) => {
                self.items.iter().for_each(|inner| items.iter_mut().for_each(|item| inner.fill_defaults(item)));
            }
            _ => {}
        }
    }
}

/// A resource's metadata is of the built-in type, whatever the schema says. The paths come last step first.
fn conform_metadata(resource: &mut Value) -> Vec<Finding> {
    let Some(metadata) = resource.get_mut("metadata").map(Value::take) else { return Vec::new() };
    let mut holder = Value::Object(Map::from_iter([("metadata".to_owned(), metadata)]));
    let mut findings = schema::conform(&mut holder, super::super::envelope());
    findings.iter_mut().for_each(|finding| finding.path.reverse());
    resource.set("metadata", holder["metadata"].take());
    findings
}
