//! The ways to get a token from Keystone, one for each `auth_type`.

mod factors;
mod oidc;
mod tokens;
mod websso;

use std::sync::Arc;

use url::Url;

use self::factors::Factor;
use self::oidc::Grant;
pub(super) use self::tokens::{AUTH_TOKEN, SUBJECT_TOKEN};
use super::scope::{Domain, Scope};
use super::token::Token;
use crate::client::config::clouds::{CloudSettings, keys};
use crate::client::http::Transport;
use crate::client::user::User;
use crate::error::{Error, Reason, Result};
use crate::model::secret::Secret;

/// A secret handed to `login`, which takes the place of the configured one.
#[derive(Clone)]
pub(crate) enum Given {
    /// Also stands for an application credential's secret.
    Password(Secret),
    Token(Secret),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Method {
    Factors(Vec<Factor>),
    Token,
    Oidc(Grant),
    WebSso,
    Unsupported(String),
}

impl Method {
    fn configured(settings: &CloudSettings) -> Result<Self> {
        let has = |key| settings.get(key).is_some();
        let implied = match () {
            () if has("password") => "password",
            () if has("application_credential_id") || has("application_credential_name") => "applicationcredential",
            () if has("token") => "token",
            () => "password",
        };
        let name = settings.get("auth_type").unwrap_or(implied);
        Ok(match name.strip_prefix("v3").unwrap_or(name) {
            "token" => Self::Token,
            "multifactor" => {
                let factors = settings.require("auth_methods")?.split(',').map(Factor::named).collect::<Option<_>>();
                let expected = "a list of v3password, v3totp, v3token and v3applicationcredential";
                Self::Factors(factors.ok_or_else(|| settings.malformed("auth_methods", expected))?)
            }
            "oidcaccesstoken" => Self::Oidc(Grant::AccessToken),
            "oidcclientcredentials" => Self::Oidc(Grant::ClientCredentials),
            "oidcpassword" => Self::Oidc(Grant::Password),
            "oidcdeviceauthz" => Self::Oidc(Grant::Device),
            "websso" => Self::WebSso,
            _ => Factor::named(name).map_or_else(|| Self::Unsupported(name.to_owned()), |one| Self::Factors(vec![one])),
        })
    }
}

/// Talks to the `auth_url`. It keeps no token.
pub(super) struct Authenticator {
    pub(super) settings: CloudSettings,
    pub(super) root: Url,
    pub(super) transport: Transport,
    pub(super) user: Arc<dyn User>,
    method: Method,
}

impl Authenticator {
    pub(super) fn new(settings: CloudSettings, root: Url, transport: Transport, user: Arc<dyn User>) -> Result<Self> {
        Ok(Self { method: Method::configured(&settings)?, settings, root, transport, user })
    }

    /// What tells this login from another with the same user name.
    pub(super) fn identity(&self) -> String {
        format!("{} {:?} {:?}", self.root, self.method, Domain::of(&self.settings, "user_"))
    }

    /// An application credential brings its own scope, and Keystone refuses any other.
    pub(super) fn fixes_scope(&self) -> bool {
        matches!(&self.method, Method::Factors(factors) if factors.contains(&Factor::ApplicationCredential))
    }

    /// Whether the settings alone can log in, again and again: no prompt, browser or one-time code.
    pub(super) fn is_unattended(&self) -> bool {
        let has = |key| self.settings.get(key).is_some();
        match &self.method {
            Method::Factors(factors) => {
                factors.iter().all(|factor| *factor != Factor::Totp && has(factor.secret_key()))
            }
            Method::Token => has("token"),
            Method::Oidc(Grant::AccessToken) => has("access_token"),
            Method::Oidc(Grant::ClientCredentials) => has("client_secret"),
            Method::Oidc(Grant::Password) => has("password") && !has("idp_otp_key"),
            Method::Oidc(Grant::Device) | Method::WebSso | Method::Unsupported(_) => false,
        }
    }

    pub(super) async fn log_in(&self, scope: &Scope, given: Option<&Given>) -> Result<Token> {
        let password = match given {
            Some(Given::Token(token)) => return self.adopt(token, scope, false).await,
            Some(Given::Password(password)) => Some(password),
            None => None,
        };
        let unscoped = match &self.method {
            Method::Factors(factors) => return self.prove(factors, scope, password).await,
            Method::Oidc(grant @ (Grant::Password | Grant::ClientCredentials)) => self.oidc(*grant, password).await?,
            Method::Unsupported(name) => {
                return Err(Error::config(format!("cairn cannot log in with the auth_type {name:?}"))
                    .hint("get a token with another tool and pipe it to `cairn login --token-stdin`"));
            }
            _ if password.is_some() => {
                return Err(Error::usage(format!("the auth_type of {} takes no password", self.settings))
                    .hint("leave out --password-stdin"));
            }
            Method::Token => return self.adopt(&self.secret("token", None)?, scope, true).await,
            Method::Oidc(grant) => self.oidc(*grant, None).await?,
            Method::WebSso => self.validate(&self.web_sso().await?).await?,
        };
        if scope.is_met_by(&unscoped.details) { Ok(unscoped) } else { self.rescope(&unscoped.id, scope).await }
    }

    /// Uses a token from elsewhere as it is where its scope fits, as not every token may be traded for another.
    async fn adopt(&self, id: &Secret, scope: &Scope, borrowed: bool) -> Result<Token> {
        let token = self.validate(id).await.map_err(|error| match error.reason {
            Reason::Unauthorized => error.hint("get a new one"),
            _ => error,
        })?;
        let owner = &token.details.user;
        let is_another = match (self.settings.get("user_id"), self.settings.get("username")) {
            (Some(id), _) => id != owner.id,
            (None, name) => name.is_some_and(|name| name.to_lowercase() != owner.name.to_lowercase()),
        };
        // An identity provider's name for a user need not be Keystone's.
        if is_another && matches!(self.method, Method::Factors(_)) {
            let message = format!("the token belongs to {:?}, who is not the user of {}", owner.name, self.settings);
            return Err(Error::invalid(message).hint("name that user with --os-username, or use another cloud"));
        }
        if scope.is_met_by(&token.details) { Ok(Token { borrowed, ..token }) } else { self.rescope(id, scope).await }
    }

    /// A secret from `login`, else from the settings, else from the person.
    fn secret(&self, key: &str, given: Option<&Secret>) -> Result<Secret> {
        if let Some(secret) = given.cloned().or_else(|| self.settings.secret(key)) {
            return Ok(secret);
        }
        let words = key.replace('_', " ");
        if !self.user.can_answer() {
            let command = match key {
                "passcode" | "access_token" => "`cairn login` on a terminal",
                "token" => "`cairn login --token-stdin`",
                _ => "`cairn login --password-stdin`",
            };
            let message = format!("not logged in, and {} has no {words}", self.settings);
            return Err(
                Error::new(Reason::Unauthorized, message).hint(format!("run {command} or set {}", keys::variable(key)))
            );
        }
        let whom = self.settings.get("username").map(|name| format!("{name} at ")).unwrap_or_default();
        let answer = self.user.ask_secret(&format!("Enter the {words} for {whom}{}: ", self.root.authority()))?;
        if answer.expose().is_empty() {
            return Err(Error::new(Reason::Unauthorized, format!("no {words} was given")).hint("run `cairn login`"));
        }
        Ok(answer)
    }
}
