use crate::cli::Invocation;
use crate::client::identity;
use crate::error::Result;

/// Revoke and forget the kept tokens of this cloud and user
///
/// A token that came from OS_TOKEN or clouds.yaml is only forgotten, as others may be using it.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn logout\n  cairn logout --os-cloud work")]
pub(crate) struct Logout {}

impl Logout {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        cx.console.note(match cx.session.cloud()?.logout().await? {
            identity::Logout { revoked: 0, borrowed: 0 } => "Not logged in.",
            identity::Logout { borrowed: 0, .. } => "Logged out; the token is revoked.",
            _ => "Logged out. The token that you gave is forgotten, not revoked: `cairn token revoke` ends it.",
        });
        Ok(())
    }
}
