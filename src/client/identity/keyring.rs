//! The system keyring, whose calls block and may wait for ever on a prompt to unlock it.

use std::sync::OnceLock;
use std::time::Duration;

use ::keyring::{Entry, Error as Failure};

use crate::model::secret::Secret;

const SERVICE: &str = "cairn";
const PATIENCE: Duration = Duration::from_secs(3);

/// Errors are the reason, in words, why the keyring cannot be used.
#[derive(Default)]
pub(super) struct Keyring {
    /// After one failure it is left alone, so that a command waits for it once at most.
    broken: OnceLock<&'static str>,
}

impl Keyring {
    /// One that is never tried.
    pub(super) fn unused() -> Self {
        Self { broken: OnceLock::from("this home is temporary") }
    }

    pub(super) async fn get(&self, name: String) -> Result<Option<Secret>, &'static str> {
        self.with_entry(name, |entry| entry.get_password().map(Secret::new)).await
    }

    pub(super) async fn set(&self, name: String, secret: Secret) -> Result<(), &'static str> {
        self.with_entry(name, move |entry| entry.set_password(secret.expose()))
            .await?
            .ok_or("the keyring is not set up")
    }

    pub(super) async fn remove(&self, name: String) -> Result<(), &'static str> {
        self.with_entry(name, Entry::delete_credential).await.map(drop)
    }

    async fn with_entry<T: Send + 'static>(
        &self,
        name: String,
        action: impl FnOnce(&Entry) -> Result<T, Failure> + Send + 'static,
    ) -> Result<Option<T>, &'static str> {
        if let Some(reason) = self.broken.get() {
            return Err(reason);
        }
        let call = tokio::task::spawn_blocking(move || action(&Entry::new(SERVICE, &name)?));
        let reason = match tokio::time::timeout(PATIENCE, call).await {
            Ok(Ok(Ok(value))) => return Ok(Some(value)),
            Ok(Ok(Err(Failure::NoEntry))) => return Ok(None),
            Ok(Ok(Err(Failure::TooLong(..)))) => return Err("the token is too long for the keyring"),
            Ok(Ok(Err(Failure::NoDefaultStore))) => "there is no system keyring",
            Ok(_) => "the keyring is locked or refuses access",
            Err(_) => "the keyring is locked or does not answer",
        };
        Err(self.broken.get_or_init(|| reason))
    }
}
