use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{Control, RunDir};

/// Delete everything in the three services, and put the clock back
///
/// Containers, claims' data, faults and the list of requests go too. The addresses, certificates, admin password, token keys and snapshots stay.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn local reset")]
pub(crate) struct Reset {}

impl Reset {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let outside = Control::of(&run.require_running()?, &cx.session)?.reset().await?;
        super::snapshot::note_outside(cx, &outside, "was left as it is");
        cx.console.note("The local plane is as new.");
        Ok(())
    }
}
