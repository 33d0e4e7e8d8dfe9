//! The commands in kubectl's grammar.

mod apply;
mod dashboard;
mod delete;
mod describe;
mod get;
mod logs;
mod plan;
mod pod;
mod report;
mod run;
mod select;
mod wait;
mod watch;
mod why;

use super::Invocation;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Dashboard(dashboard::Dashboard),
    Get(get::Get),
    Describe(describe::Describe),
    Apply(apply::Apply),
    Delete(delete::Delete),
    Run(run::Run),
    Logs(logs::Logs),
    Wait(wait::Wait),
    Why(why::Why),
    Plan(plan::Plan),
    #[command(subcommand)]
    Pod(pod::Pod),
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self {
            Self::Dashboard(command) => command.run(cx).await,
            Self::Get(command) => command.run(cx).await,
            Self::Describe(command) => command.flags.run(cx, &command.objects).await,
            Self::Apply(command) => command.run(cx).await,
            Self::Delete(command) => command.flags.run(cx, &command.objects).await,
            Self::Run(command) => command.run(cx).await,
            Self::Logs(command) => command.run(cx).await,
            Self::Wait(command) => command.run(cx).await,
            Self::Why(command) => command.run(cx).await,
            Self::Plan(command) => command.run(cx).await,
            Self::Pod(command) => command.run(cx).await,
        }
    }
}
