//! The text of each format.

use std::borrow::Cow;

use comfy_table::{CellAlignment, ContentArrangement, ContentLineStyle, LineStyle, Table, TableStyle};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::cell::{Cell, plain};
use crate::model::text::printable;

const RULE: LineStyle = LineStyle::new('+', '-', '+', '+');
const BARS: ContentLineStyle = ContentLineStyle::new('|', '|', '|');
const STYLE: TableStyle = TableStyle::new()
    .top_border(RULE)
    .header_lines(BARS)
    .header_separator(RULE)
    .content_lines(BARS)
    .bottom_border(RULE);

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Quote {
    All,
    Minimal,
    None,
    Nonnumeric,
}

/// An object whose keys keep the order of the columns.
pub(super) struct Record<'a>(pub(super) &'a [&'a str], pub(super) &'a [Cell]);

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1.iter().map(|cell| &cell.value)))
    }
}

/// Keeps line breaks, and nothing else that a terminal would act on.
pub(super) fn harmless(text: &str) -> String {
    text.split('\n').map(|line| printable(line.strip_suffix('\r').unwrap_or(line))).collect::<Vec<_>>().join("\n")
}

pub(super) fn table(columns: &[&str], rows: &[Vec<Cell>], width: Option<u16>, align_numbers: bool) -> String {
    let mut table = Table::new();
    table.load_style(STYLE).set_header(columns.iter().map(|name| printable(name)));
    table.add_rows(rows.iter().map(|row| row.iter().map(|cell| harmless(&cell.for_table())).collect::<Vec<_>>()));
    if let Some(width) = width {
        table.set_content_arrangement(ContentArrangement::Dynamic).set_width(width);
    }
    for (column, first) in table.column_iter_mut().zip(rows.first().into_iter().flatten()) {
        if align_numbers && first.value.is_number() {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    format!("{table}\n")
}

pub(super) fn csv_line<'a>(values: impl Iterator<Item = &'a Value>, quote: Quote) -> String {
    let field = |value: &Value| {
        let text = if value.is_null() { Cow::Borrowed("") } else { plain(value) };
        // A spreadsheet would run such text as a formula.
        let is_formula = value.is_string()
            && (text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']));
        let text = format!("{}{}", if is_formula { "'" } else { "" }, harmless(&text));
        match quote {
            Quote::None => text.replace('\\', r"\\").replace(',', r"\,").replace('"', "\\\"").replace('\n', "\\\n"),
            Quote::Minimal if !text.contains([',', '"', '\n']) => text,
            Quote::Nonnumeric if value.is_number() || value.is_boolean() => text,
            _ => format!("\"{}\"", text.replace('"', "\"\"")),
        }
    };
    values.map(field).collect::<Vec<_>>().join(",") + "\n"
}

/// `name="value"`, which a shell can `eval` whatever the server put in either.
pub(super) fn assignment(name: &str, value: &Value) -> String {
    let mut name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        name.insert(0, '_');
    }
    let escape = |c| matches!(c, '"' | '\\' | '$' | '`').then_some('\\').into_iter().chain([c]);
    format!("{name}=\"{}\"\n", harmless(&plain(value)).chars().flat_map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_table_has_the_stock_frame_and_no_escape_sequences() {
        let rows = [vec![Cell::from("a\x1b[2J\nb"), 5.into(), json!(["x", null]).into()]];
        let expected = "+-------+------+-------------+\n\
                        | Name  | Size | Tags        |\n\
                        +-------+------+-------------+\n\
                        | a\u{fffd}[2J |    5 | ['x', None] |\n\
                        | b     |      |             |\n\
                        +-------+------+-------------+\n";
        assert_eq!(table(&["Name", "Size", "Tags"], &rows, None, true), expected);
    }

    #[test]
    fn text_stays_text_in_a_spreadsheet_and_a_shell() {
        let values = [json!("=1+1"), json!("a\"b,c"), json!(-1), json!(true), Value::Null];
        assert_eq!(csv_line(values.iter(), Quote::Nonnumeric), "\"'=1+1\",\"a\"\"b,c\",-1,True,\"\"\n");
        assert_eq!(csv_line(values.iter(), Quote::Minimal), "'=1+1,\"a\"\"b,c\",-1,True,\n");
        assert_eq!(assignment("1;x", &json!("$(a) `b` \"")), "_1_x=\"\\$(a) \\`b\\` \\\"\"\n");
    }
}
