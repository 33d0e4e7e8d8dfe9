//! OpenID Connect: an access token from the company's provider, traded at Keystone for an unscoped token.

use std::time::Duration;

use aws_lc_rs::digest;
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use reqwest::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderValue};
use reqwest::{Method, Request, StatusCode};
use serde_json::Value;
use url::Url;

use super::Authenticator;
use crate::client::identity::Call;
use crate::client::identity::failure::{checked, of_answer};
use crate::client::identity::token::{Token, header_value};
use crate::error::{Error, Reason, Result};
use crate::model::secret::Secret;

/// RFC 8628 sets both the default interval and the step of `slow_down` to this.
const POLL_STEP: Duration = Duration::from_secs(5);
const LONGEST_DEVICE_WAIT: u64 = 30 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grant {
    AccessToken,
    ClientCredentials,
    Password,
    Device,
}

type Form<'a> = Vec<(&'a str, &'a str)>;

/// The provider as one login sees it.
struct Provider<'a> {
    auth: &'a Authenticator,
    client_id: &'a str,
    client_secret: Option<Secret>,
    discovery: Value,
}

impl Authenticator {
    pub(super) async fn oidc(&self, grant: Grant, password: Option<&Secret>) -> Result<Token> {
        let (provider, protocol) = (self.settings.require("identity_provider")?, self.settings.require("protocol")?);
        let bearer = header_value(&format!("Bearer {}", self.access_token(grant, password).await?.expose()))?;
        let path = ["OS-FEDERATION", "identity_providers", provider, "protocols", protocol, "auth"];
        let response = self.send(&Call::identity(Method::POST, &path).header(AUTHORIZATION, bearer)).await?;
        self.token_from(response, None).await.map_err(|error| {
            error
                .context(format_args!("{} refused the access token of {provider:?}", self.shown_root()))
                .hint("check identity_provider and protocol, and that the token has not expired")
        })
    }

    async fn access_token(&self, grant: Grant, password: Option<&Secret>) -> Result<Secret> {
        let scope = ("scope", self.settings.get("openid_scope").unwrap_or("openid profile"));
        let configured_secret = self.settings.secret("client_secret");
        let answer = match grant {
            Grant::AccessToken => return self.secret("access_token", None),
            Grant::ClientCredentials => {
                let provider = Provider::discover(self, Some(self.secret("client_secret", password)?)).await?;
                provider.grant(vec![("grant_type", "client_credentials"), scope]).await?
            }
            Grant::Password => {
                let provider = Provider::discover(self, configured_secret).await?;
                let username = ("username", self.settings.require("username")?);
                let password = self.secret("password", password)?;
                let otp_key = self.settings.get("idp_otp_key");
                let otp = otp_key.map(|_| self.secret("passcode", None)).transpose()?;
                let mut form = vec![("grant_type", "password"), scope, username, ("password", password.expose())];
                form.extend(otp_key.zip(otp.as_ref().map(Secret::expose)));
                provider.grant(form).await?
            }
            Grant::Device => Provider::discover(self, configured_secret).await?.device(scope).await?,
        };
        field(&answer, self.settings.get("access_token_type").unwrap_or("access_token")).map(Secret::new)
    }
}

impl<'a> Provider<'a> {
    async fn discover(auth: &'a Authenticator, client_secret: Option<Secret>) -> Result<Self> {
        let client_id = auth.settings.require("client_id")?;
        let mut discovery = Value::Null;
        if let Some(url) = auth.settings.url("discovery_endpoint")? {
            let response = auth.transport.send(Request::new(Method::GET, url)).await?;
            let response = checked(&auth.transport, response).await;
            let response =
                response.map_err(|error| error.context("cannot read discovery_endpoint").hint("check it"))?;
            discovery = auth.transport.json(response).await?;
        }
        Ok(Self { auth, client_id, client_secret, discovery })
    }

    fn endpoint(&self, setting: &str, announced: &str) -> Result<Url> {
        let announced = || self.discovery[announced].as_str()?.parse().ok();
        self.auth.settings.url(setting)?.or_else(announced).ok_or_else(|| {
            self.auth.settings.missing(setting).hint("set it, or a discovery_endpoint that announces one")
        })
    }

    async fn grant(&self, form: Form<'_>) -> Result<Value> {
        accepted(self.post(self.endpoint("access_token_endpoint", "token_endpoint")?, form).await?)
    }

    async fn device(&self, scope: (&str, &str)) -> Result<Value> {
        let token_endpoint = self.endpoint("access_token_endpoint", "token_endpoint")?;
        let verifier = Secret::random(42);
        let hashed = URL_SAFE_NO_PAD.encode(digest::digest(&digest::SHA256, verifier.expose().as_bytes()));
        let (mut start, mut poll) = (vec![scope, ("client_id", self.client_id)], Vec::new());
        if let Some(method) = self.auth.settings.get("code_challenge_method") {
            let challenge = match method {
                "S256" => &hashed,
                "plain" => verifier.expose(),
                _ => return Err(self.auth.settings.malformed("code_challenge_method", "S256 or plain")),
            };
            start.extend([("code_challenge_method", method), ("code_challenge", challenge)]);
            poll.push(("code_verifier", verifier.expose()));
        }
        let endpoint = self.endpoint("device_authorization_endpoint", "device_authorization_endpoint")?;
        let started = accepted(self.post(endpoint, start).await?)?;
        poll.push(("grant_type", "urn:ietf:params:oauth:grant-type:device_code"));
        poll.push(("device_code", field(&started, "device_code")?));

        let page = field(&started, "verification_uri_complete").or_else(|_| field(&started, "verification_uri"))?;
        self.auth.user.tell(&format!("To log in, confirm the code {} at {page}", field(&started, "user_code")?));
        let seconds = |name| {
            let given: &Value = &started[name];
            given.as_u64().or_else(|| given.as_str()?.parse().ok()).map(|seconds| seconds.min(LONGEST_DEVICE_WAIT))
        };
        let mut interval = seconds("interval").map_or(POLL_STEP, |seconds| Duration::from_secs(seconds.max(1)));
        let polling = async {
            loop {
                let answer = self.post(token_endpoint.clone(), poll.clone()).await?;
                match serde_json::from_slice::<Value>(&answer.1).unwrap_or_default()["error"].as_str() {
                    Some("authorization_pending") => {}
                    Some("slow_down") => interval += POLL_STEP,
                    _ => return accepted(answer),
                }
                tokio::time::sleep(interval).await;
            }
        };
        let life = Duration::from_secs(seconds("expires_in").unwrap_or(LONGEST_DEVICE_WAIT));
        let expired = |_| Error::new(Reason::Timeout, "the code was not confirmed in time").hint("run `cairn login`");
        tokio::time::timeout(life, polling).await.map_err(expired)?
    }

    async fn post(&self, url: Url, form: Form<'_>) -> Result<(StatusCode, Vec<u8>)> {
        let mut request = Request::new(Method::POST, url);
        let headers = request.headers_mut();
        headers.insert(ACCEPT, HeaderValue::from_static("application/json"));
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/x-www-form-urlencoded"));
        let mut name_client = form.iter().all(|(name, _)| *name != "client_id");
        if let Some(secret) = &self.client_secret {
            let pair = STANDARD.encode(format!("{}:{}", self.client_id, secret.expose()));
            headers.insert(AUTHORIZATION, header_value(&format!("Basic {pair}"))?);
            name_client = false;
        }
        let fields = form.into_iter().chain(name_client.then_some(("client_id", self.client_id)));
        *request.body_mut() =
            Some(form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish().into());
        let response = self.auth.transport.send(request).await?;
        Ok((response.status(), self.auth.transport.bytes(response).await?))
    }
}

fn accepted((status, body): (StatusCode, Vec<u8>)) -> Result<Value> {
    if status.is_success() {
        // The body holds tokens, so a bad one is not quoted: `field` says what it lacks.
        return Ok(serde_json::from_slice(&body).unwrap_or_default());
    }
    let error = of_answer(status, &body).context("the identity provider refused the login");
    Err(match status.as_u16() {
        400 | 401 | 403 => {
            Error { reason: Reason::Unauthorized, ..error }.hint("check the client and your credentials")
        }
        _ => error,
    })
}

fn field<'a>(answer: &'a Value, name: &str) -> Result<&'a str> {
    answer[name].as_str().ok_or_else(|| {
        Error::new(Reason::Server, format!("the identity provider's answer has no {name}"))
            .hint("check its endpoints and access_token_type")
    })
}
