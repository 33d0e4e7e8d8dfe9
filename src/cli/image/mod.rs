//! The image commands, in the openstack client's grammar.

mod create;
mod delete;
mod flags;
mod import;
mod inspect;
mod list;
mod member;
mod save;
mod set;
mod show;
mod stage;
mod stores;
mod task;
mod unset;

use serde_json::Value;

use super::Invocation;
use crate::error::Result;
use crate::output::noun::Cell;

/// Manage Glance images
#[derive(clap::Subcommand)]
pub(super) enum Command {
    List(list::List),
    Show(show::Show),
    Create(Box<create::Create>),
    Save(save::Save),
    Delete(delete::Delete),
    Set(Box<set::Set>),
    Unset(unset::Unset),
    Inspect(inspect::Inspect),
    Stage(stage::Stage),
    Import(Box<import::Import>),
    #[command(flatten)]
    Sharing(member::Command),
    #[command(subcommand)]
    Stores(stores::Command),
    #[command(subcommand)]
    Task(task::Command),
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self {
            Self::List(command) => command.run(cx).await,
            Self::Show(command) => command.run(cx).await,
            Self::Create(command) => command.run(cx).await,
            Self::Save(command) => command.run(cx).await,
            Self::Delete(command) => command.run(cx).await,
            Self::Set(command) => command.run(cx).await,
            Self::Unset(command) => command.run(cx).await,
            Self::Inspect(command) => command.run(cx).await,
            Self::Stage(command) => command.run(cx).await,
            Self::Import(command) => command.run(cx).await,
            Self::Sharing(command) => command.run(cx).await,
            Self::Stores(command) => command.run(cx).await,
            Self::Task(command) => command.run(cx).await,
        }
    }
}

/// A row for each object, with a cell for each of its `fields`.
fn rows(objects: &[Value], fields: &[&str]) -> Vec<Vec<Cell>> {
    objects.iter().map(|object| fields.iter().map(|field| object[field].clone().into()).collect()).collect()
}
