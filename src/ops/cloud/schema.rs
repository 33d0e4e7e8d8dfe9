//! The OpenStack kinds' fields as OpenAPI, for `explain`.

use serde_json::{Value, json};

use super::kinds::Field;
use super::{Kind, Shape, kind_for};
use crate::client::Session;
use crate::client::kube::Resource;
use crate::error::Result;
use crate::ops::kube::explain::Schema;

/// The schema and the rest of `subject`, if that begins with an OpenStack kind.
pub(crate) async fn schema_of<'a>(
    session: &Session,
    subject: &'a str,
    api_version: Option<&str>,
) -> Result<Option<(Schema, &'a str)>> {
    let (word, rest) = subject.split_once('.').unwrap_or((subject, ""));
    let (group, path) = rest.split_once('.').unwrap_or((rest, ""));
    // OpenShift's `images.image.openshift.io` begins like a full name.
    let is_field =
        ["", "apiVersion", "kind", "metadata", "spec", "status"].contains(&path.split('.').next().unwrap_or(""));
    let found = match (Kind::of_full_name(&format!("{word}.{group}")).filter(|_| is_field), api_version) {
        (Some(kind), _) => Some((kind, path)),
        (None, Some(given)) => Kind::called(word).filter(|kind| kind.api_version() == given).map(|kind| (kind, rest)),
        (None, None) => kind_for(session, word, true).await?.map(|kind| (kind, rest)),
    };
    Ok(found.map(|(kind, path)| (kind.schema(), path)))
}

fn text(about: &str) -> Value {
    json!({"type": "string", "description": about})
}

impl Kind {
    fn schema(&self) -> Schema {
        let spec: Value = self.fields.iter().map(|field| (field.name, field.schema())).collect();
        let metadata = json!({"name": text("Its name."), "uid": text("Its ID. A manifest's is not read.")});
        let root = json!({"description": self.about, "properties": {
            "apiVersion": text(self.api_version()),
            "kind": text(self.name),
            "metadata": {"description": "What it is known by. Labels only serve -l, and are not stored.", "properties": metadata},
            "spec": {"description": "What apply sets. A field that is left out stays as it is.", "properties": spec},
            "status": {"description": "The service's other fields, by its own names. A manifest's is not read."},
        }});
        let Resource { group, version, kind, .. } = Resource::clone(&self.resource());
        Schema { group, version, kind, root, definitions: Value::Null }
    }
}

impl Field {
    fn schema(&self) -> Value {
        let mut schema = match self.shape {
            Shape::Text | Shape::Link(..) => json!({"type": "string"}),
            Shape::OneOf(choices) => json!({"type": "string", "enum": choices}),
            Shape::Flag => json!({"type": "boolean"}),
            Shape::Count => json!({"type": "integer"}),
            Shape::Texts => json!({"items": {"type": "string"}}),
            Shape::Properties => json!({"additionalProperties": {"type": "string"}}),
            Shape::Password => {
                json!({"properties": {"file": text("A file with one line."), "env": text("An environment variable.")}})
            }
        };
        schema["description"] = format!("{}{}", self.about, if self.fixed { " It cannot change." } else { "" }).into();
        schema
    }
}
