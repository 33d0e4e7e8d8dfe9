//! Keystone's `/auth/tokens`: checking, trading and revoking a token.

use jiff::Timestamp;
use reqwest::header::{DATE, HeaderName, HeaderValue};
use reqwest::{Method, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Authenticator;
use crate::client::identity::failure::checked;
use crate::client::identity::token::{Details, Token, header_value};
use crate::client::identity::{Call, Scope};
use crate::error::{Error, Reason, Result};
use crate::model::secret::Secret;

pub(in crate::client::identity) const AUTH_TOKEN: HeaderName = HeaderName::from_static("x-auth-token");
pub(in crate::client::identity) const SUBJECT_TOKEN: HeaderName = HeaderName::from_static("x-subject-token");
/// Without it Keystone takes a token that has access rules for invalid.
const KNOWS_ACCESS_RULES: HeaderName = HeaderName::from_static("openstack-identity-access-rules");

impl Authenticator {
    /// What Keystone says of a token now. One that it no longer accepts is `Unauthorized`.
    pub(in crate::client::identity) async fn validate(&self, id: &Secret) -> Result<Token> {
        let response = self.about_itself(Method::GET, id).await?;
        self.token_from(response, Some(id)).await
    }

    /// Succeeds also if the token has ended already.
    pub(in crate::client::identity) async fn revoke(&self, id: &Secret) -> Result<()> {
        match self.about_itself(Method::DELETE, id).await {
            // A token whose access rules forbid the request gets the same answer as a dead one.
            Err(error) if error.reason == Reason::Unauthorized => match self.validate(id).await {
                Ok(_) => Err(Error::new(Reason::Forbidden, "its access rules do not allow DELETE /v3/auth/tokens")),
                Err(error) if error.reason == Reason::Unauthorized => Ok(()),
                Err(error) => Err(error),
            },
            outcome => outcome.map(drop),
        }
    }

    pub(in crate::client::identity) async fn rescope(&self, id: &Secret, scope: &Scope) -> Result<Token> {
        let call = login_call(json!({"methods": ["token"], "token": {"id": id}}), scope);
        self.token_from(self.send(&call).await?, None).await.map_err(|error| match error.code {
            Some(401 | 404) => Error::http(401, format!("Keystone gives no token for {scope} (HTTP 401)"))
                .hint("check the name, and that you have a role there"),
            _ => error,
        })
    }

    /// Tries another user's password, once, and keeps nothing.
    pub(in crate::client::identity) async fn accepts_password(&self, user_id: &str, password: &Secret) -> Result<bool> {
        let identity = json!({"methods": ["password"], "password": {"user": {"id": user_id, "password": password}}});
        let response = self.send(&login_call(identity, &Scope::Unstated)).await?;
        // Keystone says these two things only to someone who knows the password.
        let needs_more = response.headers().contains_key(super::factors::RECEIPT);
        match checked(&self.transport, response).await {
            Err(error) if error.code == Some(401) => Ok(needs_more || error.message.contains("password is expired")),
            outcome => outcome.map(|_| true),
        }
    }

    async fn about_itself(&self, method: Method, id: &Secret) -> Result<Response> {
        let value = header_value(id.expose())?;
        let call = Call::identity(method, &["auth", "tokens"]).header(AUTH_TOKEN, value.clone());
        let call = call.header(SUBJECT_TOKEN, value).header(KNOWS_ACCESS_RULES, HeaderValue::from_static("1"));
        let response = self.send(&call).await?;
        checked(&self.transport, response).await.map_err(|error| match error.code {
            // Its own message may quote the token.
            Some(401 | 404) => Error::http(401, format!("{} does not accept the token (HTTP 401)", self.shown_root()))
                .hint("run `cairn login`"),
            _ => error,
        })
    }

    pub(in crate::client::identity) async fn send(&self, call: &Call) -> Result<Response> {
        self.transport.send(call.request(&self.root)?).await
    }

    pub(super) async fn token_from(&self, response: Response, known: Option<&Secret>) -> Result<Token> {
        #[derive(Deserialize)]
        struct Answer {
            token: Details,
        }

        let response = checked(&self.transport, response).await?;
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
        let date = header(DATE).and_then(|date| Timestamp::try_from(httpdate::parse_http_date(date).ok()?).ok());
        let id = known.cloned().or_else(|| header(SUBJECT_TOKEN).map(Secret::new)).ok_or_else(|| {
            Error::new(Reason::Server, format!("{} answered without a token", self.shown_root()))
                .hint("check that auth_url is Keystone's address")
        })?;
        Ok(Token::received(id, self.transport.json::<Answer>(response).await?.token, date))
    }

    pub(super) fn shown_root(&self) -> String {
        format!("{}{}", self.root.origin().ascii_serialization(), self.root.path())
    }
}

pub(super) fn login_call(identity: Value, scope: &Scope) -> Call {
    let mut auth = json!({"identity": identity});
    if let Some(scope) = scope.request() {
        auth["scope"] = scope;
    }
    Call::identity(Method::POST, &["auth", "tokens"]).json(&json!({"auth": auth}))
}
