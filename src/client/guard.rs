//! What `context protect` promises. Every request that writes passes [`Guard::permit`] on its way out, so no command
//! has to remember it.

use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;
use url::Url;

use super::config::contexts::{Contexts, Saved, Server};
use super::environment::Environment;
use super::user::User;
use super::{Selection, Session};
use crate::error::{Error, Reason, Result};
use crate::home::Home;

/// Why a server is protected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Protection {
    /// The protected context. Its name is what a person types to confirm.
    pub(crate) context: String,
    pub(crate) readonly: bool,
}

impl fmt::Display for Protection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.readonly { "read-only" } else { "protected" })
    }
}

/// The contexts whose names have been typed. One answer covers both halves.
pub(super) type Confirmed = Arc<Mutex<Vec<String>>>;

/// Lets writes through until it is dropped.
#[must_use]
pub(crate) struct Confirmation {
    confirmed: Confirmed,
    context: Option<String>,
}

impl Drop for Confirmation {
    fn drop(&mut self) {
        let mut confirmed = self.confirmed.lock();
        if let Some(at) = confirmed.iter().position(|name| Some(name) == self.context.as_ref()) {
            confirmed.swap_remove(at);
        }
    }
}

/// Stands before one server.
pub(crate) struct Guard {
    server: Server,
    home: Home,
    env: Environment,
    user: Arc<dyn User>,
    yes: bool,
    confirmed: Confirmed,
    /// A person who has said no is not asked again for the next object.
    declined: Mutex<Option<Error>>,
}

impl Guard {
    pub(crate) fn new(session: &Session, server: &Url) -> Self {
        Self {
            server: Server::at(server),
            home: session.home.clone(),
            env: session.env.clone(),
            user: session.user.clone(),
            yes: session.selection.yes,
            confirmed: session.confirmed.clone(),
            declined: Mutex::default(),
        }
    }

    /// The strictest protection on this server. It is read each time, so a long command sees a change.
    pub(crate) fn protection(&self) -> Result<Option<Protection>> {
        let contexts = Contexts { home: &self.home, env: &self.env, selection: &Selection::default() };
        let covering = Saved::load(&self.home)?.protected.into_iter().filter(|(name, protected)| {
            // The context may have been pointed at another address since.
            protected.servers.contains(&self.server)
                || contexts.servers_of(name).into_iter().any(|now| now.is_ok_and(|now| now == self.server))
        });
        let covering = covering.map(|(context, protected)| Protection { context, readonly: protected.readonly });
        Ok(covering.min_by_key(|protection| !protection.readonly))
    }

    /// For a caller that asks the person itself, as the dashboard does: `typed` must be the context's name.
    pub(crate) fn confirm(&self, typed: &str) -> Result<Confirmation> {
        let context = match self.protection()? {
            Some(protection) if protection.readonly => return Err(self.refusal(&protection)),
            Some(Protection { context, .. }) if context != typed.trim() => {
                let message = format!("not confirmed, so nothing was written to {}", self.server);
                return Err(Error::new(Reason::Protected, message).hint(format!("type {context:?} to confirm")));
            }
            protection => protection.map(|protection| protection.context),
        };
        self.confirmed.lock().extend(context.clone());
        Ok(Confirmation { confirmed: self.confirmed.clone(), context })
    }

    /// Fails unless a write may be sent now. It may ask on the terminal, once a command.
    pub(crate) fn permit(&self) -> Result<()> {
        let mut declined = self.declined.lock();
        let Some(protection) = self.protection()? else { return Ok(()) };
        let Protection { context, readonly } = &protection;
        if *readonly {
            return Err(self.refusal(&protection));
        }
        if self.yes || self.confirmed.lock().contains(context) {
            return Ok(());
        }
        declined.clone().map_or(Ok(()), Err)?;
        let prompt = format!("{} is protected. To write to it, type {context:?}: ", self.server);
        let typed = self.user.ask_on_terminal(&prompt).ok_or_else(|| self.refusal(&protection))?;
        let mut confirmation = self.confirm(&typed).inspect_err(|error| *declined = Some(error.clone()))?;
        // It holds for the rest of the command.
        confirmation.context = None;
        Ok(())
    }

    fn refusal(&self, protection: &Protection) -> Error {
        let Protection { context, readonly } = protection;
        let message = format!("context {context:?} is {protection}, so nothing was written to {}", self.server);
        Error::new(Reason::Protected, message).hint(if *readonly {
            format!("lift that with `cairn context unprotect {}`", shell_words::quote(context))
        } else {
            "confirm on a terminal, or pass --yes".to_owned()
        })
    }
}
