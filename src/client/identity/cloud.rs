//! One cloud as one identity: the life of its token.

use std::sync::Arc;

use tokio::sync::Mutex;
use url::Url;

use super::auth::{Authenticator, Given};
use super::cache::Cache;
use super::connection::transport_settings;
use super::{Scope, Service, Token};
use crate::client::Session;
use crate::client::config::clouds::{self, CloudSettings, Origin};
use crate::client::guard::Guard;
use crate::client::http::{Transport, is_loopback};
use crate::error::{Error, Reason, Result};

pub(crate) struct Cloud {
    pub(super) auth: Authenticator,
    pub(crate) guard: Guard,
    /// `None` keeps tokens in memory only.
    cache: Option<Cache>,
    configured: Scope,
    /// Where Glance is now, if this cloud is the local plane.
    pub(super) plane_glance: Option<String>,
    /// Held across a login, so that concurrent requests share it.
    state: Mutex<State>,
    scope: parking_lot::Mutex<Scope>,
}

#[derive(Default)]
struct State {
    token: Option<Arc<Token>>,
    /// Accounts lock after a few wrong passwords, so a refusal is remembered and never put to the test again.
    refusal: Option<Error>,
}

#[derive(Default)]
pub(crate) struct Logout {
    pub(crate) revoked: usize,
    /// Tokens from the configuration, which stay valid.
    pub(crate) borrowed: usize,
}

impl Cloud {
    /// Reads the certificates that the settings name, and contacts nobody.
    pub(crate) fn new(settings: CloudSettings, session: &Session) -> Result<Self> {
        let root = Service::IDENTITY.root(settings.url("auth_url")?.ok_or_else(|| settings.missing("auth_url"))?);
        let transport = Transport::new(transport_settings(&settings, session, &root)?, session.user.clone())?;
        let plane = is_loopback(&root).then(|| session.home.plane_endpoints()).flatten();
        let plane_glance =
            plane.filter(|plane| plane.identity == root.origin().ascii_serialization()).map(|plane| plane.image);
        let guard = Guard::new(session, &root);
        let auth = Authenticator::new(settings, root, transport, session.user.clone())?;
        let configured = if auth.fixes_scope() { Scope::Unstated } else { Scope::configured(&auth.settings)? };
        let cache = (!session.selection.tokens_in_memory)
            .then(|| Cache::new(&session.home, &auth.settings, &auth.identity(), session.user.clone()))
            .transpose()?;
        let switched =
            cache.as_ref().filter(|_| !is_pinned(&auth.settings)).and_then(|cache| cache.switched(&configured));
        let scope = switched.unwrap_or_else(|| configured.clone()).into();
        Ok(Self { auth, guard, cache, configured, plane_glance, state: Mutex::default(), scope })
    }

    pub(crate) fn settings(&self) -> &CloudSettings {
        &self.auth.settings
    }

    pub(crate) fn transport(&self) -> &Transport {
        &self.auth.transport
    }

    /// Keystone's v3 root.
    pub(crate) fn auth_url(&self) -> &Url {
        &self.auth.root
    }

    /// The scope that `login --project` has put in the place of the configured one.
    pub(crate) fn switched_scope(&self) -> Option<Scope> {
        Some(self.scope()).filter(|scope| *scope != self.configured)
    }

    /// The kept token, or a new one when that nears its expiry. The server may still refuse it.
    pub(crate) async fn token(&self) -> Result<Arc<Token>> {
        self.current(&mut *self.state.lock().await).await
    }

    /// Whether a request can be sent without logging in.
    pub(crate) async fn has_token(&self) -> bool {
        self.settings().get("token").is_some() || self.kept(&self.scope()).await.is_some()
    }

    /// Drops a token that a server has refused, and returns another.
    pub(crate) async fn renew(&self, refused: &Token) -> Result<Arc<Token>> {
        let mut state = self.state.lock().await;
        if state.token.as_ref().is_none_or(|token| token.id == refused.id) {
            // A service may refuse a good token. One that took a prompt to get is given up only on Keystone's word.
            if self.is_precious(refused) && self.auth.validate(&refused.id).await.is_ok() {
                return Ok(Arc::new(refused.clone()));
            }
            self.discard(&mut state, refused).await;
        }
        self.current(&mut state).await
    }

    /// A token that Keystone accepts at this moment, with its present roles and catalog.
    pub(crate) async fn checked_token(&self) -> Result<Arc<Token>> {
        let mut state = self.state.lock().await;
        let token = self.current(&mut state).await?;
        match self.auth.validate(&token.id).await {
            Ok(checked) => {
                let checked = Token { borrowed: token.borrowed, ..checked };
                if checked.details.catalog != token.details.catalog {
                    self.keep(&self.scope(), &checked).await;
                }
                Ok(state.token.insert(Arc::new(checked)).clone())
            }
            Err(error) if error.reason == Reason::Unauthorized => {
                self.discard(&mut state, &token).await;
                self.current(&mut state).await
            }
            // Policy may forbid the question.
            Err(error) if error.reason == Reason::Forbidden => Ok(token),
            Err(error) => Err(error),
        }
    }

    /// A token to hand on. Where the credentials allow it is a new one, which `logout` does not end.
    pub(crate) async fn issue(&self) -> Result<Arc<Token>> {
        let scope = self.scope();
        if !self.auth.is_unattended() || self.all_kept().await.iter().any(Token::took_a_passcode) {
            return self.checked_token().await;
        }
        let token = self.auth.log_in(&scope, None).await?;
        if token.took_a_passcode() {
            self.keep(&scope, &token).await;
        }
        Ok(Arc::new(token))
    }

    /// Logs in and keeps the token. With `project`, later commands work there instead of in the configured scope.
    pub(crate) async fn login(&self, given: Option<Given>, project: Option<&str>) -> Result<Arc<Token>> {
        if project.is_some() && self.auth.fixes_scope() {
            return Err(Error::invalid("an application credential works only in the project it was made in")
                .hint("log in with a password, or use a credential of that project"));
        }
        // The project is looked up first, and the configured one need not be usable for that.
        let mut scope = if project.is_some() { Scope::Unstated } else { self.configured.clone() };
        // A person who logs in again to the same place wants more time, which a traded token would not have.
        let stays = project.is_none() && !is_pinned(self.settings()) && self.switched_scope().is_none();
        let mut token =
            if given.is_some() || (stays && self.auth.user.can_answer() && self.kept(&scope).await.is_some()) {
                self.auth.log_in(&scope, given.as_ref()).await?
            } else {
                self.obtain(&scope, project.is_some()).await?
            };
        if let Some(name) = project {
            scope = Scope::ProjectId(self.own_project(&token, name).await?);
            if !scope.is_met_by(&token.details) {
                token = self.auth.rescope(&token.id, &scope).await?;
            }
        }
        if let Some(cache) = &self.cache {
            let _lock = cache.lock().await;
            cache.save(&scope, &token).await?;
            cache.switch(&self.configured, &scope)?;
        }
        *self.scope.lock() = scope;
        let token = Arc::new(token);
        *self.state.lock().await = State { token: Some(token.clone()), refusal: None };
        Ok(token)
    }

    /// Revokes and forgets this identity's tokens in every scope. They are forgotten even if Keystone is away.
    pub(crate) async fn logout(&self) -> Result<Logout> {
        let Some(cache) = &self.cache else { return Ok(Logout::default()) };
        let cleared = cache.clear().await?;
        let (borrowed, ours): (Vec<_>, Vec<_>) = cleared.tokens.iter().partition(|token| token.borrowed);
        let mut failure = None;
        for token in &ours {
            if let Err(error) = self.auth.revoke(&token.id).await {
                let is_away = matches!(error.reason, Reason::Unreachable | Reason::Timeout);
                failure.get_or_insert((error, token.details.expires_at));
                if is_away {
                    break;
                }
            }
        }
        let unreadable = |expiry| (Error::new(Reason::Failed, "the keyring did not give it back"), expiry);
        match failure.or(cleared.unreadable.map(unreadable)) {
            Some((error, expiry)) => Err(error
                .context("the token is forgotten, but not revoked")
                .hint(format!("it stays valid until {expiry:.0}"))),
            None => Ok(Logout { revoked: ours.len(), borrowed: borrowed.len() }),
        }
    }

    /// Drops the kept tokens of a cloud that is gone.
    pub(crate) async fn forget(&self) -> Result<()> {
        match &self.cache {
            Some(cache) => cache.clear().await.map(drop),
            None => Ok(()),
        }
    }

    fn scope(&self) -> Scope {
        self.scope.lock().clone()
    }

    async fn discard(&self, state: &mut State, token: &Token) {
        state.token = None;
        if let Some(cache) = &self.cache {
            cache.discard(token).await;
        }
    }

    async fn current(&self, state: &mut State) -> Result<Arc<Token>> {
        if let Some(token) = state.token.as_ref().filter(|token| self.will_do(token)) {
            return Ok(token.clone());
        }
        let scope = self.scope();
        let token = match self.kept(&scope).await {
            Some(token) => token,
            None => {
                state.refusal.clone().map_or(Ok(()), Err)?;
                let renewed = self.log_in_once(&scope).await.map_err(|error| match error.code {
                    Some(401) if scope != self.configured => error.hint(
                        "check your credentials, or run `cairn login` to leave the project that `login --project` chose",
                    ),
                    _ => error,
                });
                state.refusal = renewed.as_ref().err().filter(|error| error.reason == Reason::Unauthorized).cloned();
                renewed?
            }
        };
        Ok(state.token.insert(Arc::new(token)).clone())
    }

    /// Whether only a person can replace this token.
    fn is_precious(&self, token: &Token) -> bool {
        !self.auth.is_unattended() || token.took_a_passcode()
    }

    /// A token that is not easily replaced is used to its last second.
    fn will_do(&self, token: &Token) -> bool {
        token.is_fresh() || (!token.time_left().is_zero() && (token.borrowed || self.is_precious(token)))
    }

    async fn kept(&self, scope: &Scope) -> Option<Token> {
        self.cache.as_ref()?.load(scope).await.filter(|token| self.will_do(token))
    }

    async fn all_kept(&self) -> Vec<Token> {
        let Some(cache) = &self.cache else { return Vec::new() };
        cache.load_all().await
    }

    async fn log_in_once(&self, scope: &Scope) -> Result<Token> {
        let Some(cache) = &self.cache else { return self.auth.log_in(scope, None).await };
        let _lock = cache.lock().await;
        if let Some(token) = self.kept(scope).await {
            return Ok(token);
        }
        let token = self.obtain(scope, false).await?;
        self.keep(scope, &token).await;
        Ok(token)
    }

    async fn keep(&self, scope: &Scope, token: &Token) {
        if let Some(cache) = &self.cache
            && let Err(error) = cache.save(scope, token).await
        {
            self.auth.user.warn(&format!("the token is not kept: {error}"));
        }
    }

    /// A token from the credentials, or from a kept token where that spares the person a prompt.
    async fn obtain(&self, scope: &Scope, any_scope: bool) -> Result<Token> {
        let takes_as_is = any_scope || *scope != Scope::Unstated || self.auth.fixes_scope();
        let kept = self.all_kept().await;
        for token in kept.iter().filter(|token| token.is_fresh() && (any_scope || self.is_precious(token))) {
            match self.auth.validate(&token.id).await {
                Ok(valid) if takes_as_is && scope.is_met_by(&valid.details) => {
                    return Ok(Token { borrowed: token.borrowed, ..valid });
                }
                Ok(_) => match self.auth.rescope(&token.id, scope).await {
                    // Some clouds do not trade a scoped token for another.
                    Err(error) if error.reason == Reason::Forbidden => break,
                    outcome => return outcome,
                },
                Err(error) if matches!(error.reason, Reason::Unauthorized | Reason::Forbidden) => {}
                Err(error) => return Err(error),
            }
        }
        self.auth.log_in(scope, None).await
    }
}

/// Whether a flag chooses the scope, which then wins over `login --project`.
fn is_pinned(settings: &CloudSettings) -> bool {
    clouds::keys::SCOPES.iter().any(|key| matches!(settings.origin(key), Some(Origin::Flag(_))))
}
