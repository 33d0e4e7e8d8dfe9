//! Tokens between commands: a folder for each identity, and in it a 0600 file for each scope.
//!
//! The file holds the catalog and the other details. The token itself goes to the keyring, or into the file where
//! that fails. The file says which, so a machine with no keyring looks for one only when it logs in.
//!
//! A token that gives way to another may still be in use elsewhere, so it is set aside for `logout` to revoke.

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
use crate::error::{Error, Result};
use crate::home::Home;
use crate::model::secret::Secret;
use crate::sys::files::{self, Keep};

const FORMAT: u32 = 1;
const SWEEP_AFTER: SignedDuration = SignedDuration::from_hours(24);
const IN_USE: &str = "token";
const SET_ASIDE: &str = "replaced";
const SWITCH: &str = "switch";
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

#[derive(Default)]
pub(super) struct Cleared {
    /// The longest-lived first.
    pub(super) tokens: Vec<Token>,
    /// The last expiry among the tokens that the keyring did not give back.
    pub(super) unreadable: Option<Timestamp>,
}

pub(super) struct Cache {
    folder: PathBuf,
    passwords: Secret,
    keyring: Keyring,
    is_temporary: bool,
    user: Arc<dyn User>,
}

impl Cache {
    /// `identity` is what tells logins apart besides the settings that are read here.
    pub(super) fn new(home: &Home, settings: &CloudSettings, identity: &str, user: Arc<dyn User>) -> Result<Self> {
        let values = |keys: &[&str]| keys.iter().map(|key| settings.get(key)).collect::<Vec<_>>();
        let folder =
            home.state.join("tokens").join(fingerprint(&(identity, values(keys::IDENTIFYING), values(TOKENS))));
        refuse_newer(&folder)?;
        let passwords = values(PASSWORDS).into_iter().flatten().collect::<Vec<_>>().join("\0");
        let is_temporary = home.temporary_mark().exists();
        let keyring = if is_temporary { Keyring::unused() } else { Keyring::default() };
        Ok(Self { folder, passwords: Secret::new(passwords), keyring, is_temporary, user })
    }

    pub(super) async fn load(&self, scope: &Scope) -> Option<Token> {
        self.open(&self.path(scope, IN_USE), true).await
    }

    /// This identity's tokens for every scope, the longest-lived first.
    pub(super) async fn load_all(&self) -> Vec<Token> {
        let mut tokens = Vec::new();
        for path in files_of(&self.folder, &[IN_USE]) {
            tokens.extend(self.open(&path, true).await);
        }
        tokens.sort_by_key(|token| std::cmp::Reverse(token.good_until));
        tokens
    }

    pub(super) async fn save(&self, scope: &Scope, token: &Token) -> Result<()> {
        let path = self.path(scope, IN_USE);
        if let Some(replaced) = self.open(&path, false).await.filter(|kept| kept.id != token.id) {
            self.set_aside(replaced).await?;
        }
        let not_in_keyring = self.store(&path, token, self.check(&token.id)).await?;
        self.sweep().await;
        if let (Some(reason), Some(all)) = (not_in_keyring, self.folder.parent())
            && !self.is_temporary
            && files::private_options().write(true).create_new(true).open(all.join("file-notice-shown")).is_ok()
        {
            self.user.tell(&format!("Tokens are kept in files only you can read, under {}: {reason}.", all.display()));
        }
        Ok(())
    }

    /// Stops using this token, and leaves a newer one that another command has put in its place.
    pub(super) async fn discard(&self, token: &Token) {
        for path in files_of(&self.folder, &[IN_USE]) {
            if let Some(kept) = self.open(&path, false).await.filter(|kept| kept.id == token.id)
                && self.set_aside(kept).await.is_ok()
            {
                // A token that stays is only refused once more.
                let _ = self.remove(&path).await;
            }
        }
    }

    /// Forgets everything of this identity, and returns what had not expired.
    pub(super) async fn clear(&self) -> Result<Cleared> {
        let mut cleared = Cleared::default();
        for path in files_of(&self.folder, &[IN_USE, SET_ASIDE]) {
            if let Some(record) = read::<Record>(&path).filter(|record| record.good_until > Timestamp::now()) {
                match self.open(&path, false).await {
                    Some(token) => cleared.tokens.push(token),
                    None if record.borrowed => {}
                    None => cleared.unreadable = cleared.unreadable.max(Some(record.details.expires_at)),
                }
            }
            self.remove(&path).await?;
        }
        cleared.tokens.sort_by_key(|token| std::cmp::Reverse(token.good_until));
        files::remove(&self.folder).map(|()| cleared)
    }

    pub(super) fn switched(&self, configured: &Scope) -> Option<Scope> {
        read::<Switch>(&self.path(configured, SWITCH)).filter(|kept| kept.format == FORMAT).map(|kept| kept.scope)
    }

    pub(super) fn switch(&self, configured: &Scope, scope: &Scope) -> Result<()> {
        let path = self.path(configured, SWITCH);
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

    /// Returns why the token is in the file and not in the keyring, if it is.
    async fn store(&self, path: &Path, token: &Token, check: Option<String>) -> Result<Option<&'static str>> {
        let not_in_keyring = self.keyring.set(entry_name(path), token.id.clone()).await.err();
        let record = Record {
            format: FORMAT,
            token: not_in_keyring.map(|_| token.id.clone()),
            check,
            borrowed: token.borrowed,
            good_until: token.good_until,
            details: token.details.clone(),
        };
        write(path, &record).map(|()| not_in_keyring)
    }

    async fn set_aside(&self, mut token: Token) -> Result<()> {
        if token.borrowed || token.time_left().is_zero() {
            return Ok(());
        }
        token.details.catalog.clear();
        self.store(&self.path(&token.id.expose(), SET_ASIDE), &token, None).await.map(drop)
    }

    /// Removes every identity's long-expired tokens, as each new `OS_TOKEN` would else leave one behind for ever.
    async fn sweep(&self) {
        let is_dead = |path: &PathBuf| {
            let grace = if has_extension(path, SET_ASIDE) { SignedDuration::ZERO } else { SWEEP_AFTER };
            read::<Record>(path).is_some_and(|record| Timestamp::now().duration_since(record.good_until) > grace)
        };
        for folder in self.folder.parent().map(children).into_iter().flatten().collect::<Vec<_>>() {
            for path in files_of(&folder, &[IN_USE, SET_ASIDE]).into_iter().filter(is_dead) {
                if self.remove(&path).await.is_ok() && children(&folder).all(|left| left.ends_with(LOCK)) {
                    // An empty folder that stays does no harm.
                    let _ = files::remove(&folder);
                }
            }
        }
    }

    async fn open(&self, path: &Path, check_password: bool) -> Option<Token> {
        let record = read::<Record>(path).filter(|record| record.format == FORMAT)?;
        let id = match record.token {
            Some(id) => id,
            None => self.keyring.get(entry_name(path)).await.inspect_err(|reason| self.user.debug(reason)).ok()??,
        };
        if check_password && self.check(&id).is_some_and(|check| Some(check) != record.check) {
            return None;
        }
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

    /// Three bytes of a hash, to notice another password. The token is the salt, so that a guess at the password cannot
    /// be tried against the file while the token is in the keyring.
    fn check(&self, token: &Secret) -> Option<String> {
        let passwords = Some(self.passwords.expose()).filter(|passwords| !passwords.is_empty())?;
        let (salt, mut check) = (token.expose().as_bytes(), [0; 3]);
        pbkdf2::derive(pbkdf2::PBKDF2_HMAC_SHA256, CHECK_ROUNDS, salt, passwords.as_bytes(), &mut check);
        Some(hex::encode(check))
    }

    fn path(&self, subject: &impl Serialize, extension: &str) -> PathBuf {
        self.folder.join(fingerprint(subject)).with_extension(extension)
    }
}

/// Passing over a newer cairn's file would lose a token that `logout` must revoke, or the project that was switched to.
fn refuse_newer(folder: &Path) -> Result<()> {
    #[derive(Deserialize)]
    struct Any {
        format: u32,
    }
    for path in files_of(folder, &[IN_USE, SET_ASIDE, SWITCH]) {
        if let Some(Any { format }) = read(&path).filter(|any: &Any| any.format > FORMAT) {
            return Err(Error::config(format!("{} has format {format}, which needs a newer cairn", path.display()))
                .hint("log out with that cairn, or remove the file"));
        }
    }
    Ok(())
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn files_of(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    children(folder).filter(|path| extensions.iter().any(|extension| has_extension(path, extension))).collect()
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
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
