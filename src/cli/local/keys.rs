use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{Control, RunDir};
use crate::model::fernet::KeyRole;
use crate::output::PlainOutput;

/// List or rotate the Fernet keys that seal the plane's tokens
#[derive(clap::Subcommand)]
pub(crate) enum Keys {
    /// List the keys by number, without their secrets
    #[command(after_help = "Examples:\n  cairn local keys list\n  cairn local keys list --jq .folder")]
    List(PlainOutput),
    /// Make the staged key primary and drop the oldest; a token outlives one rotation, not two
    #[command(after_help = "Examples:\n  cairn local keys rotate")]
    Rotate(PlainOutput),
}

impl Keys {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let control = Control::of(&run.require_running()?, &cx.session)?;
        let (listing, output) = match self {
            Self::List(output) => (control.keys().await?, output),
            Self::Rotate(output) => (control.rotate_keys().await?, output),
        };
        output.print(cx.console, &listing, |table| {
            table.row(["KEY", "ROLE", "FILE"]);
            for key in &listing.keys {
                let role = match key.role {
                    KeyRole::Staged => "staged",
                    KeyRole::Primary => "primary",
                    KeyRole::Secondary => "secondary",
                };
                let number = key.number.to_string();
                table.row([&number, role, &listing.folder.join(&number).to_string_lossy()]);
            }
        })
    }
}
