use std::time::Duration;

use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{Control, RunDir};
use crate::model::duration;

/// Wait until the controllers have nothing left to do, and no image is being imported
///
/// What waits for the plane's clock, such as a back-off or a cron schedule, does not count; `local clock advance` runs it.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn local settle\n  cairn local settle --timeout 2m")]
pub(crate) struct Settle {
    /// Fail after this long, naming what is still busy
    #[arg(long, value_name = "DURATION", default_value = "30s", value_parser = duration::parse)]
    timeout: Duration,
}

impl Settle {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        Control::of(&run.require_running()?, &cx.session)?.settle(self.timeout).await
    }
}
