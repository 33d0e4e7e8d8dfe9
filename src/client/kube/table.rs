//! The server's own columns for a kind.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Call;
use super::list::{ListMeta, decode};
use crate::error::Result;
use crate::informer::{Watched, object_key};
use crate::model::duration;

const TABLE: &str = "application/json;as=Table;v=v1;g=meta.k8s.io,application/json";
const METADATA: &str = "application/json;as=PartialObjectMetadataList;v=v1;g=meta.k8s.io,application/json";

/// How much of its object a row brings along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Include {
    None,
    Metadata,
    Object,
}

impl Call {
    /// For a list whose objects need nothing but their metadata.
    pub(crate) fn only_metadata(self) -> Self {
        self.accept(METADATA)
    }

    pub(crate) fn in_columns(self, include: Include) -> Self {
        self.accept(TABLE).query("includeObject", format_args!("{include:?}"))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Column {
    pub(crate) name: String,
    pub(crate) format: String,
    /// Above zero it is shown only in wide output.
    pub(crate) priority: i32,
}

impl Column {
    pub(crate) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), format: if name == "Name" { "name" } else { "" }.to_owned(), priority: 0 }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct RowMeta {
    pub(crate) name: String,
    pub(crate) namespace: String,
    pub(crate) uid: String,
    pub(crate) resource_version: String,
    pub(crate) creation_timestamp: Option<Timestamp>,
    pub(crate) labels: BTreeMap<String, String>,
}

impl RowMeta {
    pub(crate) fn of(object: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Object {
            #[serde(default)]
            metadata: RowMeta,
        }
        decode::<Object>(object.as_bytes()).map(|object| object.metadata)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) columns: Arc<[Column]>,
    pub(crate) cells: Vec<Value>,
    pub(crate) meta: RowMeta,
}

impl Watched for Row {
    fn key(&self) -> String {
        object_key(Some(&self.meta.namespace), &self.meta.name)
    }

    fn uid(&self) -> &str {
        &self.meta.uid
    }

    fn version(&self) -> &str {
        &self.meta.resource_version
    }
}

pub(crate) struct Table<'a> {
    pub(crate) metadata: ListMeta,
    /// Each with as much of its object as was asked for.
    pub(crate) rows: Vec<(Row, &'a str)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WireTable<'a> {
    #[serde(default)]
    kind: String,
    #[serde(default)]
    metadata: ListMeta,
    column_definitions: Option<Vec<Column>>,
    #[serde(borrow)]
    rows: Option<Vec<WireRow<'a>>>,
    #[serde(borrow)]
    items: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct WireRow<'a> {
    cells: Vec<Value>,
    #[serde(borrow)]
    object: Option<&'a RawValue>,
}

/// Reads the tables of one list or watch. It remembers the columns, which a watch sends only once.
#[derive(Clone, Default)]
pub(crate) struct TableReader {
    columns: Arc<[Column]>,
}

impl TableReader {
    pub(crate) fn read<'a>(&mut self, body: &'a [u8]) -> Result<Table<'a>> {
        let wire: WireTable = decode(body)?;
        if wire.kind != "Table" {
            let objects = match wire.items {
                Some(items) => items,
                None if wire.kind.ends_with("List") => Vec::new(),
                None => vec![decode(body)?],
            };
            return Ok(Table { metadata: wire.metadata, rows: plain_rows(&objects)? });
        }
        if let Some(columns) = wire.column_definitions.filter(|columns| !columns.is_empty()) {
            self.columns = columns.into();
        }
        let row = |WireRow { cells, object }: WireRow<'a>| {
            let object = object.map_or("{}", RawValue::get);
            Ok((Row { columns: self.columns.clone(), cells, meta: RowMeta::of(object)? }, object))
        };
        Ok(Table { metadata: wire.metadata, rows: wire.rows.into_iter().flatten().map(row).collect::<Result<_>>()? })
    }
}

/// For an API that makes no tables.
fn plain_rows<'a>(objects: &[&'a RawValue]) -> Result<Vec<(Row, &'a str)>> {
    let columns: Arc<[Column]> = [Column::new("Name"), Column::new("Age")].into();
    let row = |object: &&'a RawValue| {
        let meta = RowMeta::of(object.get())?;
        let cells = vec![meta.name.clone().into(), age(meta.creation_timestamp, Timestamp::now()).into()];
        Ok((Row { columns: columns.clone(), cells, meta }, object.get()))
    };
    objects.iter().map(row).collect()
}

pub(crate) fn age(since: Option<Timestamp>, now: Timestamp) -> String {
    since.map_or("<unknown>".to_owned(), |since| duration::human(now.as_second() - since.as_second()))
}
