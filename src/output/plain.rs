//! `-o` for cairn's own commands, which copy no stock tool's formats.

use serde::Serialize;

use super::{Console, TabWriter};
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum PlainFormat {
    Table,
    Json,
    Ndjson,
    Yaml,
}

#[derive(clap::Args)]
pub(crate) struct PlainOutput {
    /// Output format
    #[arg(short, long, value_enum, default_value = "table", value_name = "FORMAT")]
    pub(crate) output: PlainFormat,
}

impl PlainOutput {
    /// Prints `data` for scripts, or `text` for people.
    pub(crate) fn print_text(
        &self,
        console: Console,
        data: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        self.print(console, data, |tabs| text().lines().for_each(|line| tabs.row([line])))
    }

    /// Whether the command's own form is asked for, rather than data.
    pub(crate) fn is_for_people(&self) -> bool {
        self.output == PlainFormat::Table
    }

    /// Prints `data` for scripts, or the rows that `table` gives for people.
    pub(crate) fn print(
        &self,
        console: Console,
        data: &impl Serialize,
        table: impl FnOnce(&mut TabWriter),
    ) -> Result<()> {
        match self.output {
            PlainFormat::Json | PlainFormat::Ndjson => console.json(data),
            PlainFormat::Yaml => console.yaml(data),
            PlainFormat::Table => {
                let mut tabs = TabWriter::default();
                table(&mut tabs);
                tabs.flush(&mut console.stdout()).map_err(Error::output)
            }
        }
    }
}
