use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{self, RunDir};

/// Stop the plane; its state stays unless it is ephemeral
#[derive(clap::Args)]
pub(crate) struct Down {}

impl Down {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let stopped = local::down(run).await?;
        cx.console.note(if stopped { "The local plane is down." } else { "The local plane was not running." });
        Ok(())
    }
}
