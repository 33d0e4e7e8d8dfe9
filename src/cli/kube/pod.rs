use super::delete::DeleteFlags;
use super::describe::DescribeFlags;
use super::get::GetFlags;
use super::logs::Logs;
use super::run::Run;
use super::select::Objects;
use crate::cli::Invocation;
use crate::error::Result;

/// Pods, noun first: the same as get, describe, run, delete and logs
#[derive(clap::Subcommand)]
pub(crate) enum Pod {
    /// List pods, as `get pods` does
    #[command(after_help = "Examples:\n  cairn pod list -A\n  cairn pod list -l app=web -o json")]
    List(Named<GetFlags>),
    /// Show pods in detail, as `describe pod` does
    #[command(after_help = "Examples:\n  cairn pod show proxy\n  cairn pod show proxy -o json")]
    Show(Named<DescribeFlags>),
    /// Create a pod, as `run` does
    #[command(after_help = "Examples:\n  cairn pod create proxy --image=nginx")]
    Create(Run),
    /// Delete pods, as `delete pod` does
    #[command(after_help = "Examples:\n  cairn pod delete proxy")]
    Delete(Named<DeleteFlags>),
    /// Print a container's log, as `logs` does
    #[command(after_help = "Examples:\n  cairn pod logs proxy --tail=20")]
    Logs(Logs),
}

#[derive(clap::Args)]
pub(crate) struct Named<Flags: clap::Args> {
    /// The pods' names
    #[arg(value_name = "NAME")]
    names: Vec<String>,

    #[command(flatten)]
    flags: Flags,
}

impl Pod {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self {
            Self::List(Named { names, flags }) => flags.run(cx, &Objects::pods(&names)).await,
            Self::Show(Named { names, flags }) => flags.run(cx, &Objects::pods(&names)).await,
            Self::Create(command) => command.run(cx).await,
            Self::Delete(Named { names, flags }) => flags.run(cx, &Objects::pods(&names)).await,
            Self::Logs(command) => command.run(cx).await,
        }
    }
}
