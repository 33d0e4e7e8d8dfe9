//! The commands that choose a target.

mod delete;
pub(super) mod kubeconfig;
mod list;
mod protect;
mod set;
mod show;
mod switch;

use super::Invocation;
use crate::error::Result;

/// Pair clouds with clusters, and choose the one to work on
///
/// Every kubeconfig context and every cloud in clouds.yaml is already a context, and `local` is the local plane.
/// For each half the first of these wins: flags, CAIRN_CONTEXT, OS_* and KUBECONFIG, `context use`, the default files.
#[derive(clap::Subcommand)]
pub(super) enum Command {
    List(list::List),
    Show(show::Show),
    Use(switch::Use),
    Set(set::Set),
    Delete(delete::Delete),
    Protect(protect::Protect),
    Unprotect(protect::Unprotect),
    Kubeconfig(kubeconfig::Kubeconfig),
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self {
            Self::List(command) => command.run(cx),
            Self::Show(command) => command.run(cx),
            Self::Use(command) => command.run(cx),
            Self::Set(command) => command.run(cx),
            Self::Delete(command) => command.run(cx),
            Self::Protect(command) => command.run(cx),
            Self::Unprotect(command) => command.run(cx),
            Self::Kubeconfig(command) => command.run(cx).await,
        }
    }
}
