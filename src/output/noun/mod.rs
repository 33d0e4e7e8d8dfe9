//! Lists and single objects as the openstack client prints them, with its flags.

mod cell;
mod render;

use std::io::IsTerminal;

pub(crate) use cell::Cell;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use serde_json::Value;

use self::render::{Quote, Record};
use super::Console;
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Table,
    Json,
    Yaml,
    Value,
    /// CSV for a list, shell assignments for one object.
    Own,
}

fn formats(own: &'static str) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(["table", "json", "ndjson", "yaml", "value", own]).map(|name| match name.as_str() {
        "table" => Format::Table,
        "json" | "ndjson" => Format::Json,
        "yaml" => Format::Yaml,
        "value" => Format::Value,
        _ => Format::Own,
    })
}

/// The output flags of a command that prints a list.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct ListOutput {
    /// Output format [default: table]
    #[arg(short, long, value_parser = formats("csv"), overrides_with = "output", help_heading = "Output")]
    format: Option<Format>,

    /// The same as --format
    #[arg(short, long, value_parser = formats("csv"), value_name = "FORMAT", hide_possible_values = true)]
    #[arg(help_heading = "Output")]
    output: Option<Format>,

    #[command(flatten)]
    layout: Layout,

    /// Sort by this column; repeat for ties
    #[arg(long, value_name = "COLUMN", help_heading = "Output")]
    sort_column: Vec<String>,

    /// Sort upwards, which is the default
    #[arg(long, conflicts_with = "sort_descending", help_heading = "Output")]
    sort_ascending: bool,

    /// Sort downwards
    #[arg(long, help_heading = "Output")]
    sort_descending: bool,

    /// Which CSV fields to quote
    #[arg(long, value_enum, default_value = "nonnumeric", help_heading = "Output")]
    quote: Quote,
}

/// The output flags of a command that prints one object.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct ShowOutput {
    /// Output format [default: table]
    #[arg(short, long, value_parser = formats("shell"), overrides_with = "output", help_heading = "Output")]
    format: Option<Format>,

    /// The same as --format
    #[arg(short, long, value_parser = formats("shell"), value_name = "FORMAT", hide_possible_values = true)]
    #[arg(help_heading = "Output")]
    output: Option<Format>,

    #[command(flatten)]
    layout: Layout,

    /// Put this before each shell variable's name
    #[arg(long, help_heading = "Output")]
    prefix: Option<String>,

    /// Print only this shell variable; repeat for more
    #[arg(long, help_heading = "Output")]
    variable: Vec<String>,
}

#[derive(clap::Args)]
struct Layout {
    /// Print only this column; repeat for more
    #[arg(short, long, help_heading = "Output")]
    column: Vec<String>,

    /// Print JSON on one line
    #[arg(long, help_heading = "Output")]
    noindent: bool,

    /// Wrap the table to this width
    #[arg(long, value_name = "WIDTH", help_heading = "Output")]
    max_width: Option<u16>,

    /// Wrap the table to the terminal's width, even in a pipe
    #[arg(long, help_heading = "Output")]
    fit_width: bool,

    /// Print the header of a table that has no rows
    #[arg(long, help_heading = "Output")]
    print_empty: bool,
}

impl ListOutput {
    /// Each row has a cell for each column.
    pub(crate) fn print(&self, console: Console, columns: &[&str], mut rows: Vec<Vec<Cell>>) -> Result<()> {
        for name in self.sort_column.iter().rev() {
            let at = columns.iter().position(|column| same_column(column, name));
            let at = at.ok_or_else(|| unknown_column(name, columns))?;
            rows.sort_by(|a, b| if self.sort_descending { b[at].order(&a[at]) } else { a[at].order(&b[at]) });
        }
        let columns = self.layout.select(columns, &mut rows)?;
        let records = || rows.iter().map(|row| Record(&columns, row)).collect::<Vec<_>>();
        console.write(&match self.output.or(self.format).unwrap_or(Format::Table) {
            Format::Table if rows.is_empty() && !self.layout.print_empty => "\n".to_owned(),
            Format::Table => render::table(&columns, &rows, self.layout.width(), true),
            Format::Json => self.layout.json(&records())?,
            Format::Yaml => yaml(&records())?,
            Format::Value => rows.iter().map(|row| values(row, " ")).collect(),
            Format::Own => {
                let header: Vec<Value> = columns.iter().map(|name| (*name).into()).collect();
                let lines = rows.iter().map(|row| render::csv_line(row.iter().map(|cell| &cell.value), self.quote));
                std::iter::once(render::csv_line(header.iter(), self.quote)).chain(lines).collect()
            }
        })
    }
}

impl ShowOutput {
    /// The fields come out in the order given.
    pub(crate) fn print<N: AsRef<str>>(&self, console: Console, fields: Vec<(N, Cell)>) -> Result<()> {
        let (names, cells): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        self.print_row(console, &names.iter().map(AsRef::as_ref).collect::<Vec<_>>(), cells)
    }

    /// Fails if `-c` names none of these fields. A command that makes something asks before it does.
    pub(crate) fn check(&self, names: &[&str]) -> Result<()> {
        self.layout.select(names, &mut []).map(drop)
    }

    fn print_row(&self, console: Console, names: &[&str], cells: Vec<Cell>) -> Result<()> {
        let mut rows = [cells];
        let names = self.layout.select(names, &mut rows)?;
        let [cells] = rows;
        console.write(&match self.output.or(self.format).unwrap_or(Format::Table) {
            Format::Table => {
                let rows: Vec<_> = names.iter().zip(cells).map(|(name, cell)| vec![(*name).into(), cell]).collect();
                render::table(&["Field", "Value"], &rows, self.layout.width(), false)
            }
            Format::Json => self.layout.json(&Record(&names, &cells))?,
            Format::Yaml => yaml(&Record(&names, &cells))?,
            Format::Value => values(&cells, "\n"),
            Format::Own => {
                let prefix = self.prefix.as_deref().unwrap_or_default();
                let wanted =
                    |name: &str| self.variable.is_empty() || self.variable.iter().any(|v| same_column(v, name));
                let fields = names.iter().zip(&cells).filter(|(name, _)| wanted(name));
                fields
                    .map(|(name, cell)| render::assignment(&format!("{prefix}{}", name.to_lowercase()), &cell.value))
                    .collect()
            }
        })
    }
}

impl Layout {
    /// Keeps the columns that `-c` names, in their own order. Like the stock client it minds only if none is known.
    fn select<'a>(&self, columns: &[&'a str], rows: &mut [Vec<Cell>]) -> Result<Vec<&'a str>> {
        let Some(first) = self.column.first() else { return Ok(columns.to_vec()) };
        let wanted = |column: &&str| self.column.iter().any(|name| same_column(column, name));
        let kept: Vec<_> = columns.iter().map(wanted).collect();
        if !kept.contains(&true) {
            return Err(unknown_column(first, columns));
        }
        for row in rows {
            let mut kept = kept.iter();
            row.retain(|_| kept.next() == Some(&true));
        }
        Ok(columns.iter().copied().filter(wanted).collect())
    }

    fn width(&self) -> Option<u16> {
        let fits = self.fit_width || std::io::stdout().is_terminal();
        let terminal = || fits.then(crossterm::terminal::size)?.ok().map(|(columns, _)| columns);
        self.max_width.filter(|width| *width > 0).or_else(terminal).filter(|width| *width > 0)
    }

    fn json(&self, data: &impl Serialize) -> Result<String> {
        let text = if self.noindent { serde_json::to_string(data) } else { serde_json::to_string_pretty(data) };
        text.map(|text| text + "\n").map_err(|cause| Error::output(cause.into()))
    }
}

fn yaml(data: &impl Serialize) -> Result<String> {
    // A long value stays on its key's line, where grep finds it.
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(data, options).map_err(|cause| Error::output(std::io::Error::other(cause)))
}

/// A pipe gets the values exactly; a terminal gets nothing that would steer it.
fn values(cells: &[Cell], separator: &str) -> String {
    static ON_TERMINAL: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| std::io::stdout().is_terminal());
    let line = cells.iter().map(|cell| cell::plain(&cell.value)).collect::<Vec<_>>().join(separator);
    (if *ON_TERMINAL { render::harmless(&line) } else { line }) + "\n"
}

fn same_column(a: &str, b: &str) -> bool {
    let normal = |name: &str| name.trim().to_lowercase().replace(' ', "_");
    normal(a) == normal(b)
}

fn unknown_column(name: &str, columns: &[&str]) -> Error {
    Error::invalid(format!("there is no column {name:?}")).hint(format!("choose from {}", columns.join(", ")))
}
