//! The Kubernetes API. Objects stay JSON, so that a newer cluster's fields pass through untouched.

mod call;
mod credentials;
mod discovery;
mod exec;
mod gzip;
mod lines;
mod list;
mod resource;
mod status;
mod table;
mod upgrade;
mod watch;
mod writes;

use std::collections::HashSet;
use std::sync::Arc;

use bytes::Bytes;
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use reqwest::header::{self, HeaderName, HeaderValue};
use reqwest::{Request, Response, StatusCode};
use serde::de::DeserializeOwned;
use url::Url;

pub(crate) use call::{Call, JSON};
pub(crate) use credentials::TokenSource;
use credentials::{Access, Credentials};
use discovery::Discovery;
pub(crate) use lines::Lines;
pub(crate) use list::{ListMeta, PAGE_SIZE, Pages, RawList, decode, whole_object};
pub(crate) use resource::{Collection, Resource};
pub(crate) use status::FROM_SERVER;
pub(crate) use table::{Column, Include, Row, RowMeta, TableReader, age};
pub(crate) use watch::{Object, Reader};

use super::Session;
use super::config::kubeconfig::ClusterConfig;
use super::guard::Guard;
use super::http;
use super::user::User;
use crate::error::{Error, Result};

/// One cluster, as one user. Making it reads and sends nothing.
pub(crate) struct Kube {
    pub(crate) config: ClusterConfig,
    /// From `-n`, or the context, or else `default`.
    pub(crate) namespace: String,
    pub(crate) user: Arc<dyn User>,
    pub(crate) guard: Guard,
    credentials: Credentials,
    discovery: Discovery,
    warned: Mutex<HashSet<String>>,
    /// How far the server's clock is ahead of ours.
    skew: Mutex<SignedDuration>,
}

impl Kube {
    /// With `tokens`, the kubeconfig's user is not used at all.
    pub(crate) fn new(session: &Session, mut config: ClusterConfig, tokens: Option<Arc<dyn TokenSource>>) -> Self {
        config.tls.insecure |= session.selection.insecure_cluster;
        config.tls.insecure &= !session.selection.verify_cluster;
        if tokens.is_some() {
            config.impersonation.clear();
        }
        if !session.selection.overrides.impersonation.is_empty() {
            config.impersonation.clone_from(&session.selection.overrides.impersonation);
        }
        let chosen = session.selection.namespace.clone().filter(|name| !name.is_empty());
        Self {
            namespace: chosen.or_else(|| config.context.namespace.clone()).unwrap_or_else(|| "default".to_owned()),
            credentials: Credentials::new(tokens, session.selection.request_timeout, session.user.clone()),
            user: session.user.clone(),
            guard: Guard::new(session, &config.server),
            discovery: Discovery::new(&session.home, &config),
            warned: Mutex::default(),
            skew: Mutex::default(),
            config,
        }
    }

    /// Obtains the credentials now, while a plugin can still prompt.
    pub(crate) async fn log_in(&self) -> Result<()> {
        self.credentials.access(&self.config).await.map(drop)
    }

    /// The token that the cluster gets in place of the kubeconfig's credentials, if it gets one.
    pub(crate) async fn keystone_token(&self) -> Result<Option<crate::model::secret::Secret>> {
        futures_util::future::OptionFuture::from(self.credentials.tokens.as_ref().map(|it| it.token()))
            .await
            .transpose()
    }

    /// Sends a call and returns its answer with the body unread. Any status but 2xx and 101 is an error.
    pub(crate) async fn send(&self, call: &Call) -> Result<Answer> {
        if call.writes(&self.url(call), &self.config.server) {
            self.guard.permit()?;
        }
        let mut answer = self.attempt(call, self.credentials.access(&self.config).await?).await?;
        if answer.response.status() == StatusCode::UNAUTHORIZED
            && let Some(renewed) = self.credentials.renew(&self.config, &answer.access).await?
        {
            answer = self.attempt(call, renewed).await?;
        }
        for value in answer.response.headers().get_all(header::WARNING) {
            status::warnings(&String::from_utf8_lossy(value.as_bytes())).into_iter().for_each(|text| self.warn(text));
        }
        self.compare_clocks(&answer.response);
        let code = answer.response.status();
        if code.is_success() || code == StatusCode::SWITCHING_PROTOCOLS {
            return Ok(answer);
        }
        let error = status::of_answer(code.as_u16(), &gzip::Page::of(answer).whole().await.unwrap_or_default());
        // No object is named, so it is the kind that is missing.
        if code == StatusCode::NOT_FOUND && !error.message.contains('"') {
            self.forget_discovery();
        }
        Err(error)
    }

    /// The time by the server's clock, which is the one that ages are counted on.
    pub(crate) fn now(&self) -> Timestamp {
        Timestamp::now().checked_add(*self.skew.lock()).unwrap_or(Timestamp::MAX)
    }

    fn compare_clocks(&self, response: &Response) {
        // The header counts whole seconds, and took a while to come.
        const NOISE: SignedDuration = SignedDuration::from_secs(3);
        let date = response.headers().get(header::DATE).and_then(|value| value.to_str().ok());
        let time = date.and_then(|text| Timestamp::try_from(httpdate::parse_http_date(text).ok()?).ok());
        if let Some(skew) = time.map(|time| time.duration_since(Timestamp::now())) {
            *self.skew.lock() = if skew.abs() < NOISE { SignedDuration::ZERO } else { skew };
        }
    }

    pub(crate) async fn json<T: DeserializeOwned>(&self, call: &Call) -> Result<T> {
        let Answer { response, access } = self.send(call).await?;
        access.transport.json(response).await
    }

    /// Says each thing only once.
    pub(crate) fn warn(&self, text: String) {
        if self.warned.lock().insert(text.clone()) {
            self.user.warn(&text);
        }
    }

    async fn attempt(&self, call: &Call, access: Arc<Access>) -> Result<Answer> {
        let mut request = Request::new(call.method.clone(), self.url(call));
        let headers = request.headers_mut();
        headers.insert(header::ACCEPT, HeaderValue::from_static(call.accept));
        headers.extend(call.gzip.then_some((header::ACCEPT_ENCODING, HeaderValue::from_static("gzip"))));
        headers.extend(access.authorization.clone().map(|value| (header::AUTHORIZATION, value)));
        for (name, value) in &self.config.impersonation {
            let header = HeaderName::try_from(name).ok().zip(HeaderValue::try_from(value).ok());
            let (name, value) = header.ok_or_else(|| Error::config(format!("{name} holds a control character")))?;
            headers.append(name, value);
        }
        if let Some((content_type, body)) = &call.body {
            headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
            *request.body_mut() = Some(body.clone().into());
        }
        request.headers_mut().extend(call.headers.clone());
        Ok(Answer { response: access.transport.send(request).await?, access })
    }

    /// The server's own path stays in front, and no call can name another host.
    fn url(&self, call: &Call) -> Url {
        let mut url = self.config.server.clone();
        let (path, query) = call.path.split_once('?').map_or((&*call.path, None), |(path, query)| (path, Some(query)));
        url.set_path(&format!("{}/{}", self.config.server.path().trim_end_matches('/'), path.trim_start_matches('/')));
        url.set_query(query);
        if !call.query.is_empty() {
            url.query_pairs_mut().extend_pairs(&call.query);
        }
        url
    }
}

/// A successful answer whose body is still to be read.
pub(crate) struct Answer {
    response: Response,
    access: Arc<Access>,
}

impl Answer {
    pub(crate) async fn bytes(self) -> Result<Vec<u8>> {
        self.access.transport.bytes(self.response).await
    }

    /// The next piece of a body that should keep coming.
    pub(crate) async fn chunk(&mut self) -> Result<Option<Bytes>> {
        self.access.transport.chunk(&mut self.response).await
    }

    /// The next piece of a watch or a followed log, however long that takes.
    pub(crate) async fn next_chunk(&mut self) -> Result<Option<Bytes>> {
        http::next_chunk(&mut self.response).await
    }
}
