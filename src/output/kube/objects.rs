//! Prints objects as they arrive, in any format but the server's table.

use std::io::{BufWriter, Write};

use serde_json::{Value, json};

use super::format::{Format, OutputFlags};
use super::go_json::{self, Style};
use super::jsonpath::go_text;
use super::yaml::to_yaml;
use crate::client::kube::{Resource, RowMeta, whole_object};
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;
use crate::model::text::printable;
use crate::output::{Console, Stdout, TabWriter};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Framing {
    /// Each object is a document of its own.
    Each,
    /// All are the items of one `List`.
    List,
}

impl Framing {
    pub(crate) fn of(single: bool) -> Self {
        if single { Self::Each } else { Self::List }
    }
}

pub(crate) struct ObjectPrinter {
    format: Format,
    framing: Framing,
    hide_managed_fields: bool,
    pub(crate) headers: bool,
    /// The context that the next objects come from, when there are several.
    pub(crate) context: Option<String>,
    out: BufWriter<Stdout>,
    printed: usize,
    buffer: Vec<u8>,
    /// A template sees the whole list at once.
    gathered: Vec<Value>,
    tabs: TabWriter,
}

impl ObjectPrinter {
    /// `None` if the flags ask for the command's own form.
    pub(crate) fn new(console: Console, flags: &OutputFlags, framing: Framing) -> Result<Option<Self>> {
        Ok(flags.format()?.map(|format| Self {
            format,
            framing,
            hide_managed_fields: !flags.show_managed_fields,
            headers: true,
            context: None,
            out: console.stdout(),
            printed: 0,
            buffer: Vec::new(),
            gathered: Vec::new(),
            tabs: TabWriter::default(),
        }))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.printed == 0
    }

    pub(crate) fn value(&mut self, resource: &Resource, object: &Value) -> Result<()> {
        self.item(resource, &object.to_string())
    }

    /// `json` is one object, which need not say its kind.
    pub(crate) fn item(&mut self, resource: &Resource, json: &str) -> Result<()> {
        let (listed, first) = (self.framing == Framing::List, self.printed == 0);
        let whole = || {
            let mut object = whole_object(resource, json)?;
            self.context.iter().for_each(|name| object.set(CONTEXT, name.as_str()));
            Ok::<_, Error>(object)
        };
        let text = match &self.format {
            Format::Json => {
                let level = Some(if listed { 2 } else { 0 });
                self.buffer.clear();
                if listed {
                    self.buffer.extend(if first { JSON_OPEN } else { "," }.bytes().chain(*b"\n        "));
                }
                let (api_version, context) =
                    (resource.api_version(), self.context.as_deref().map(|name| (CONTEXT, name)));
                let defaults = [("apiVersion", &*api_version), ("kind", &resource.kind)].into_iter().chain(context);
                let defaults = &defaults.collect::<Vec<_>>();
                let style = Style { level, defaults, hide_managed_fields: self.hide_managed_fields };
                go_json::write(&mut self.buffer, json, style)
                    .map_err(|cause| Error::new(Reason::Server, format!("cannot print an object: {cause}")))?;
                self.buffer.extend((!listed).then_some(b'\n'));
                self.printed += 1;
                return self.out.write_all(&self.buffer).map_err(Error::output);
            }
            Format::Yaml => {
                let mut object = whole()?;
                if self.hide_managed_fields {
                    hide_managed_fields(&mut object);
                }
                match (listed, first) {
                    (true, true) => format!("apiVersion: v1\nitems:\n{}", to_yaml(&Value::Array(vec![object]))),
                    (true, false) => to_yaml(&Value::Array(vec![object])),
                    (false, _) => self.yaml_document(&object),
                }
            }
            Format::Name => {
                let context = self.context.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
                printable(&format!("{context}{}/{}", resource.label(), RowMeta::of(json)?.name)).into_owned() + "\n"
            }
            Format::Template(_) if listed => {
                self.gathered.push(whole()?);
                String::new()
            }
            Format::Template(template) => template.render(&whole()?)?,
            Format::Columns(columns) => {
                let object = whole()?;
                let cell = |found: Vec<&Value>| match found.is_empty() {
                    true => "<none>".to_owned(),
                    false => found.into_iter().map(go_text).collect::<Vec<_>>().join(","),
                };
                let cells = columns.iter().map(|(_, path)| path.find(&object).map(cell)).collect::<Result<Vec<_>>>()?;
                self.head_columns();
                self.tabs.row(self.context.iter().chain(&cells));
                String::new()
            }
        };
        self.printed += 1;
        self.write(&text)
    }

    /// An object together with what happened to it.
    pub(crate) fn event(&mut self, resource: &Resource, change: &str, object: &Value) -> Result<()> {
        let event = json!({"type": change, "object": object});
        let text = match &self.format {
            Format::Json => format!("{{\"type\":\"{change}\",\"object\":{}}}\n", go_json::compact(object)),
            Format::Yaml => self.yaml_document(&event),
            Format::Template(template) => template.render(&event)?,
            Format::Name | Format::Columns(_) => return self.value(resource, object),
        };
        self.printed += 1;
        self.write(&text)
    }

    /// Shows what has been printed so far.
    pub(crate) fn flush(&mut self) -> Result<()> {
        self.tabs.flush(&mut self.out).map_err(Error::output)
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        let empty = self.is_empty();
        let text = match &self.format {
            _ if self.framing == Framing::Each => String::new(),
            Format::Json if empty => format!("{JSON_OPEN}{JSON_CLOSE}"),
            Format::Json => format!("\n    {JSON_CLOSE}"),
            Format::Yaml if empty => to_yaml(&list(Vec::new())),
            Format::Yaml => "kind: List\nmetadata:\n  resourceVersion: \"\"\n".to_owned(),
            Format::Template(template) => template.render(&list(std::mem::take(&mut self.gathered)))?,
            Format::Name | Format::Columns(_) => {
                self.head_columns();
                String::new()
            }
        };
        self.write(&text)?;
        self.flush()
    }

    fn head_columns(&mut self) {
        if let Format::Columns(columns) = &self.format
            && std::mem::take(&mut self.headers)
        {
            let context = self.context.as_ref().map(|_| "CONTEXT");
            self.tabs.row(context.into_iter().chain(columns.iter().map(|(heading, _)| heading.as_str())));
        }
    }

    fn yaml_document(&self, value: &Value) -> String {
        format!("{}{}", if self.is_empty() { "" } else { "---\n" }, to_yaml(value))
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.out.write_all(text.as_bytes()).map_err(Error::output)
    }
}

const CONTEXT: &str = "context";
const JSON_OPEN: &str = "{\n    \"apiVersion\": \"v1\",\n    \"items\": [";
const JSON_CLOSE: &str =
    "],\n    \"kind\": \"List\",\n    \"metadata\": {\n        \"resourceVersion\": \"\"\n    }\n}\n";

fn list(items: Vec<Value>) -> Value {
    let mut list = json!({"apiVersion": "v1", "kind": "List", "metadata": {"resourceVersion": ""}});
    list["items"] = items.into();
    list
}

pub(crate) fn hide_managed_fields(object: &mut Value) {
    object.get_mut("metadata").and_then(Value::as_object_mut).map(|metadata| metadata.remove("managedFields"));
}
