//! The image commands, in the openstack client's grammar.

use super::Invocation;
use crate::error::Result;

/// Manage Glance images
#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) async fn run(self, _cx: &Invocation) -> Result<()> {
        match self {}
    }
}
