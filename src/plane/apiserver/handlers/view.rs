//! The shapes in which a client may ask for objects: as they are, as a Table, or as metadata alone.

use std::sync::Arc;

use http::header;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::Call;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::{Column, Kind, column, stored};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::clock::Clock;
use crate::plane::store::Entry;

const META: &str = "meta.k8s.io/v1";

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Whole,
    Metadata,
    Table { objects: Option<RowObject> },
}

#[derive(Clone, Copy, PartialEq)]
enum RowObject {
    Whole,
    Metadata,
}

pub(super) struct View {
    shape: Shape,
    kind: Arc<Kind>,
    clock: Clock,
    /// A watch sends a Table's columns only once.
    columns_sent: bool,
}

impl View {
    pub(super) fn of(call: &Call<'_>) -> ApiResult<Self> {
        let objects = match call.query.get("includeObject") {
            None | Some("Metadata") => Some(RowObject::Metadata),
            Some("Object") => Some(RowObject::Whole),
            Some("None") => None,
            Some(other) => return Err(ApiError::bad_request(format_args!("includeObject: Invalid value: {other:?}"))),
        };
        let accept = call.headers.get(header::ACCEPT).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let shape = accept.split(',').find_map(|choice| {
            let parameter = |name| choice.split(';').find_map(|part| part.trim().strip_prefix(name));
            match (parameter("as="), parameter("v=")) {
                (None, _) => Some(Shape::Whole),
                (Some("Table"), Some("v1")) => Some(Shape::Table { objects }),
                (Some("PartialObjectMetadata" | "PartialObjectMetadataList"), Some("v1")) => Some(Shape::Metadata),
                _ => None,
            }
        });
        Ok(Self {
            shape: shape.unwrap_or(Shape::Whole),
            kind: call.kind.clone(),
            clock: call.registry.clock.clone(),
            columns_sent: false,
        })
    }

    /// `bytes` are the entry's own, or the same object at a later revision.
    pub(super) fn one(&mut self, entry: &Entry, bytes: &[u8], revision: u64, out: &mut Vec<u8>) -> ApiResult<()> {
        match self.shape {
            Shape::Whole => out.extend_from_slice(bytes),
            Shape::Metadata => metadata_only(bytes, out)?,
            Shape::Table { .. } => {
                self.open_list(&json!({"resourceVersion": revision.to_string()}), out)?;
                self.item(entry, bytes, out)?;
                out.extend_from_slice(b"]}");
            }
        }
        Ok(())
    }

    pub(super) fn list(&mut self, entries: &[Arc<Entry>], metadata: &Value) -> ApiResult<Vec<u8>> {
        let (mut out, mut metadata) = (Vec::new(), metadata.clone());
        if self.kind.custom.is_some() && self.shape == Shape::Whole {
            metadata.default_to("continue", "");
        }
        self.open_list(&metadata, &mut out)?;
        for (index, entry) in entries.iter().enumerate() {
            out.extend((index > 0).then_some(b','));
            self.item(entry, &entry.bytes, &mut out)?;
        }
        out.extend_from_slice(b"]}\n");
        Ok(out)
    }

    /// Objects that no store holds, each with its cells: as a list of the kind `list`, or else the first alone.
    pub(super) fn unstored(
        &self,
        list: Option<&str>,
        version: &str,
        columns: &[&'static str],
        rows: Vec<(Value, Value)>,
    ) -> Value {
        let partial = |object: Value| json!({"kind": "PartialObjectMetadata", "apiVersion": META, "metadata": object["metadata"]});
        let shown = rows.into_iter().map(|(object, cells)| match self.shape {
            Shape::Whole => object,
            Shape::Metadata => partial(object),
            Shape::Table { objects } => {
                let object = objects.map(|form| if form == RowObject::Whole { object } else { partial(object) });
                json!({"cells": cells, "object": object})
            }
        });
        let mut shown: Value = shown.collect();
        match (self.shape, list) {
            (Shape::Table { .. }, _) => {
                let columns: Value = columns.iter().map(|name| definition(&column(name))).collect();
                json!({"kind": "Table", "apiVersion": META, "metadata": {}, "columnDefinitions": columns, "rows": shown})
            }
            (_, None) => shown.get_mut(0).map(Value::take).unwrap_or_default(),
            (Shape::Whole, Some(kind)) => json!({"kind": kind, "apiVersion": version, "metadata": {}, "items": shown}),
            (Shape::Metadata, Some(_)) => {
                json!({"kind": "PartialObjectMetadataList", "apiVersion": META, "metadata": {}, "items": shown})
            }
        }
    }

    /// An object that holds nothing but `metadata`.
    pub(super) fn bookmark(&self, metadata: &Value) -> Value {
        match self.shape {
            Shape::Whole => json!({"kind": self.kind.name, "apiVersion": self.kind.api_version, "metadata": metadata}),
            Shape::Metadata => json!({"kind": "PartialObjectMetadata", "apiVersion": META, "metadata": metadata}),
            Shape::Table { .. } => {
                json!({"kind": "Table", "apiVersion": META, "metadata": metadata, "columnDefinitions": null, "rows": []})
            }
        }
    }

    fn open_list(&mut self, metadata: &Value, out: &mut Vec<u8>) -> ApiResult<()> {
        let (kind, version, items) = match self.shape {
            Shape::Whole => (self.kind.list_name.clone(), self.kind.api_version.as_str(), r#""items""#.to_owned()),
            Shape::Metadata => ("PartialObjectMetadataList".to_owned(), META, r#""items""#.to_owned()),
            Shape::Table { .. } => {
                let first = !std::mem::replace(&mut self.columns_sent, true);
                let columns = first.then(|| self.kind.columns.iter().map(definition).collect::<Value>());
                (
                    "Table".to_owned(),
                    META,
                    format!(r#""columnDefinitions":{},"rows""#, serde_json::to_string(&columns)?),
                )
            }
        };
        out.extend(format!(r#"{{"kind":"{kind}","apiVersion":"{version}","metadata":{metadata},{items}:["#).bytes());
        Ok(())
    }

    fn item(&self, entry: &Entry, bytes: &[u8], out: &mut Vec<u8>) -> ApiResult<()> {
        match self.shape {
            Shape::Whole if self.kind.custom.is_some() => out.extend_from_slice(bytes),
            Shape::Whole => {
                out.push(b'{');
                out.extend_from_slice(stored::members_after_markers(bytes));
            }
            Shape::Metadata => metadata_only(bytes, out)?,
            Shape::Table { objects } => {
                out.extend_from_slice(br#"{"cells":"#);
                serde_json::to_writer(&mut *out, &self.kind.strategy.cells(entry, self.clock.now())?)?;
                out.extend_from_slice(br#","object":"#);
                match objects {
                    Some(RowObject::Whole) => out.extend_from_slice(bytes),
                    Some(RowObject::Metadata) => metadata_only(bytes, out)?,
                    None => out.extend_from_slice(b"null"),
                }
                out.push(b'}');
            }
        }
        Ok(())
    }
}

fn definition(column: &Column) -> Value {
    json!({"name": column.name, "type": column.of_type,
        "format": column.format, "description": column.description, "priority": column.priority})
}

fn metadata_only(bytes: &[u8], out: &mut Vec<u8>) -> ApiResult<()> {
    #[derive(Deserialize)]
    struct Object<'a> {
        #[serde(borrow)]
        metadata: &'a RawValue,
    }
    let Object { metadata } = serde_json::from_slice(bytes)?;
    out.extend_from_slice(
        format!(r#"{{"kind":"PartialObjectMetadata","apiVersion":"{META}","metadata":{metadata}}}"#).as_bytes(),
    );
    Ok(())
}
