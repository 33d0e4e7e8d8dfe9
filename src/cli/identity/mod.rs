//! Logging in, and Keystone's nouns in the openstack client's grammar.

mod application_credential;
mod catalog;
mod kube_credential;
mod login;
mod logout;
mod nouns;
mod os_flags;
mod secret_input;
mod token;
mod token_inspect;

pub(super) use os_flags::OsFlags;

use super::Invocation;
use crate::error::{Error, Reason, Result};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Login(login::Login),
    Logout(logout::Logout),
    KubeCredential(kube_credential::KubeCredential),
    #[command(subcommand)]
    Token(token::Command),
    #[command(subcommand)]
    Catalog(catalog::Command),
    #[command(flatten)]
    Noun(nouns::NounCommand),
    #[command(subcommand)]
    Application(application_credential::Command),
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self {
            Self::Login(command) => command.run(cx).await,
            Self::Logout(command) => command.run(cx).await,
            Self::KubeCredential(command) => command.run(cx).await,
            Self::Token(command) => command.run(cx).await,
            Self::Catalog(command) => command.run(cx).await,
            Self::Noun(command) => command.run(cx).await,
            Self::Application(command) => command.run(cx).await,
        }
    }
}

/// Acts on every name, going on past those that the server objects to.
async fn each(cx: &Invocation, names: &[impl AsRef<str>], act: impl AsyncFn(&str) -> Result<()>) -> Result<()> {
    let mut failures = Vec::new();
    for name in names.iter().map(AsRef::as_ref) {
        match act(name).await {
            Ok(()) => {}
            Err(error)
                if names.len() == 1
                    || matches!(
                        error.reason,
                        Reason::Unauthorized | Reason::Unreachable | Reason::Timeout | Reason::Protected
                    ) =>
            {
                return Err(error);
            }
            Err(error) => {
                cx.console.note(format_args!("error: {name}: {error}"));
                failures.push((name, error.reason));
            }
        }
    }
    let Some((_, reason)) = failures.first() else { return Ok(()) };
    let failed: Vec<_> = failures.iter().map(|(name, _)| *name).collect();
    Err(Error::new(*reason, format!("{} of {} failed: {}", failed.len(), names.len(), failed.join(", "))))
}
