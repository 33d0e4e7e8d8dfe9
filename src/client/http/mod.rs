//! The HTTP behaviour that every API shares: time-outs, proxies, redirects, retries and `--debug`.

mod failure;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant, SystemTime};

use bytes::Bytes;
use reqwest::{Client, Method, Request, Response, StatusCode, header, redirect};
use serde::de::DeserializeOwned;
use url::Url;

pub(crate) use crate::sys::network::is_loopback;
use crate::sys::tls;
pub(crate) use crate::sys::tls::{ClientCertificate, TlsSettings};
pub(crate) use failure::readable;

use super::user::User;
use crate::error::{Error, Reason, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const DEFAULT_PATIENCE: Duration = Duration::from_secs(30);
const RETRIES: u32 = 4;
const LONGEST_RETRY_WAIT: Duration = Duration::from_secs(30);
const REDIRECTS: usize = 5;
/// A body that is read whole must end somewhere, whatever the server claims.
pub(super) const LARGEST_BODY: usize = 1 << 30;

#[derive(Clone, Default)]
pub(crate) struct TransportSettings {
    pub(crate) tls: TlsSettings,
    /// Used for every request, loopback too, as tunnels need. Without it the proxy variables apply.
    pub(crate) proxy: Option<Url>,
    /// How long a server may stay silent; zero is for ever.
    pub(crate) patience: Option<Duration>,
}

pub(crate) struct Transport {
    tls: rustls::ClientConfig,
    proxy: Option<Url>,
    patience: Duration,
    user: Arc<dyn User>,
    loopback: OnceLock<Result<Client>>,
    remote: OnceLock<Result<Client>>,
}

impl Transport {
    pub(crate) fn new(settings: TransportSettings, user: Arc<dyn User>) -> Result<Self> {
        let patience = match settings.patience {
            Some(Duration::ZERO) => Duration::MAX,
            given => given.unwrap_or(DEFAULT_PATIENCE),
        };
        let tls = tls::client_config(settings.tls)?;
        Ok(Self { tls, proxy: settings.proxy, patience, user, loopback: OnceLock::new(), remote: OnceLock::new() })
    }

    pub(crate) fn patience(&self) -> Duration {
        self.patience
    }

    /// Sends a request and returns the answer's head, whatever its status. A safe request that the server asks
    /// to see again later is retried.
    pub(crate) async fn send(&self, mut request: Request) -> Result<Response> {
        let url = request.url().clone();
        let mut retries = if matches!(*request.method(), Method::GET | Method::HEAD) { RETRIES } else { 0 };
        loop {
            let again = if retries > 0 { request.try_clone() } else { None };
            let response = self.patiently(&url, self.send_once(request)).await??;
            let (Some(again), Some(wait)) = (again, retry_after(&response)) else { return Ok(response) };
            self.user.debug(&format_args!("retrying in {wait:?}"));
            tokio::time::sleep(wait).await;
            (request, retries) = (again, retries - 1);
        }
    }

    /// Sends with no retry and no deadline, for an upload whose caller watches its progress.
    pub(crate) async fn send_once(&self, request: Request) -> Result<Response> {
        let (method, url, start) = (request.method().clone(), request.url().clone(), Instant::now());
        let outcome = self.client(&url)?.execute(request).await;
        // Headers and bodies are where secrets travel, so neither is ever shown.
        let status = outcome.as_ref().map_or("no answer".to_owned(), |response| response.status().to_string());
        let (shown, millis) = (failure::without_credentials(&url), start.elapsed().as_millis());
        self.user.debug(&format_args!("{method} {shown} {status} in {millis} ms"));
        outcome.map_err(|cause| failure::of_request(&url, &cause))
    }

    /// The next piece of a body that should keep coming.
    pub(crate) async fn chunk(&self, response: &mut Response) -> Result<Option<Bytes>> {
        let url = response.url().clone();
        self.patiently(&url, next_chunk(response)).await?
    }

    pub(crate) async fn bytes(&self, mut response: Response) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        while let Some(chunk) = self.chunk(&mut response).await? {
            if body.len() + chunk.len() > LARGEST_BODY {
                let server = failure::server_of(response.url());
                return Err(Error::new(Reason::Server, format!("the answer from {server} is over 1 GiB")));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(body)
    }

    pub(crate) async fn json<T: DeserializeOwned>(&self, response: Response) -> Result<T> {
        let url = response.url().clone();
        let body = self.bytes(response).await?;
        serde_json::from_slice(&body).map_err(|cause| failure::of_body(&url, &body, &cause))
    }

    async fn patiently<T>(&self, url: &Url, work: impl Future<Output = T>) -> Result<T> {
        tokio::time::timeout(self.patience, work).await.map_err(|_| {
            let message = format!("{} was silent for {:?}", failure::server_of(url), self.patience);
            Error::new(Reason::Timeout, message).hint("try again, or raise --request-timeout")
        })
    }

    fn client(&self, url: &Url) -> Result<&Client> {
        let loopback = is_loopback(url);
        let cell = if loopback { &self.loopback } else { &self.remote };
        cell.get_or_init(|| self.build(loopback)).as_ref().map_err(Clone::clone)
    }

    fn build(&self, loopback: bool) -> Result<Client> {
        let unusable = |cause: reqwest::Error| Error::config(format!("cannot set up HTTP: {}", cause.without_url()));
        // A redirect to another origin would carry the token there.
        let same_origin = redirect::Policy::custom(|attempt| {
            let stays = attempt.previous().first().is_some_and(|first| first.origin() == attempt.url().origin());
            if stays && attempt.previous().len() <= REDIRECTS { attempt.follow() } else { attempt.stop() }
        });
        let builder = Client::builder()
            .tls_backend_preconfigured(self.tls.clone())
            .user_agent(concat!("cairn/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .redirect(same_origin);
        match &self.proxy {
            Some(proxy) => builder.proxy(reqwest::Proxy::all(proxy.clone()).map_err(unusable)?),
            None if loopback => builder.no_proxy(),
            None => builder,
        }
        .build()
        .map_err(unusable)
    }
}

/// The next piece of a body that may rightly stay silent, such as a watch or a followed log.
pub(crate) async fn next_chunk(response: &mut Response) -> Result<Option<Bytes>> {
    let outcome = response.chunk().await;
    outcome.map_err(|cause| failure::of_request(response.url(), &cause))
}

fn retry_after(response: &Response) -> Option<Duration> {
    if !matches!(response.status(), StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
        return None;
    }
    let value = response.headers().get(header::RETRY_AFTER)?.to_str().ok()?.trim();
    let wait = match value.parse() {
        Ok(seconds) => Duration::from_secs(seconds),
        Err(_) => httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).unwrap_or_default(),
    };
    (wait <= LONGEST_RETRY_WAIT).then_some(wait)
}
