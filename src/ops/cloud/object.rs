//! From a service's own JSON to an object with `metadata`, `spec` and `status`.

use serde_json::{Value, json};

use super::{Api, Kind, Shape, assignment, image};
use crate::model::kube::edit::Edit;
use crate::model::kube::loose::Loose;

impl Kind {
    /// Its `spec` is what a manifest may say. Whatever else the service sent is in `status`.
    pub(super) fn object(&self, wire: &Value) -> Value {
        let (mut spec, mut rest) = (json!({}), wire.clone());
        for field in self.fields.iter().filter(|field| !field.wire.is_empty()) {
            let mut value = wire[field.wire].clone();
            if let (Shape::Texts, Value::Array(items)) = (field.shape, &mut value) {
                items.sort_by_key(Loose::shown);
            }
            spec.set(field.name, value);
            rest.set(field.wire, ());
        }
        // Keystone gives a top project its domain as the parent.
        if spec["parent"] == spec["domain"] {
            spec.set("parent", ());
        }
        ["id", "name", "links"].into_iter().for_each(|key| rest.set(key, ()));
        let name = Some(&wire["name"]).filter(|name| name.is_string() && *name != "").unwrap_or(&wire["id"]);
        let mut object = json!({"apiVersion": self.api_version(), "kind": self.name,
            "metadata": {"name": name, "uid": wire["id"]}, "spec": spec, "status": rest});
        match self.api {
            Api::Image => image::sort_out(&mut object),
            Api::Assignment => assignment::sort_out(&mut object),
            Api::Keystone(_) => {}
        }
        object
    }

    /// As an API server would send them.
    pub(crate) fn table(&self, objects: &[Value]) -> Value {
        let headings = self.columns.iter().map(|(heading, _)| json!({"name": heading}));
        let columns: Vec<_> = [json!({"name": "Name", "format": "name"})].into_iter().chain(headings).collect();
        let row = |object: &Value| {
            let cell = |(_, pointer): &(_, &str)| object.pointer(pointer).filter(|cell| !cell.is_null()).cloned();
            let cells = self.columns.iter().map(|column| cell(column).unwrap_or("<none>".into()));
            let cells: Value = std::iter::once(Value::from(object.name())).chain(cells).collect();
            json!({"cells": cells, "object": object})
        };
        json!({"kind": "Table", "columnDefinitions": columns, "rows": objects.iter().map(row).collect::<Value>()})
    }
}
