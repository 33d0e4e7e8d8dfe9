//! Logging in, and Keystone's nouns in the openstack client's grammar.

use super::Invocation;
use crate::error::Result;

#[derive(clap::Args)]
pub(super) struct OsFlags {}

impl OsFlags {
    pub(super) fn settings(self) -> std::collections::BTreeMap<String, String> {
        Default::default()
    }
}

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) async fn run(self, _cx: &Invocation) -> Result<()> {
        match self {}
    }
}
