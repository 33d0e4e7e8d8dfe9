//! The server's tables, as `kubectl get` lays them out.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::sync::Arc;

use serde_json::Value;

use super::jsonpath::go_text;
use crate::client::kube::{Column, Include, Resource, Row};
use crate::error::{Error, Result};
use crate::output::{Console, Stdout, TabWriter};

#[derive(Default)]
pub(crate) struct TableStyle {
    pub(crate) wide: bool,
    pub(crate) headers: bool,
    pub(crate) namespaces: bool,
    pub(crate) kinds: bool,
    pub(crate) labels: bool,
    pub(crate) label_columns: Vec<String>,
}

pub(crate) struct TablePrinter {
    style: TableStyle,
    out: BufWriter<Stdout>,
    tabs: TabWriter,
    /// The kind and columns of the table that is open.
    current: Option<(Arc<Resource>, Arc<[Column]>)>,
    /// The context that the next rows come from, when there are several.
    pub(crate) context: Option<String>,
    namespace_column: bool,
}

impl TablePrinter {
    pub(crate) fn new(console: Console, style: TableStyle) -> Self {
        Self {
            style,
            out: console.stdout(),
            tabs: TabWriter::default(),
            current: None,
            context: None,
            namespace_column: false,
        }
    }

    /// The least that the server must send with each row.
    pub(crate) fn needs(&self) -> Include {
        let style = &self.style;
        if style.namespaces || style.labels || !style.label_columns.is_empty() {
            Include::Metadata
        } else {
            Include::None
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.current.is_none()
    }

    /// As in kubectl, every table after that of a namespaced kind has the NAMESPACE column, even if that one was empty.
    pub(crate) fn expect(&mut self, resource: &Resource) {
        self.namespace_column |= self.style.namespaces && resource.namespaced;
    }

    /// `change` fills an EVENT column in front.
    pub(crate) fn row(&mut self, resource: &Arc<Resource>, row: &Row, change: Option<&str>) -> Result<()> {
        self.expect(resource);
        let namespaced = self.namespace_column;
        // Clusters of different versions may give one kind different columns.
        let fits = |(kind, columns): &(Arc<Resource>, Arc<[Column]>)| {
            let same_names = || columns.iter().map(|own| &own.name).eq(row.columns.iter().map(|own| &own.name));
            kind.is(&resource.group, &resource.kind) && (Arc::ptr_eq(columns, &row.columns) || same_names())
        };
        if !self.current.as_ref().is_some_and(fits) {
            self.flush()?;
            if self.current.replace((resource.clone(), row.columns.clone())).is_some() && self.style.headers {
                self.out.write_all(b"\n").map_err(Error::output)?;
            }
            self.tabs = TabWriter::default();
            if self.style.headers {
                self.headings(row, change.is_some(), namespaced);
            }
        }
        let (style, labels) = (&self.style, &row.meta.labels);
        let mut cells: Vec<Cow<str>> = Vec::with_capacity(row.cells.len());
        cells.extend(change.map(|change| format!("{change:8}").into()));
        cells.extend(self.context.as_deref().map(Cow::from));
        cells.extend(namespaced.then(|| Cow::from(&row.meta.namespace)));
        let mut prefix = style.kinds.then(|| resource.label());
        for (column, cell) in
            row.columns.iter().zip(&row.cells).filter(|(column, _)| style.wide || column.priority == 0)
        {
            let text = one_line(cell);
            cells.push(
                prefix.take_if(|_| column.format == "name").map(|kind| format!("{kind}/{text}").into()).unwrap_or(text),
            );
        }
        cells.extend(style.label_columns.iter().map(|key| labels.get(key).map(Cow::from).unwrap_or_default()));
        cells.extend(style.labels.then(|| label_list(labels).into()));
        self.tabs.row(cells);
        Ok(())
    }

    fn headings(&mut self, row: &Row, events: bool, namespaced: bool) {
        let style = &self.style;
        let before = [(events, "event"), (self.context.is_some(), "context"), (namespaced, "namespace")];
        let before = before.into_iter().filter(|(shown, _)| *shown);
        let own = row.columns.iter().filter(|column| style.wide || column.priority == 0).map(|column| &*column.name);
        let labels = style.label_columns.iter().map(|key| key.rsplit('/').next().unwrap_or_default());
        let names = before.map(|(_, name)| name).chain(own).chain(labels).chain(style.labels.then_some("labels"));
        self.tabs.row(names.map(str::to_uppercase));
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.tabs.flush(&mut self.out).map_err(Error::output)
    }
}

/// A cell on one line.
pub(crate) fn cell_text(cell: &Value) -> String {
    one_line(cell).into_owned()
}

fn one_line(cell: &Value) -> Cow<'_, str> {
    match cell {
        Value::Null => "".into(),
        Value::String(text) => match text.bytes().position(|byte| matches!(byte, b'\n' | b'\r' | 0xc)) {
            Some(end) => format!("{}...", &text[..end]).into(),
            None => text.into(),
        },
        other => go_text(other).into(),
    }
}

/// `a=b,c=d`, or `<none>`.
pub(crate) fn label_list(labels: &BTreeMap<String, String>) -> String {
    let pairs: Vec<_> = labels.iter().map(|(key, value)| format!("{key}={value}")).collect();
    if pairs.is_empty() { "<none>".to_owned() } else { pairs.join(",") }
}
