//! The commands in kubectl's grammar.

use super::Invocation;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) async fn run(self, _cx: &Invocation) -> Result<()> {
        match self {}
    }
}
