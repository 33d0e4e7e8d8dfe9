use super::Invocation;
use crate::error::Result;
use crate::output::PlainOutput;

/// Print cairn's version
#[derive(clap::Args)]
pub(super) struct Version {
    #[command(flatten)]
    output: PlainOutput,
}

impl Version {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let version = env!("CARGO_PKG_VERSION");
        self.output.print(cx.console, &serde_json::json!({"version": version}), |table| {
            table.row([format!("cairn {version}")])
        })
    }
}
