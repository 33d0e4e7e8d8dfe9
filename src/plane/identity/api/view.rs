//! Records as the API shows them.

use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Request;
use crate::plane::identity::records::{Entity, Project};

const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

impl Request {
    /// `fields` with a link to itself in `collection`.
    pub(super) fn linked(&self, collection: &str, mut fields: Value) -> Value {
        let id = utf8_percent_encode(fields["id"].as_str().unwrap_or_default(), SEGMENT).to_string();
        fields["links"] = json!({"self": self.url(&format!("{collection}/{id}"))});
        fields
    }

    pub(super) fn view<E: Entity>(&self, entity: &E) -> Value {
        self.linked(&format!("{}s", E::MEMBER), json!(entity))
    }

    pub(super) fn views<E: Entity>(&self, entities: &[Arc<E>]) -> Vec<Value> {
        entities.iter().map(|entity| self.view(&**entity)).collect()
    }

    /// The body that shows one entity.
    pub(super) fn member<E: Entity>(&self, entity: &E) -> Value {
        json!({E::MEMBER: self.view(entity)})
    }

    pub(super) fn domain_view(&self, domain: &Project) -> Value {
        self.linked("domains", without(json!(domain), &["parent_id", "domain_id", "is_domain"]))
    }
}

pub(super) fn without(mut object: Value, fields: &[&str]) -> Value {
    if let Some(object) = object.as_object_mut() {
        object.retain(|field, _| !fields.contains(&field.as_str()));
    }
    object
}
