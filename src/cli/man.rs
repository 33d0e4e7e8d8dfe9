use std::path::{Path, PathBuf};

use clap::CommandFactory;
use clap_mangen::Man as Page;

use super::{Cli, Invocation};
use crate::error::{AtPath, Result};

/// Write the manual pages, one for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cairn man ~/.local/share/man/man1")]
pub(super) struct Man {
    /// The folder to write them to
    folder: PathBuf,
}

impl Man {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        std::fs::create_dir_all(&self.folder).at("create the folder", &self.folder)?;
        // The global flags stand once, on the first page.
        let mut root = Cli::command().disable_help_subcommand(true).mut_args(|argument| argument.global(false));
        root.build();
        let count = write_pages(&root, &self.folder)?;
        cx.console.note(format_args!("Wrote {count} pages to {}.", self.folder.display()));
        Ok(())
    }
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<usize> {
    Page::new(command.clone()).source("cairn").generate_to(folder).at("write to", folder)?;
    let inner = command.get_subcommands().filter(|inner| !inner.is_hide_set());
    Ok(1 + inner.map(|inner| write_pages(inner, folder)).sum::<Result<usize>>()?)
}
