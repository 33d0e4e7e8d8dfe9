use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::local::{self, RunDir, Running, Settings};
use crate::sys::process;

/// Run the plane in the foreground until Ctrl-C, with its log on stderr
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn local serve --ephemeral")]
pub(crate) struct Serve {
    #[command(flatten)]
    settings: Settings,

    /// How `local up` passes its settings on; it expects one line that says how the start went
    #[arg(long, hide = true, value_parser = |json: &str| serde_json::from_str::<Settings>(json))]
    launched_with: Option<Settings>,
}

impl Serve {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let launched = self.launched_with.is_some();
        let report = |outcome: Result<&Running, &Error>| match serde_json::to_string(&outcome) {
            Ok(line) if launched => cx.console.write(&(line + "\n")),
            _ => Ok(()),
        };
        let stop = process::stop_requested()?;
        let settings = self.launched_with.unwrap_or(self.settings);
        let outcome = local::serve(run, settings, |running| report(Ok(running)), stop).await;
        outcome.inspect_err(|error| drop(report(Err(error))))
    }
}
