//! `user password set`.

use crate::cli::Invocation;
use crate::cli::identity::secret_input::{read_new_password, read_secret};
use crate::error::{Error, Result};
use crate::model::secret::Secret;

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Manage your own password
    #[command(subcommand)]
    Password(PasswordVerb),
}

#[derive(clap::Subcommand)]
pub(super) enum PasswordVerb {
    /// Change your own password, which ends all your tokens
    ///
    /// What no flag gives is asked for, or read from stdin: a line for the present password, then one for the new.
    Set {
        /// The new password
        #[arg(long, allow_hyphen_values = true)]
        password: Option<String>,
        /// The present password
        #[arg(long, allow_hyphen_values = true, value_name = "PASSWORD")]
        original_password: Option<String>,
    },
}

impl Verb {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let Self::Password(PasswordVerb::Set { password, original_password }) = self;
        let cloud = cx.session.cloud()?;
        let present = original_password.map(Secret::new).map_or_else(|| read_secret(cx, "present password"), Ok)?;
        let new = password.map(Secret::new).map_or_else(|| read_new_password(cx), Ok)?;
        if new.expose().is_empty() {
            return Err(Error::invalid("the new password is empty").hint("leave out --password to be asked for it"));
        }
        cx.session.announce_cloud_write()?;
        cloud.change_password(&present, &new).await
    }
}
