//! Logging in, and Keystone's nouns in the openstack client's grammar.

mod kube_credential;
mod login;
mod logout;
mod os_flags;
mod token;

pub(super) use os_flags::OsFlags;

use super::Invocation;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Login(login::Login),
    Logout(logout::Logout),
    KubeCredential(kube_credential::KubeCredential),
    #[command(subcommand)]
    Token(token::Command),
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self {
            Self::Login(command) => command.run(cx).await,
            Self::Logout(command) => command.run(cx).await,
            Self::KubeCredential(command) => command.run(cx).await,
            Self::Token(command) => command.run(cx).await,
        }
    }
}
