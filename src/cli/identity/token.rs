use super::secret_input::read_secret;
use crate::cli::Invocation;
use crate::error::Result;
use crate::model::secret::Secret;
use crate::output::noun::{Cell, ShowOutput};

/// Issue, revoke and inspect Keystone tokens
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print a token: a new one if the credentials are at hand, else the kept one
    #[command(after_help = "Example:\n  cairn token issue -f value -c id")]
    Issue(ShowOutput),
    /// Revoke a token
    #[command(after_help = "Example:\n  printenv OS_TOKEN | cairn token revoke -")]
    Revoke {
        /// The token, or - to read it from stdin
        token: String,
    },
    Inspect(super::token_inspect::Inspect),
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self {
            Self::Issue(output) => issue(cx, &output).await,
            Self::Inspect(command) => command.run(cx),
            Self::Revoke { token } => {
                let token = if token == "-" { read_secret(cx, "token")? } else { Secret::new(token) };
                cx.session.cloud()?.revoke(&Secret::new(token.expose().trim())).await
            }
        }
    }
}

async fn issue(cx: &Invocation, output: &ShowOutput) -> Result<()> {
    let token = cx.session.cloud()?.issue().await?;
    let details = &token.details;
    let fields = [
        ("domain_id", details.domain.as_ref().map(|domain| domain.id.clone())),
        ("expires", Some(details.expires_at.strftime("%Y-%m-%dT%H:%M:%S+0000").to_string())),
        ("id", Some(token.id.expose().to_owned())),
        ("project_id", details.project.as_ref().map(|project| project.id.clone())),
        ("system", details.system.as_ref().map(|_| "all".to_owned())),
        ("user_id", Some(details.user.id.clone())),
    ];
    output.print(cx.console, fields.into_iter().filter_map(|(name, value)| Some((name, Cell::from(value?)))).collect())
}
