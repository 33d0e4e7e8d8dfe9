//! The values of `-o` on kubectl's verbs.

use super::jsonpath::{self, Path, split_outside};
use super::template::Template;
use crate::error::{AtPath, Error, Result};
use crate::model::text::{decode, nearest};

const PLAIN: [&str; 5] = ["json", "ndjson", "yaml", "name", "wide"];
const WITH_TEXT: [&str; 4] = ["jsonpath", "jsonpath-as-json", "go-template", "custom-columns"];
const WITH_FILE: [&str; 3] = ["jsonpath-file", "go-template-file", "custom-columns-file"];

#[derive(clap::Args)]
pub(crate) struct OutputFlags {
    /// Output format: json, ndjson, yaml, name, wide, jsonpath=TEMPLATE, jsonpath-as-json=PATH, go-template=TEMPLATE or
    /// custom-columns=HEAD:PATH,...; jsonpath-file=FILE and the like read a file
    #[arg(short, long, value_name = "FORMAT", overrides_with = "output")]
    output: Option<String>,

    /// The template of -o, which is go-template unless given
    #[arg(long, hide_short_help = true)]
    template: Option<String>,

    /// Whether a template may name a key that is not there
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", default_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true, hide_short_help = true, action = clap::ArgAction::Set)]
    allow_missing_template_keys: bool,

    /// Keep managedFields in JSON and YAML
    #[arg(long)]
    pub(super) show_managed_fields: bool,
}

/// A format that prints the objects themselves.
pub(crate) enum Format {
    Json,
    Yaml,
    Name,
    Template(Template),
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
        let given = self.output.as_deref().or(self.template.as_ref().map(|_| "go-template")).unwrap_or_default();
        let (name, value) = given.split_once('=').unwrap_or((given, self.template.as_deref().unwrap_or_default()));
        let name = match name {
            "template" => "go-template",
            "templatefile" => "go-template-file",
            name => ["json", "yaml"].into_iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name),
        };
        Ok(Some(match (name, value) {
            ("" | "wide" | "table", "") => return Ok(None),
            ("json" | "ndjson", "") => Format::Json,
            ("yaml", "") => Format::Yaml,
            ("name", "") => Format::Name,
            _ if PLAIN.contains(&name) => {
                return Err(Error::usage(format!("-o {name} takes no template")).hint("use -o go-template"));
            }
            _ if !WITH_TEXT.contains(&name) && !WITH_FILE.contains(&name) => {
                let names = [&PLAIN[..], &WITH_TEXT, &WITH_FILE].concat();
                let hint = nearest(name, names.iter().copied())
                    .map_or(format!("use one of {}", names.join(", ")), |near| format!("did you mean {near}?"));
                return Err(Error::usage(format!("unknown output format {given:?}")).hint(hint));
            }
            (_, "") => {
                return Err(Error::usage(format!("-o {name} needs a value")).hint(format!("write -o {name}=...")));
            }
            ("custom-columns", columns) => Format::Columns(custom_columns(columns)?),
            ("custom-columns-file", file) => Format::Columns(columns_of_file(file)?),
            ("jsonpath-as-json", path) => Format::Template(Template::JsonPathAsJson(Path::parse(path)?)),
            _ => {
                let text = if WITH_FILE.contains(&name) { read(value)? } else { value.to_owned() };
                Format::Template(if name.starts_with("jsonpath") {
                    Template::JsonPath(jsonpath::Template::parse(&text)?.strict(!self.allow_missing_template_keys))
                } else {
                    Template::go(&text, self.allow_missing_template_keys)?
                })
            }
        }))
    }
}

fn read(file: &str) -> Result<String> {
    let text = decode(&std::fs::read(file).at("read", file.as_ref())?);
    text.map_err(|cause| Error::invalid(format!("cannot read {file}: {cause}")))
}

/// A line of headings, and a line of paths.
fn columns_of_file(file: &str) -> Result<Vec<(String, Path)>> {
    let text = read(file)?;
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).filter(|words| !words.is_empty());
    match &lines.collect::<Vec<_>>()[..] {
        [headings, paths] if headings.len() == paths.len() => {
            headings.iter().zip(paths).map(|(heading, path)| Ok(((*heading).to_owned(), Path::parse(path)?))).collect()
        }
        _ => Err(Error::invalid(format!("{file} does not define columns"))
            .hint("write a line of headings, and a line with a path for each")),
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
