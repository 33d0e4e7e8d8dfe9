use std::time::Duration;

use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{Control, RunDir};
use crate::model::duration;
use crate::output::PlainOutput;

/// Show or move the plane's time
#[derive(clap::Subcommand)]
pub(crate) enum Clock {
    /// Show the plane's time and how far it is ahead
    #[command(after_help = "Examples:\n  cairn local clock show --jq .now")]
    Show {
        #[command(flatten)]
        output: PlainOutput,
    },
    /// Move the plane's time forward, so that a test need not wait; it never goes back
    #[command(after_help = "Examples:\n  cairn local clock advance 2h")]
    Advance {
        /// Such as 90s, 2h or 30d
        #[arg(value_parser = duration::parse)]
        duration: Duration,

        #[command(flatten)]
        output: PlainOutput,
    },
}

impl Clock {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let control = Control::of(&run.require_running()?, &cx.session)?;
        let (reading, output) = match self {
            Self::Show { output } => (control.clock().await?, output),
            Self::Advance { duration, output } => (control.advance_clock(duration).await?, output),
        };
        output.print(cx.console, &reading, |table| {
            table.row(["TIME", "AHEAD"]);
            table.row([format!("{:.0}", reading.now), duration::human(reading.offset_seconds.cast_signed())]);
        })
    }
}
