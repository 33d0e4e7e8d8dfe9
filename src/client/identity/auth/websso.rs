//! Single sign-on in a browser. Keystone's last page posts an unscoped token to a port that cairn listens on.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use http::header::{CONTENT_TYPE, ORIGIN, REFERER};
use http::{HeaderMap, HeaderValue, Method, Request, Response, StatusCode};
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use url::{Origin, Url};

use super::Authenticator;
use crate::client::identity::Call;
use crate::error::{Error, Reason, Result, plain};
use crate::model::secret::Secret;

/// Keystone's `trusted_dashboard` must list the whole address, so the defaults are the openstack client's.
const CALLBACK_PATH: &str = "/auth/websso/";
const DEFAULT_PORT: u16 = 9990;
const DEFAULT_PATIENCE: u32 = 60;
const LARGEST_FORM: usize = 64 * 1024;

impl Authenticator {
    pub(super) async fn web_sso(&self) -> Result<Secret> {
        let settings = &self.settings;
        let (provider, protocol) = (settings.require("identity_provider")?, settings.require("protocol")?);
        let port = settings.parsed("redirect_port", "a port")?.unwrap_or(DEFAULT_PORT);
        let patience = settings.parsed("login_timeout", "a number of seconds")?.unwrap_or(DEFAULT_PATIENCE);
        let host = settings.get("redirect_host").unwrap_or("localhost");
        let address = if host == "localhost" { Ok(IpAddr::V4(Ipv4Addr::LOCALHOST)) } else { host.parse() };
        let address = address.ok().filter(IpAddr::is_loopback);
        let address = address.ok_or_else(|| settings.malformed("redirect_host", "a loopback address"))?;
        let listener = TcpListener::bind((address, port)).await.map_err(|cause| {
            Error::new(Reason::Io, format!("cannot wait for the browser on port {port}: {}", plain(&cause)))
                .hint("free it, or set a redirect_port that Keystone trusts")
        })?;

        let host = if address.is_ipv6() { format!("[{host}]") } else { host.to_owned() };
        let path = ["auth", "OS-FEDERATION", "identity_providers", provider, "protocols", protocol, "websso"];
        let start = Call::identity(Method::GET, &path).query("origin", format!("http://{host}:{port}{CALLBACK_PATH}"));
        self.user.open_page(start.request(&self.root)?.url());
        let waiting = tokio::time::timeout(Duration::from_secs(patience.into()), wait(listener, self.root.origin()));
        waiting.await.map_err(|_| {
            Error::new(Reason::Timeout, format!("the browser did not finish the login in {patience} s"))
                .hint("run `cairn login`, with a longer --os-login-timeout if need be")
        })
    }
}

async fn wait(listener: TcpListener, keystone: Origin) -> Secret {
    // Browsers open spare connections and leave them silent, so each is served on its own.
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            accepted = listener.accept() => {
                if let Ok((stream, _)) = accepted {
                    connections.spawn(serve(stream, keystone.clone()));
                }
            }
            Some(served) = connections.join_next() => {
                if let Ok(Some(token)) = served {
                    return token;
                }
            }
        }
    }
}

async fn serve(stream: TcpStream, keystone: Origin) -> Option<Secret> {
    let received = std::sync::OnceLock::new();
    let answer = service_fn(|request| async {
        let (status, page) = match posted_token(request, &keystone).await {
            Some(token) => {
                received.get_or_init(|| token);
                (StatusCode::OK, "cairn has the token. This page can be closed.\n")
            }
            None => (StatusCode::BAD_REQUEST, "cairn takes a token only from Keystone's own page.\n"),
        };
        let mut response = Response::new(page.to_owned());
        *response.status_mut() = status;
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain"));
        Ok::<_, Infallible>(response)
    });
    // The token counts even if the browser leaves before it has read the answer.
    let _ = http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), answer).await;
    received.into_inner()
}

async fn posted_token(request: Request<Incoming>, keystone: &Origin) -> Option<Secret> {
    if request.method() != Method::POST
        || request.uri().path() != CALLBACK_PATH
        || !is_from(request.headers(), keystone)
    {
        return None;
    }
    let form = Limited::new(request.into_body(), LARGEST_FORM).collect().await.ok()?.to_bytes();
    form_urlencoded::parse(&form).find(|(name, _)| name == "token").map(|(_, token)| Secret::new(token))
}

/// Keeps another open page from logging the user in as somebody else. Browsers send `null` as the origin of a form
/// that goes from https to http, so that must pass, but only in a navigation that the user can see.
fn is_from(headers: &HeaderMap, keystone: &Origin) -> bool {
    let is = |name: &str, value: &str| headers.get(name).is_some_and(|given| given == value);
    let mut sources =
        [ORIGIN, REFERER].into_iter().filter_map(|name| headers.get(name)).filter(|value| *value != "null");
    let origin_of = |value: &HeaderValue| Some(Url::parse(value.to_str().ok()?).ok()?.origin());
    is("sec-fetch-mode", "navigate")
        && is("sec-fetch-dest", "document")
        && sources.all(|source| origin_of(source).as_ref() == Some(keystone))
}
