//! The values of `-o` on kubectl's verbs.

use super::jsonpath::{Path, Template, split_outside};
use crate::error::{AtPath, Error, Result};
use crate::model::text::{decode, nearest};

const NAMES: [&str; 7] = ["json", "yaml", "name", "wide", "jsonpath", "jsonpath-file", "custom-columns"];

#[derive(clap::Args)]
pub(crate) struct OutputFlags {
    /// Output format: json, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-file=FILE or custom-columns=HEAD:PATH,...
    #[arg(short, long, value_name = "FORMAT", overrides_with = "output")]
    output: Option<String>,

    /// Keep managedFields in JSON and YAML
    #[arg(long)]
    pub(super) show_managed_fields: bool,
}

/// A format that prints the objects themselves.
#[derive(Clone, Debug)]
pub(crate) enum Format {
    Json,
    Yaml,
    Name,
    JsonPath(Template),
    Columns(Vec<(String, Path)>),
}

impl OutputFlags {
    pub(crate) fn is_wide(&self) -> bool {
        self.output.as_deref() == Some("wide")
    }

    pub(crate) fn is_name(&self) -> bool {
        self.output.as_deref() == Some("name")
    }

    /// `None` is the command's own form for people.
    pub(crate) fn format(&self) -> Result<Option<Format>> {
        let given = self.output.as_deref().unwrap_or_default();
        Ok(Some(match given.split_once('=').unwrap_or((given, "")) {
            ("" | "wide" | "table", "") => return Ok(None),
            ("json", "") => Format::Json,
            ("yaml", "") => Format::Yaml,
            ("name", "") => Format::Name,
            (name @ ("jsonpath" | "jsonpath-file" | "custom-columns"), "") => {
                return Err(Error::usage(format!("-o {name} needs a value")).hint(format!("write -o {name}=...")));
            }
            ("jsonpath", template) => Format::JsonPath(Template::parse(template)?),
            ("jsonpath-file", file) => {
                let text = decode(&std::fs::read(file).at("read", file.as_ref())?);
                let text = text.map_err(|cause| Error::invalid(format!("cannot read {file}: {cause}")))?;
                Format::JsonPath(Template::parse(&text)?)
            }
            ("custom-columns", columns) => Format::Columns(custom_columns(columns)?),
            (name, _) => {
                let hint = nearest(name, NAMES)
                    .map_or(format!("use one of {}", NAMES.join(", ")), |near| format!("did you mean {near}?"));
                return Err(Error::usage(format!("unknown output format {given:?}")).hint(hint));
            }
        }))
    }
}

fn custom_columns(mut rest: &str) -> Result<Vec<(String, Path)>> {
    let mut columns = Vec::new();
    while !rest.is_empty() {
        let (column, after) = split_outside(rest, ',').unwrap_or((rest, ""));
        let (heading, path) = column.split_once(':').ok_or_else(|| {
            Error::invalid(format!("unexpected custom-columns spec: {column}"))
                .hint("write each as NAME:.metadata.name")
        })?;
        columns.push((heading.to_owned(), Path::parse(path)?));
        rest = after;
    }
    Ok(columns)
}
