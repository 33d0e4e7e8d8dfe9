//! Tokens between commands: a folder for each identity, and in it a 0600 file for each scope.
//!
//! The file holds the catalog and the other details. The token itself goes to the keyring, or into the file where
//! that fails. The file says which, so a machine with no keyring looks for one only when it logs in.

use std::fs::{File, TryLockError};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use aws_lc_rs::{digest, pbkdf2};
use jiff::{SignedDuration, Timestamp};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::keyring::Keyring;
use super::scope::Scope;
use super::token::{Details, Token};
use crate::client::config::clouds::{CloudSettings, keys};
use crate::client::user::User;
use crate::error::Result;
use crate::home::Home;
use crate::model::secret::Secret;
use crate::sys::files::{self, Keep};

const FORMAT: u32 = 1;
const SWEEP_AFTER: SignedDuration = SignedDuration::from_hours(24);
const LOCK: &str = "lock";
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
const CHECK_ROUNDS: NonZeroU32 = NonZeroU32::new(256).unwrap();

/// These also say who logs in, and are random enough to be hashed into a file name.
const TOKENS: &[&str] = &["token", "access_token"];
const PASSWORDS: &[&str] = &["password", "application_credential_secret", "client_secret"];

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    /// `None` when it is in the keyring.
    token: Option<Secret>,
    /// Tells whether the configured password has changed. See [`Cache::check`].
    check: Option<String>,
    borrowed: bool,
    good_until: Timestamp,
    details: Details,
}

/// What `login --project` put in the place of a configured scope.
#[derive(Serialize, Deserialize)]
struct Switch {
    format: u32,
    scope: Scope,
}

pub(super) struct Cache {
    folder: PathBuf,
    passwords: Secret,
    keyring: Keyring,
    user: Arc<dyn User>,
}

impl Cache {
    /// `identity` is what tells logins apart besides the settings that are read here.
    pub(super) fn new(home: &Home, settings: &CloudSettings, identity: &str, user: Arc<dyn User>) -> Self {
        let values = |keys: &[&str]| keys.iter().map(|key| settings.get(key)).collect::<Vec<_>>();
        let folder =
            home.state.join("tokens").join(fingerprint(&(identity, values(keys::IDENTIFYING), values(TOKENS))));
        let passwords = values(PASSWORDS).into_iter().flatten().collect::<Vec<_>>().join("\0");
        Self { folder, passwords: Secret::new(passwords), keyring: Keyring::default(), user }
    }

    pub(super) async fn load(&self, scope: &Scope) -> Option<Token> {
        self.open(&self.path(scope, "token"), true).await
    }

    /// This identity's tokens for every scope, the longest-lived first.
    pub(super) async fn load_all(&self, check_password: bool) -> Vec<Token> {
        let mut tokens = Vec::new();
        for path in token_files(&self.folder) {
            tokens.extend(self.open(&path, check_password).await);
        }
        tokens.sort_by_key(|token| std::cmp::Reverse(token.good_until));
        tokens
    }

    pub(super) async fn save(&self, scope: &Scope, token: &Token) -> Result<()> {
        let path = self.path(scope, "token");
        let stored = self.keyring.set(entry_name(&path), token.id.clone()).await;
        let record = Record {
            format: FORMAT,
            token: stored.is_err().then(|| token.id.clone()),
            check: self.check(),
            borrowed: token.borrowed,
            good_until: token.good_until,
            details: token.details.clone(),
        };
        write(&path, &record)?;
        self.sweep().await;
        if let (Err(reason), Some(all)) = (stored, self.folder.parent())
            && files::private_options().write(true).create_new(true).open(all.join("file-notice-shown")).is_ok()
        {
            self.user.tell(&format!("Tokens are kept in files only you can read, under {}: {reason}.", all.display()));
        }
        Ok(())
    }

    /// Removes this token, and leaves a newer one that another command has put in its place.
    pub(super) async fn discard(&self, token: &Token) {
        for path in token_files(&self.folder) {
            if self.open(&path, false).await.is_some_and(|kept| kept.id == token.id) {
                // A token that stays is only refused once more.
                let _ = self.remove(&path).await;
            }
        }
    }

    pub(super) async fn clear(&self) -> Result<()> {
        for path in token_files(&self.folder) {
            self.remove(&path).await?;
        }
        files::remove(&self.folder)
    }

    pub(super) fn switched(&self, configured: &Scope) -> Option<Scope> {
        read::<Switch>(&self.path(configured, "switch")).filter(|kept| kept.format == FORMAT).map(|kept| kept.scope)
    }

    pub(super) fn switch(&self, configured: &Scope, scope: &Scope) -> Result<()> {
        let path = self.path(configured, "switch");
        if scope == configured {
            files::remove(&path)
        } else {
            write(&path, &Switch { format: FORMAT, scope: scope.clone() })
        }
    }

    /// Lets one of several commands log in while the others wait for its token. Going on without the lock costs only
    /// a second login, so a holder that sits at a prompt is not waited for long.
    pub(super) async fn lock(&self) -> Option<File> {
        files::create_private_dir(&self.folder).ok()?;
        let file = files::private_options().write(true).open(self.folder.join(LOCK)).ok()?;
        let wait = async {
            while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
        };
        tokio::time::timeout(LOCK_PATIENCE, wait).await.ok().map(|()| file)
    }

    /// Removes every identity's long-expired tokens, as each new `OS_TOKEN` would else leave one behind for ever.
    async fn sweep(&self) {
        let is_dead = |path: &PathBuf| {
            read::<Record>(path).is_some_and(|record| Timestamp::now().duration_since(record.good_until) > SWEEP_AFTER)
        };
        for folder in self.folder.parent().map(children).into_iter().flatten().collect::<Vec<_>>() {
            for path in token_files(&folder).into_iter().filter(is_dead) {
                if self.remove(&path).await.is_ok() && children(&folder).all(|left| left.ends_with(LOCK)) {
                    // An empty folder that stays does no harm.
                    let _ = files::remove(&folder);
                }
            }
        }
    }

    async fn open(&self, path: &Path, check_password: bool) -> Option<Token> {
        let record = read::<Record>(path).filter(|record| record.format == FORMAT)?;
        if check_password && self.check().is_some_and(|check| Some(check) != record.check) {
            return None;
        }
        let id = match record.token {
            Some(id) => id,
            None => self.keyring.get(entry_name(path)).await.inspect_err(|reason| self.user.debug(reason)).ok()??,
        };
        Some(Token { id, details: record.details, good_until: record.good_until, borrowed: record.borrowed })
    }

    async fn remove(&self, path: &Path) -> Result<()> {
        if read::<Record>(path).is_some_and(|record| record.token.is_none())
            && let Err(reason) = self.keyring.remove(entry_name(path)).await
        {
            self.user.warn(&format!("a token stays in the keyring: {reason}"));
        }
        files::remove(path)
    }

    /// Three bytes of a salted hash: enough to notice another password, and shared by far too many to reveal one.
    fn check(&self) -> Option<String> {
        let passwords = Some(self.passwords.expose()).filter(|passwords| !passwords.is_empty())?;
        let (salt, mut check) = (self.folder.as_os_str().as_encoded_bytes(), [0; 3]);
        pbkdf2::derive(pbkdf2::PBKDF2_HMAC_SHA256, CHECK_ROUNDS, salt, passwords.as_bytes(), &mut check);
        Some(hex::encode(check))
    }

    fn path(&self, scope: &Scope, extension: &str) -> PathBuf {
        self.folder.join(fingerprint(scope)).with_extension(extension)
    }
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn token_files(folder: &Path) -> Vec<PathBuf> {
    children(folder).filter(|path| path.extension().is_some_and(|extension| extension == "token")).collect()
}

/// The file's whole path goes into the name, so that two homes never share an entry.
fn entry_name(path: &Path) -> String {
    format!("token-{}", fingerprint(&path.to_string_lossy()))
}

fn fingerprint(value: &impl Serialize) -> String {
    let bytes = serde_json::to_vec(value).unwrap_or_default();
    hex::encode(&digest::digest(&digest::SHA256, &bytes).as_ref()[..16])
}

/// A file that is missing or damaged only means logging in again.
fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&std::fs::read(path).ok()?).ok()
}

fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    files::write_private(path, &serde_json::to_vec(value).unwrap_or_default(), Keep::Cheaply)
}
