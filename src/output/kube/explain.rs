//! A field's documentation, laid out as kubectl's is.

use serde::Serialize;

use crate::model::text::printable;

const WIDTH: usize = 76;
/// In a list of fields, how many of a field's possible values are shown.
const VALUES_SHOWN: usize = 4;

#[derive(Serialize)]
pub(crate) struct Explanation {
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) kind: String,
    #[serde(flatten)]
    pub(crate) field: Field,
}

#[derive(Serialize)]
pub(crate) struct Field {
    /// Empty for a kind itself.
    pub(crate) name: String,
    #[serde(rename = "type")]
    pub(crate) kind: String,
    pub(crate) required: bool,
    #[serde(rename = "enum")]
    pub(crate) values: Vec<String>,
    pub(crate) description: String,
    pub(crate) fields: Vec<Field>,
}

impl Explanation {
    /// `tree` leaves out the fields' descriptions.
    pub(crate) fn text(&self, tree: bool) -> String {
        let Self { group, version, kind, field } = self;
        let mut lines = Vec::from_iter((!group.is_empty()).then(|| format!("GROUP:      {group}")));
        lines.extend([format!("KIND:       {kind}"), format!("VERSION:    {version}"), String::new()]);
        if !field.name.is_empty() {
            lines.push(format!("FIELD: {} <{}>", field.name, field.kind));
            lines.push(if field.values.is_empty() { "" } else { "ENUM:" }.to_owned());
            lines.extend(field.shown_values().map(|value| format!("    {value}")).chain([String::new()]));
        }
        lines.push("DESCRIPTION:".to_owned());
        let description = if field.description.is_empty() { "<empty>" } else { &format!("{}\n", field.description) };
        paragraphs(&mut lines, description);
        if !field.fields.is_empty() {
            lines.push("FIELDS:".to_owned());
            field.fields.iter().for_each(|inner| inner.list(&mut lines, 1, tree));
        }
        lines.push(String::new());
        let safe = |line: &String| line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n";
        lines.iter().map(safe).collect()
    }
}

impl Field {
    fn shown_values(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|value| if value.is_empty() { "\"\"" } else { value })
    }

    fn list(&self, lines: &mut Vec<String>, level: usize, tree: bool) {
        let (indent, required) = ("  ".repeat(level), if self.required { " -required-" } else { "" });
        lines.push(format!("{indent}{}\t<{}>{required}", self.name, self.kind));
        if !self.values.is_empty() {
            let more = (self.values.len() > VALUES_SHOWN).then_some("....");
            let values: Vec<_> = self.shown_values().take(VALUES_SHOWN).chain(more).collect();
            lines.push(format!("{indent}enum: {}", values.join(", ")));
        }
        if tree {
            return self.fields.iter().for_each(|inner| inner.list(lines, level + 1, tree));
        }
        paragraphs(lines, if self.description.is_empty() { "<no description>" } else { &self.description });
        lines.push(String::new());
    }
}

/// Indents text and breaks it between words, keeping its own line ends and spacing.
fn paragraphs(lines: &mut Vec<String>, text: &str) {
    for paragraph in text.split('\n') {
        let (mut line, mut rest) = (String::new(), paragraph);
        while !rest.is_empty() {
            let (gap, after) = rest.split_at(rest.len() - rest.trim_start().len());
            let (word, after) = after.split_at(after.find(char::is_whitespace).unwrap_or(after.len()));
            let fits = line.chars().count() + gap.chars().count() + word.chars().count().min(WIDTH - 1) <= WIDTH;
            if fits {
                line += gap;
            } else if !word.is_empty() {
                lines.push(format!("    {}", std::mem::take(&mut line)));
            }
            line += word;
            rest = after;
        }
        lines.push(format!("    {line}"));
    }
}
