//! How CEL sees what a schema describes: its type, and its values.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::{List, Schema};
use crate::model::cel::{self, Evaluation, Type};

/// What bounds a value whose schema does not.
const LARGEST_REQUEST: u64 = 3 << 20;

impl Schema {
    /// `None` where the schema says too little for a rule to use the value.
    pub(crate) fn cel_type(&self) -> Option<Type> {
        let longest = self.lengths.most;
        Some(match (self.of_type.as_str(), self.format.as_str()) {
            _ if self.int_or_string => Type::Dyn,
            ("boolean", _) => Type::Bool,
            ("integer", _) => Type::Int,
            ("number", _) => Type::Double,
            ("string", "byte") => Type::Bytes(longest.unwrap_or(LARGEST_REQUEST - 2)),
            ("string", "duration") => Type::Duration,
            ("string", "date" | "date-time") => Type::Timestamp,
            ("string", _) => {
                let longest_choice = self.choices.iter().filter_map(Value::as_str).map(|text| text.len() as u64).max();
                // A character takes up to four bytes.
                Type::String(
                    longest.map(|most| most.saturating_mul(4)).or(longest_choice).unwrap_or(LARGEST_REQUEST - 2),
                )
            }
            ("array", _) => {
                let item = self.items.as_ref()?;
                let most = self.item_counts.most.unwrap_or((LARGEST_REQUEST - 2) / (item.shortest() + 1));
                Type::List(Arc::new(item.cel_type()?), most)
            }
            ("object", _) => match self.additional.as_deref().filter(|_| self.properties.is_empty()) {
                Some(value) => {
                    let most = self.property_counts.most.unwrap_or((LARGEST_REQUEST - 2) / (value.shortest() + 6));
                    Type::Map(Arc::new(value.cel_type().unwrap_or(Type::Dyn)), most)
                }
                None => Type::Object(Arc::new(self.cel_fields())),
            },
            _ => return None,
        })
    }

    fn cel_fields(&self) -> BTreeMap<String, Type> {
        let typed = self.properties.iter().filter_map(|(name, inner)| Some((name.clone(), inner.cel_type()?)));
        let mut fields: BTreeMap<_, _> = typed.collect();
        if self.is_resource {
            let texts = |names: [&str; 2]| names.map(|name| (name.to_owned(), Type::String(0)));
            fields.extend(texts(["apiVersion", "kind"]));
            fields.insert("metadata".to_owned(), Type::Object(Arc::new(texts(["name", "generateName"]).into())));
        }
        fields
    }

    /// The fewest bytes that a value takes as JSON.
    fn shortest(&self) -> u64 {
        let needed = self.required.iter().filter_map(|name| Some((name, self.properties.get(name)?)));
        let needed = needed.filter(|(_, inner)| inner.default.is_none());
        match (self.of_type.as_str(), self.format.as_str()) {
            ("boolean", _) => 4,
            ("string", "duration") => 3,
            ("string", "date") => 12,
            ("string", "date-time") => 21,
            ("string" | "array", _) => 2,
            ("object", _) => 2 + needed.map(|(name, inner)| name.len() as u64 + inner.shortest() + 4).sum::<u64>(),
            _ => 1,
        }
    }

    /// How many values of this schema fit in one request.
    pub(crate) fn most_in_a_request(&self) -> u64 {
        LARGEST_REQUEST / (self.shortest() + 1)
    }

    /// How many items or values a list or map may have, if it says.
    pub(crate) fn most_members(&self) -> Option<u64> {
        if self.items.is_some() { self.item_counts.most } else { self.property_counts.most }
    }

    pub(super) fn cel_value(&self, json: &Value, run: &mut Evaluation) -> cel::Value {
        let typed = match json {
            Value::Number(number) if self.of_type == "number" => number.as_f64().map(cel::Value::Float),
            Value::String(text) => match self.format.as_str() {
                "byte" => STANDARD.decode(text).ok().map(cel::Value::from),
                "duration" => cel::convert("duration", text),
                "date-time" => cel::convert("timestamp", text),
                "date" => cel::convert("timestamp", &format!("{text}T00:00:00Z")),
                _ => None,
            },
            Value::Array(items) => self.items.as_ref().map(|inner| {
                let items: Vec<_> = items.iter().map(|item| inner.cel_value(item, run)).collect();
                if self.list == List::Atomic { cel::Value::List(Arc::new(items)) } else { run.unordered_list(items) }
            }),
            Value::Object(members) => {
                // A null field counts as absent.
                let present =
                    members.iter().filter(|(name, member)| !member.is_null() || !self.properties.contains_key(*name));
                Some(cel::map_of(present.map(|(name, member)| match self.member(name) {
                    Some(inner) => (name.as_str(), inner.cel_value(member, run)),
                    None => (name.as_str(), cel::from_json(member)),
                })))
            }
            _ => None,
        };
        typed.unwrap_or_else(|| cel::from_json(json))
    }
}
