use std::time::Duration;

use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{Advance, Control, RunDir};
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
    /// Move the plane's time forward, and return when all that fell due has run
    #[command(after_help = "Examples:\n  cairn local clock advance 2h\n  cairn local clock advance 3d --step 1h")]
    Advance {
        /// Such as 90s, 2h or 30d
        #[arg(value_parser = duration::parse)]
        duration: Duration,

        /// Stop this often on the way and run what fell due, so that one wait can lead to the next
        #[arg(long, value_name = "DURATION", value_parser = duration::parse)]
        step: Option<Duration>,

        /// Fail if what fell due takes longer than this to run [default: 30s]
        #[arg(long, value_name = "DURATION", value_parser = duration::parse)]
        timeout: Option<Duration>,

        #[command(flatten)]
        output: PlainOutput,
    },
}

impl Clock {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let control = Control::of(&run.require_running()?, &cx.session)?;
        let (reading, output) = match self {
            Self::Show { output } => (control.clock().await?, output),
            Self::Advance { duration, step, timeout, output } => {
                (control.advance_clock(Advance { by: duration, step, timeout }).await?, output)
            }
        };
        output.print(cx.console, &reading, |table| {
            table.row(["TIME", "AHEAD"]);
            table.row([format!("{:.0}", reading.now), duration::human(reading.offset_seconds.cast_signed())]);
        })
    }
}
