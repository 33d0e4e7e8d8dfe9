//! Keystone v3.
//!
//! `records` is what is stored and `api` is the wire. Between them lie the rules that both need: who holds which role,
//! what a token stands for, and what ends it.

mod access_rules;
mod api;
mod assignments;
mod bootstrap;
mod cache;
mod fault;
mod keys;
mod passwords;
mod policy;
mod records;
mod removal;
mod revocation;
mod stand_in;
mod token;
mod unique_names;

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Router;
use jiff::SignedDuration;
use tokio::sync::watch;

pub(super) use api::resources;
pub(crate) use keys::KeyListing;
pub(crate) use stand_in::{StandIn, Wanted};

use super::Ground;
use super::store::{Reader, Record, Store};
use crate::error::{Error, Reason, Result};
use crate::model::secret::Secret;
use cache::Cache;
use keys::KeyFolder;
use passwords::Hasher;
use revocation::Sweeper;
use token::Token;

pub(super) struct Identity {
    ground: Ground,
    keys: KeyFolder,
    hasher: Hasher,
    cache: Cache,
    sweeper: Sweeper,
    stand_ins: stand_in::Signer,
    keys_changed: watch::Sender<()>,
}

/// What a valid token says, as the other two services need it.
pub(super) struct Caller {
    pub(super) user_id: String,
    pub(super) user_name: String,
    pub(super) user_domain: Named,
    /// The user's name and their groups', each unlike any other in the cloud.
    pub(super) unique_name: String,
    pub(super) group_names: Vec<String>,
    pub(super) project: Option<Named>,
    /// Role names in the token's scope, implied ones included.
    pub(super) roles: Vec<String>,
}

#[derive(serde::Serialize)]
pub(super) struct Named {
    pub(super) id: String,
    pub(super) name: String,
}

/// The request that a token came with, which an application credential's access rules may forbid.
pub(super) struct Access<'a> {
    /// The catalog type: `identity`, `image` or `kubernetes`.
    pub(super) service: &'a str,
    pub(super) method: &'a http::Method,
    pub(super) path: &'a str,
}

/// In the state folder.
pub(super) const KEY_FOLDER: &str = "fernet-keys";

/// Where the store keeps projects.
pub(super) const PROJECTS: &str = records::Project::PREFIX;

/// Every project that is not a domain, those of the default domain first.
pub(super) fn projects(store: &Store) -> Vec<Named> {
    let mut all = store.records::<records::Project>();
    all.retain(|project| !project.is_domain);
    all.sort_by_key(|project| project.domain_id.as_deref() != Some(records::DEFAULT_DOMAIN_ID));
    all.into_iter().map(token::named).collect()
}

impl Caller {
    pub(super) fn is_admin(&self) -> bool {
        self.has_role("admin")
    }

    /// OpenStack's policies ignore the case of a role's name.
    pub(super) fn has_role(&self, name: &str) -> bool {
        self.roles.iter().any(|role| role.eq_ignore_ascii_case(name))
    }
}

impl Identity {
    pub(super) async fn open(ground: Ground, admin_password: &Secret) -> Result<Arc<Self>> {
        let hasher = Hasher::new(ground.keep);
        // The key files and the log are synced side by side.
        let (bootstrapped, keys) = tokio::join!(bootstrap::run(&ground, &hasher, admin_password), async {
            KeyFolder::open(ground.state_dir.join(KEY_FOLDER), ground.keep)
        });
        bootstrapped?;
        Ok(Arc::new(Self {
            ground,
            keys: keys?,
            hasher,
            cache: Cache::default(),
            sweeper: Sweeper::default(),
            stand_ins: stand_in::Signer::new(admin_password),
            keys_changed: watch::Sender::new(()),
        }))
    }

    pub(super) fn router(self: &Arc<Self>) -> Router {
        let identity = self.clone();
        Router::new().fallback(move |request| api::serve(identity, request))
    }

    /// Who holds `token`, unless it is malformed, expired, revoked or not allowed this request.
    pub(super) fn authenticate(&self, token: &str, access: &Access<'_>) -> Option<Arc<Caller>> {
        let token = self.bearer(token)?;
        access_rules::permit(&token.access_rules, access).then(|| token.caller.clone())
    }

    /// The token that `POST /v3/auth/tokens` gives for this `auth`.
    pub(super) async fn log_in(self: &Arc<Self>, auth: &serde_json::Value) -> Option<String> {
        let body = serde_json::json!({"auth": auth}).to_string();
        let request = http::Request::post("/v3/auth/tokens?nocatalog").body(body.into()).ok()?;
        let response = api::serve(self.clone(), request).await;
        Some(response.headers().get("x-subject-token")?.to_str().ok()?.to_owned())
    }

    pub(super) fn is_application_credential(&self, id: &str) -> bool {
        self.ground.store.record::<records::ApplicationCredential>(id).is_some()
    }

    /// Returns once `token` is no longer good, or what it stands for no longer passes `holds`.
    pub(super) async fn lapse(&self, token: &str, holds: impl Fn(&Caller) -> bool) {
        let (Ground { store, clock, .. }, mut keys) = (&self.ground, self.keys_changed.subscribe());
        loop {
            let mut changes = store.watch(records::ROOT, store.revision());
            let good = self.bearer(token).filter(|token| holds(&token.caller));
            let Some(good) = good else { return };
            tokio::select! {
                _ = changes.next() => {}
                _ = keys.changed() => {}
                () = clock.sleep_until(good.payload.expires_at) => {}
            }
        }
    }

    pub(super) fn key_files(&self) -> Result<BTreeMap<u64, Secret>> {
        self.keys.files()
    }

    pub(super) async fn reload_keys(self: Arc<Self>) -> Result<KeyListing> {
        self.change_keys(KeyFolder::reload).await
    }

    pub(super) async fn rotate_keys(self: Arc<Self>) -> Result<KeyListing> {
        self.change_keys(KeyFolder::rotate).await
    }

    async fn change_keys(self: Arc<Self>, change: fn(&KeyFolder) -> Result<KeyListing>) -> Result<KeyListing> {
        let changed = tokio::task::spawn_blocking(move || {
            change(&self.keys).inspect(|_| {
                self.cache.clear();
                self.keys_changed.send_replace(());
            })
        });
        changed.await.map_err(|cause| Error::new(Reason::Failed, format!("cannot change the keys: {cause}")))?
    }

    /// The other services also take the tokens of `--as`, which Keystone's own API does not know.
    fn bearer(&self, text: &str) -> Option<Arc<Token>> {
        self.validate(text, SignedDuration::ZERO).or_else(|| self.stand_ins.open(&self.ground.store, text))
    }

    /// What `text` stands for now, if it is good and expired no longer than `grace` ago.
    fn validate(&self, text: &str, grace: SignedDuration) -> Option<Arc<Token>> {
        let store = &self.ground.store;
        let token = self.cache.get_or(store, text, || {
            let opened = self.keys.current().open(text).ok()?;
            let token = Token::resolve(store, opened.payload, opened.issued_at).ok()?;
            (!revocation::applies(store, &token)).then_some(token)
        })?;
        (self.ground.clock.now().duration_since(token.payload.expires_at) < grace).then_some(token)
    }
}
