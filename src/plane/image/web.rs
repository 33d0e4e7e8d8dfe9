//! Fetches URLs that users name, under the address rule.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt};
use http::header;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::{Client, ClientBuilder, Response, redirect};
use url::{Host, Url};

use super::address;
use super::chunks::{self, Chunks};
use super::fault::{Fault, Outcome};
use crate::error::root_cause;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
pub(super) const SILENCE_TIMEOUT: Duration = Duration::from_secs(60);
const REDIRECTS: usize = 10;

pub(super) struct Web {
    rule: Rule,
    plain: OnceLock<Outcome<Client>>,
    secure: OnceLock<Outcome<Client>>,
}

/// The hosts that are allowed whatever their address.
#[derive(Clone)]
struct Rule(Arc<[String]>);

impl Web {
    pub(super) fn new(allowed_hosts: Vec<String>) -> Self {
        Self { rule: Rule(allowed_hosts.into()), plain: OnceLock::new(), secure: OnceLock::new() }
    }

    /// Refuses a URL that could not be fetched now.
    pub(super) async fn check(&self, url: &Url) -> Outcome<()> {
        match url.host().filter(|_| matches!(url.scheme(), "http" | "https")) {
            Some(Host::Domain(name)) => self.rule.addresses(name).await.map(drop),
            Some(Host::Ipv4(address)) => self.rule.judge(&address.to_string(), address.into()),
            Some(Host::Ipv6(address)) => self.rule.judge(url.host_str().unwrap_or_default(), address.into()),
            None => Err(refused("only http and https are fetched")),
        }
    }

    /// A successful answer, which begins at `offset` if it is partial.
    pub(super) async fn get(&self, url: &Url, offset: u64) -> Outcome<Response> {
        let mut url = url.clone();
        for _ in 0..=REDIRECTS {
            self.check(&url).await?;
            let mut request = self.client(&url)?.get(url.clone());
            if offset > 0 {
                request = request.header(header::RANGE, format!("bytes={offset}-"));
            }
            let response = request.send().await.map_err(|cause| failed(&url, &root_cause(&cause)))?;
            let target = response.headers().get(header::LOCATION).and_then(|target| target.to_str().ok());
            match target.and_then(|target| url.join(target).ok()) {
                Some(target) if response.status().is_redirection() => url = target,
                _ if matches!((response.status().as_u16(), offset), (200, _) | (206, 1..)) => return Ok(response),
                _ => return Err(failed(&url, &format!("it answered {}", response.status()))),
            }
        }
        Err(failed(&url, "it redirects too often"))
    }

    fn client(&self, url: &Url) -> Outcome<&Client> {
        let cell = if url.scheme() == "https" { &self.secure } else { &self.plain };
        // A proxy would resolve the name itself, out of the rule's sight.
        let build = || client_for(url).no_proxy().dns_resolver(self.rule.clone()).read_timeout(SILENCE_TIMEOUT).build();
        cell.get_or_init(|| build().map_err(|cause| failed(url, &root_cause(&cause)))).as_ref().map_err(Clone::clone)
    }
}

/// A client that follows no redirect, and reads the system's roots only if the URL's scheme needs them.
pub(super) fn client_for(url: &Url) -> ClientBuilder {
    let builder = Client::builder()
        .user_agent(concat!("cairn/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        .redirect(redirect::Policy::none());
    if url.scheme() == "https" { builder } else { builder.tls_certs_only([]) }
}

pub(super) fn body(response: Response) -> Chunks<'static> {
    let url = response.url().clone();
    chunks::coalesced(response.bytes_stream().map_err(move |cause| failed(&url, &root_cause(&cause))).boxed())
}

/// The URL without the user and password that it may hold.
pub(super) fn shown(url: &Url) -> String {
    format!("{}://{}", url.scheme(), &url[url::Position::BeforeHost..])
}

impl Rule {
    fn judge(&self, host: &str, address: std::net::IpAddr) -> Outcome<()> {
        if address::may_fetch(host, address, &self.0) {
            return Ok(());
        }
        Err(refused(&format!(
            "{host} is a loopback, private or link-local address, and no --import-allow-host names it"
        )))
    }

    async fn addresses(&self, host: &str) -> Outcome<Vec<SocketAddr>> {
        let found = tokio::time::timeout(CONNECT_TIMEOUT, tokio::net::lookup_host((host, 0))).await;
        let found = found.ok().and_then(Result::ok).ok_or_else(|| refused(&format!("{host} cannot be resolved")))?;
        found.map(|address| self.judge(host, address.ip()).map(|()| address)).collect()
    }
}

/// The client connects only to addresses that were judged, even if the name has changed since `check`.
impl Resolve for Rule {
    fn resolve(&self, name: Name) -> Resolving {
        let rule = self.clone();
        Box::pin(async move { Ok(Box::new(rule.addresses(name.as_str()).await?.into_iter()) as Addrs) })
    }
}

fn refused(cause: &str) -> Fault {
    Fault::bad_request(format!("The URI does not pass filtering: {cause}"))
}

fn failed(url: &Url, cause: &str) -> Fault {
    Fault::unavailable(format!("Cannot download from {}: {cause}", url.origin().ascii_serialization()))
}
