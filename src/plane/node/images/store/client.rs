//! Reads one repository of a registry, by the OCI distribution protocol.

use std::sync::OnceLock;
use std::time::Duration;

use http::{StatusCode, header};
use parking_lot::Mutex;
use reqwest::{Client, RequestBuilder, Response, redirect};
use serde_json::Value;
use url::Url;

use super::challenge::Challenge;
use crate::error::root_cause;
use crate::model::oci::logins::Login;
use crate::model::oci::manifest::{LARGEST_DOCUMENT, MANIFEST_TYPES};
use crate::model::oci::{Digest, Reference};
use crate::model::secret::Secret;
use crate::plane::calls;
use crate::plane::node::runtime::Failure;
use crate::sys::network::is_loopback;
use crate::sys::tls::{self, TlsSettings};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(60);
const REDIRECTS: usize = 10;
const LONGEST_EXCERPT: usize = 300;

/// The proxy variables apply to every host but loopback, as they do for commands.
#[derive(Default)]
pub(super) struct Clients {
    loopback: OnceLock<Result<Client, String>>,
    remote: OnceLock<Result<Client, String>>,
}

impl Clients {
    fn to(&self, url: &Url) -> Result<&Client, Failure> {
        let build = || {
            let tls = tls::client_config(TlsSettings::default()).map_err(|cause| cause.to_string())?;
            let builder = Client::builder()
                .tls_backend_preconfigured(tls)
                .user_agent(concat!("cairn/", env!("CARGO_PKG_VERSION")))
                .connect_timeout(CONNECT_TIMEOUT)
                .read_timeout(SILENCE_TIMEOUT)
                .redirect(redirect::Policy::none());
            if is_loopback(url) { builder.no_proxy() } else { builder }.build().map_err(|cause| root_cause(&cause))
        };
        let cell = if is_loopback(url) { &self.loopback } else { &self.remote };
        cell.get_or_init(build).as_ref().map_err(|cause| Failure(cause.clone()))
    }
}

#[derive(Clone)]
enum Proof {
    None,
    Basic(Login),
    Bearer(Secret),
}

pub(super) struct Repository<'a> {
    clients: &'a Clients,
    name: &'a str,
    root: Url,
    login: Option<&'a Login>,
    /// What the registry last asked for.
    proof: Mutex<Proof>,
}

impl<'a> Repository<'a> {
    pub(super) fn new(clients: &'a Clients, image: &'a Reference, login: Option<&'a Login>) -> Result<Self, Failure> {
        let root = image.registry_url().ok_or_else(|| Failure(format!("{} is not an address", image.registry)))?;
        Ok(Self { clients, name: &image.repository, root, login, proof: Mutex::new(Proof::None) })
    }

    /// A manifest or an index by its tag or digest. One that is asked for by digest is checked against it.
    pub(super) async fn manifest(&self, version: &str) -> Result<Vec<u8>, Failure> {
        let bytes = whole(self.get("manifests", version, &MANIFEST_TYPES.join(", ")).await?).await?;
        match version.parse::<Digest>() {
            Ok(digest) if !digest.is_of(&bytes) => Err(Failure(format!("the manifest {digest} has another digest"))),
            _ => Ok(bytes),
        }
    }

    pub(super) async fn blob(&self, digest: &Digest) -> Result<Response, Failure> {
        self.get("blobs", &digest.to_string(), "*/*").await
    }

    async fn get(&self, kind: &str, version: &str, accept: &str) -> Result<Response, Failure> {
        let mut url = self.root.clone();
        url.set_path(&format!("/v2/{}/{kind}/{version}", self.name));
        let proof = self.proof.lock().clone();
        let mut response = self.follow(&url, accept, &proof).await?;
        // Only the registry itself may say where its login goes.
        if response.status() == StatusCode::UNAUTHORIZED
            && response.url().origin() == url.origin()
            && let Some(proof) = self.answer(Challenge::among(response.headers())).await?
        {
            response = self.follow(&url, accept, &proof).await?;
            *self.proof.lock() = proof;
        }
        self.successful(response).await
    }

    async fn answer(&self, challenge: Option<Challenge>) -> Result<Option<Proof>, Failure> {
        let login = self.login.cloned().map(Proof::Basic);
        let Some(Challenge::Bearer { realm, service }) = challenge else { return Ok(login) };
        let mut url = self.root.join(&realm).map_err(|_| Failure(format!("the realm {realm:?} is not a URL")))?;
        let scope = format!("repository:{}:pull", self.name);
        url.query_pairs_mut().extend_pairs(service.map(|service| ("service", service))).append_pair("scope", &scope);
        let response = self.follow(&url, "application/json", &login.unwrap_or(Proof::None)).await?;
        let body: Value = serde_json::from_slice(&whole(self.successful(response).await?).await?).unwrap_or_default();
        let token = ["token", "access_token"].iter().find_map(|key| body[key].as_str().filter(|it| !it.is_empty()));
        let token = token.ok_or_else(|| Failure(format!("{} gave no token", server(&url))))?;
        Ok(Some(Proof::Bearer(Secret::new(token))))
    }

    /// Follows redirects. The proof goes only to the first URL's server.
    async fn follow(&self, first: &Url, accept: &str, proof: &Proof) -> Result<Response, Failure> {
        let mut url = first.clone();
        for _ in 0..=REDIRECTS {
            let request = self.request(&url)?.header(header::ACCEPT, accept);
            let request = match proof {
                _ if url.origin() != first.origin() => request,
                Proof::None => request,
                Proof::Basic((user, password)) => request.basic_auth(user, Some(password.expose())),
                Proof::Bearer(token) => request.bearer_auth(token.expose()),
            };
            let response = request.send().await.map_err(broken)?;
            let target = response.headers().get(header::LOCATION).and_then(|to| url.join(to.to_str().ok()?).ok());
            match target {
                Some(target) if response.status().is_redirection() => url = target,
                _ => return Ok(response),
            }
        }
        Err(Failure(format!("{} redirects too often", server(first))))
    }

    fn request(&self, url: &Url) -> Result<RequestBuilder, Failure> {
        let refused = |why| Err(Failure(format!("{} points to {}, {why}", server(&self.root), server(url))));
        match (is_loopback(url), url.scheme()) {
            (true, _) if !is_loopback(&self.root) => refused("which is this machine"),
            (true, "http") | (_, "https") => Ok(self.clients.to(url)?.get(url.clone())),
            _ => refused("and only loopback is reached without TLS"),
        }
    }

    async fn successful(&self, response: Response) -> Result<Response, Failure> {
        let (status, server) = (response.status(), server(response.url()));
        if status == StatusCode::OK {
            return Ok(response);
        }
        let body: Value = serde_json::from_slice(&whole(response).await.unwrap_or_default()).unwrap_or_default();
        let said = body["errors"][0]["message"].as_str().map(|it| it.chars().take(LONGEST_EXCERPT).collect::<String>());
        let advice = match (status, self.login) {
            (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, None) => "; no image pull secret has a login for it",
            _ => "",
        };
        Err(Failure(format!(
            "{server} answered {status}{}{advice}",
            said.map(|it| format!(": {it}")).unwrap_or_default()
        )))
    }
}

async fn whole(mut response: Response) -> Result<Vec<u8>, Failure> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(broken)? {
        body.extend_from_slice(&chunk);
        if body.len() as u64 > LARGEST_DOCUMENT {
            return Err(Failure(format!("a document from {} is over 4 MiB", server(response.url()))));
        }
    }
    Ok(body)
}

/// Never the whole URL, whose query may be a signature.
fn server(url: &Url) -> String {
    url.origin().ascii_serialization()
}

pub(super) fn broken(cause: reqwest::Error) -> Failure {
    Failure(calls::cause(cause))
}
