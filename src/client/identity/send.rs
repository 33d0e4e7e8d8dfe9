//! Requests that carry the token.

use reqwest::{Body, Method, Response, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::json;
use url::Url;

use super::auth::{AUTH_TOKEN, SUBJECT_TOKEN};
use super::failure::checked;
use super::token::header_value;
use super::{Call, Cloud, Service, Token};
use crate::error::{Error, Reason, Result};
use crate::model::secret::Secret;

type MakeBody<'a> = &'a mut (dyn FnMut() -> Result<Body> + Send);

impl Cloud {
    /// Sends the call, with one new login if its token is refused. Any status but 2xx is an error with that `code`.
    pub(crate) async fn send(&self, call: &Call) -> Result<Response> {
        self.exchange(call, None).await
    }

    pub(crate) async fn json<T: DeserializeOwned>(&self, call: &Call) -> Result<T> {
        self.transport().json(self.send(call).await?).await
    }

    /// Like [`Self::send`] with a streamed body and no deadline. After a 401 `body` is called a second time, and
    /// fails if its source cannot be read again.
    pub(crate) async fn upload(&self, call: &Call, mut body: impl FnMut() -> Result<Body> + Send) -> Result<Response> {
        self.exchange(call, Some(&mut body)).await
    }

    pub(crate) async fn revoke(&self, id: &Secret) -> Result<()> {
        let call =
            Call::identity(Method::DELETE, &["auth", "tokens"]).header(SUBJECT_TOKEN, header_value(id.expose())?);
        self.send(&call).await.map(drop).map_err(|error| match error.code {
            // Keystone's own message may quote the token.
            Some(404) => Error::http(404, "Keystone does not know that token (HTTP 404)")
                .hint("it has expired, is already revoked, or is another cloud's"),
            _ => error,
        })
    }

    pub(crate) async fn accepts_password(&self, user_id: &str, password: &Secret) -> Result<bool> {
        self.auth.accepts_password(user_id, password).await
    }

    /// Keystone checks the present password itself, so this call needs no token and is never sent twice.
    pub(crate) async fn change_password(&self, present: &Secret, new: &Secret) -> Result<()> {
        self.guard.permit()?;
        let user = match self.settings().get("user_id") {
            Some(id) => id.to_owned(),
            None => self.token().await?.details.user.id.clone(),
        };
        let body = json!({"user": {"original_password": present, "password": new}});
        let response = self.auth.send(&Call::identity(Method::POST, &["users", &user, "password"]).json(&body)).await?;
        checked(self.transport(), response).await.map(drop).map_err(|error| match error.code {
            Some(401) => Error::http(401, "Keystone refused the present password (HTTP 401)").hint("check it"),
            _ => error,
        })
    }

    async fn exchange(&self, call: &Call, mut body: Option<MakeBody<'_>>) -> Result<Response> {
        if call.writes() {
            self.guard.permit()?;
        }
        let mut token = self.token().await?;
        // A plane leaves a port only because another program has it, and that one must not be sent the token.
        if self
            .plane_glance
            .as_ref()
            .is_some_and(|now| token.endpoints(Service::IMAGE.kind).any(|kept| kept.url != *now))
        {
            token = self.checked_token().await?;
        }
        let root = self.root_of(call.service, &token)?;
        let mut outcome = self.attempt(call, &root, &token, &mut body).await;
        let other = match &outcome {
            Ok(response) if response.status() == StatusCode::UNAUTHORIZED => {
                Some(self.renew(&token).await?).filter(|new| new.id != token.id)
            }
            // The service may have moved since the catalog was kept.
            Err(error) if error.reason == Reason::Unreachable && root.origin() != self.auth_url().origin() => {
                let moved = |new: &Token| self.root_of(call.service, new).is_ok_and(|now| now != root);
                self.checked_token().await.ok().filter(|new| moved(new))
            }
            _ => None,
        };
        if let Some(token) = other {
            outcome = self.attempt(call, &self.root_of(call.service, &token)?, &token, &mut body).await;
        }
        checked(self.transport(), outcome?).await
    }

    pub(super) async fn attempt(
        &self,
        call: &Call,
        root: &Url,
        token: &Token,
        body: &mut Option<MakeBody<'_>>,
    ) -> Result<Response> {
        let mut request = call.request(root)?;
        request.headers_mut().insert(AUTH_TOKEN, header_value(token.id.expose())?);
        let Some(body) = body else { return self.transport().send(request).await };
        *request.body_mut() = Some(body()?);
        self.transport().send_once(request).await
    }

    fn root_of(&self, service: Service, token: &Token) -> Result<Url> {
        let (settings, kind) = (self.settings(), service.kind);
        if let Some(address) = settings.url(&format!("{kind}_endpoint_override"))? {
            return Ok(service.root(address));
        }
        let setting = |key| settings.get(&format!("{kind}_{key}")).or(settings.get(key));
        let (interface, region) = (setting("interface").unwrap_or("public"), setting("region_name"));
        let interfaces: Vec<_> = interface.split(',').map(|name| name.trim().trim_end_matches("URL")).collect();
        match token.address(kind, &interfaces, region) {
            Some(address) => {
                address.trim().parse().ok().filter(Url::has_host).map(|url| service.root(url)).ok_or_else(|| {
                    Error::new(
                        Reason::Server,
                        format!("the catalog's address for {kind} is {address:?}, which is no URL"),
                    )
                    .hint(format!("set {kind}_endpoint_override"))
                })
            }
            None if service == Service::IDENTITY => Ok(self.auth_url().clone()),
            None if token.details.catalog.is_empty() => {
                Err(Error::config(format!("the token has no catalog to find the {kind} service in"))
                    .hint("choose a project with `cairn login --project NAME`"))
            }
            None => {
                let place = region.map(|region| format!(" in region {region:?}")).unwrap_or_default();
                let offered: Vec<_> = token
                    .endpoints(kind)
                    .map(|endpoint| format!("{} in {}", endpoint.interface, endpoint.region().unwrap_or("any region")))
                    .collect();
                let hint = match offered.as_slice() {
                    [] => format!("set {kind}_endpoint_override if the cloud has one"),
                    _ => format!("it has {}: choose with --os-interface and --os-region-name", offered.join(", ")),
                };
                Err(Error::config(format!("the catalog has no {interface} {kind} endpoint{place}")).hint(hint))
            }
        }
    }
}
