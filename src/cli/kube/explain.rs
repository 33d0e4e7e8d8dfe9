use crate::cli::Invocation;
use crate::error::Result;
use crate::ops::kube::explain::explain;
use crate::output::PlainOutput;

/// Show what a kind's fields mean, from the server's own schema
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn explain deployment.spec.strategy
  cairn explain images.image.spec
  cairn explain pods.spec.containers --recursive")]
pub(crate) struct Explain {
    /// A kind, and perhaps a path of fields in it
    #[arg(value_name = "TYPE[.FIELD...]")]
    subject: String,

    /// List the fields of fields too, without descriptions
    #[arg(long)]
    recursive: bool,

    /// The kind's version [default: the server's preferred]
    #[arg(long, value_name = "GROUP/VERSION")]
    api_version: Option<String>,

    #[command(flatten)]
    output: PlainOutput,
}

impl Explain {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let explanation = explain(&cx.session, &self.subject, self.api_version.as_deref(), self.recursive).await?;
        match self.output.is_for_people() {
            true => cx.console.write(&explanation.text(self.recursive)),
            false => self.output.print(cx.console, &explanation, |_| ()),
        }
    }
}
