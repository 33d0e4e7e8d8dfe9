use crate::cli::Invocation;
use crate::error::Result;
use crate::home::LOCAL;
use crate::local::{self, RunDir};

/// Stop the plane; its state stays unless it is ephemeral
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn local down")]
pub(crate) struct Down {}

impl Down {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let is_ephemeral = run.running().ok().flatten().is_some_and(|plane| plane.settings.ephemeral);
        let passing = is_ephemeral.then(|| cx.session.for_context(LOCAL).cloud().ok()).flatten();
        let stopped = local::down(run).await?;
        if let Some(cloud) = passing {
            cloud.forget().await?;
        }
        cx.console.note(if stopped { "The local plane is down." } else { "The local plane was not running." });
        Ok(())
    }
}
