//! Collections: filters, pages and links.

use serde_json::{Value, json};

use super::call::truth;
use super::{Answer, Request, ok, schema};
use crate::plane::identity::fault::{Fault, Outcome};

const LARGEST_PAGE: usize = 1000;

impl Request {
    /// Answers with all of `items`, whatever the query says.
    pub(super) fn whole_list(&self, collection: &str, items: Vec<Value>) -> Answer {
        ok(&self.collection(collection, items))
    }

    /// Answers with the page of `items`, which are in id order, that the query's `filters`, `marker` and `limit` select.
    pub(super) fn list(&self, collection: &str, mut items: Vec<Value>, filters: &[&str]) -> Answer {
        if let Some(marker) = self.query("marker").filter(|marker| !marker.is_empty()) {
            let place = items.iter().position(|item| item["id"] == marker);
            items.drain(..=place.ok_or_else(|| Fault::not_found("marker", marker))?);
        }
        for (key, wanted) in &self.query {
            let (field, comparator) = key.split_once("__").unwrap_or((key, "equals"));
            if filters.contains(&field) {
                items.retain(|item| passes(&item[field], comparator, wanted));
            }
        }
        let Some(limit) = self.limit()?.filter(|limit| (1..=items.len()).contains(limit)) else {
            return self.whole_list(collection, items);
        };
        items.truncate(limit);
        let next = items.last().and_then(|last| last["id"].as_str()).map(|last| self.page_after(last));
        let mut body = self.collection(collection, items);
        body["links"]["next"] = json!(next);
        body["truncated"] = true.into();
        ok(&body)
    }

    fn collection(&self, collection: &str, items: Vec<Value>) -> Value {
        let mut body = json!({"links": {"self": self.own_url(), "next": null, "previous": null}});
        body[collection] = Value::Array(items);
        body
    }

    fn limit(&self) -> Outcome<Option<usize>> {
        let Some(limit) = self.query("limit").filter(|limit| !limit.is_empty()) else { return Ok(None) };
        let limit: usize = limit.parse().map_err(|_| schema::invalid("limit", "it must be a whole number"))?;
        Ok(Some(limit.min(LARGEST_PAGE)))
    }

    fn page_after(&self, marker: &str) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(self.query.iter().filter(|(key, _)| key != "marker")).append_pair("marker", marker);
        format!("{}?{}", self.own_url().split('?').next().unwrap_or_default(), query.finish())
    }
}

/// `comparator` is what follows `__` in a filter's name; a leading `i` ignores case.
fn passes(value: &Value, comparator: &str, wanted: &str) -> bool {
    let text = match value {
        Value::Bool(flag) => return *flag == truth(wanted).unwrap_or(true),
        Value::String(text) => text,
        _ => return false,
    };
    match comparator {
        "equals" => text == wanted,
        "contains" => text.contains(wanted),
        "startswith" => text.starts_with(wanted),
        "endswith" => text.ends_with(wanted),
        _ => match comparator.strip_prefix('i') {
            Some(exact) => passes(&text.to_lowercase().into(), exact, &wanted.to_lowercase()),
            // Keystone ignores a comparator that it does not know.
            None => true,
        },
    }
}
