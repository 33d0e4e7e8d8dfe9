//! Both ends of the HTTP upgrade that begins a stream.

use bytes::Bytes;
use http::header::{CONNECTION, HOST, SEC_WEBSOCKET_ACCEPT, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_PROTOCOL};
use http::header::{SEC_WEBSOCKET_VERSION, UPGRADE};
use http::{HeaderMap, HeaderName, HeaderValue, Method, Request, StatusCode, Uri};
use http_body_util::{BodyExt, Empty, Limited};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::tungstenite::handshake::{client::generate_key, derive_accept_key};

use super::{CHUNK, Connection};
use crate::error::root_cause;

const SPDY_PROTOCOL: HeaderName = HeaderName::from_static("x-stream-protocol-version");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    /// exec and attach.
    Process,
    Forward,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Protocol {
    /// WebSocket messages that each begin with a channel's number. For processes only.
    ChannelsV5,
    /// The same, but no channel can be closed, so stdin has no end.
    ChannelsV4,
    Spdy,
    /// SPDY inside a WebSocket. For port-forward only.
    Tunnel,
}

impl Purpose {
    /// The best first.
    pub(crate) fn protocols(self) -> [Protocol; 3] {
        match self {
            Self::Process => [Protocol::ChannelsV5, Protocol::Spdy, Protocol::ChannelsV4],
            Self::Forward => [Protocol::Tunnel, Protocol::Spdy, Protocol::ChannelsV4],
        }
    }
}

impl Protocol {
    pub(super) fn has_channels(self) -> bool {
        matches!(self, Self::ChannelsV5 | Self::ChannelsV4)
    }

    pub(crate) fn method(self) -> Method {
        if self == Self::Spdy { Method::POST } else { Method::GET }
    }

    fn name(self, purpose: Purpose) -> &'static str {
        match (self, purpose) {
            (Self::ChannelsV5, _) => "v5.channel.k8s.io",
            (Self::Spdy, Purpose::Forward) => "portforward.k8s.io",
            (Self::ChannelsV4 | Self::Spdy, _) => "v4.channel.k8s.io",
            (Self::Tunnel, _) => "SPDY/3.1+portforward.k8s.io",
        }
    }

    /// What the `Upgrade` header says, and the header that names the protocol within it.
    fn carrier(self) -> (&'static str, HeaderName) {
        if self == Self::Spdy { ("SPDY/3.1", SPDY_PROTOCOL) } else { ("websocket", SEC_WEBSOCKET_PROTOCOL) }
    }

    /// What a request and its answer both say.
    fn headers(self, purpose: Purpose) -> HeaderMap {
        let (carrier, naming) = self.carrier();
        let headers = [(CONNECTION, "Upgrade"), (UPGRADE, carrier), (naming, self.name(purpose))];
        headers.into_iter().map(|(name, value)| (name, HeaderValue::from_static(value))).collect()
    }

    fn is_named_in(self, purpose: Purpose, headers: &HeaderMap) -> bool {
        let (carrier, naming) = self.carrier();
        lists(headers, &UPGRADE, carrier) && lists(headers, &naming, self.name(purpose))
    }
}

fn lists(headers: &HeaderMap, name: &HeaderName, wanted: &str) -> bool {
    let values = headers.get_all(name).iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).any(|item| item.trim().eq_ignore_ascii_case(wanted))
}

/// A client's request for one protocol.
pub(crate) struct Offer {
    purpose: Purpose,
    protocol: Protocol,
    pub(crate) headers: HeaderMap,
}

impl Offer {
    pub(crate) fn new(purpose: Purpose, protocol: Protocol) -> Self {
        let mut headers = protocol.headers(purpose);
        if protocol != Protocol::Spdy {
            headers.insert(SEC_WEBSOCKET_VERSION, HeaderValue::from_static("13"));
            headers.extend(HeaderValue::try_from(generate_key()).ok().map(|key| (SEC_WEBSOCKET_KEY, key)));
        }
        Self { purpose, protocol, headers }
    }

    pub(crate) fn is_accepted(&self, status: StatusCode, answer: &HeaderMap) -> bool {
        status == StatusCode::SWITCHING_PROTOCOLS
            && self.protocol.is_named_in(self.purpose, answer)
            && proof(&self.headers).as_ref() == answer.get(SEC_WEBSOCKET_ACCEPT)
    }

    /// Asks for `url` on a fresh connection to its server, such as a container runtime's stream server.
    pub(crate) async fn make(self, connection: Connection, url: &Uri) -> Result<Connection, String> {
        let broken = |cause: hyper::Error| root_cause(&cause);
        let request = Request::builder().method(self.protocol.method());
        let request = request.uri(url.path_and_query().map_or("/", |path| path.as_str()));
        let request = request.header(HOST, url.authority().map_or("localhost", |host| host.as_str()));
        let mut request = request.body(Empty::<Bytes>::new()).map_err(|cause| cause.to_string())?;
        request.headers_mut().extend(self.headers.clone());
        let (mut sender, driver) =
            hyper::client::conn::http1::handshake(TokioIo::new(connection)).await.map_err(broken)?;
        tokio::spawn(driver.with_upgrades());
        let answer = sender.send_request(request).await.map_err(broken)?;
        let status = answer.status();
        if self.is_accepted(status, answer.headers()) {
            return Ok(Box::new(TokioIo::new(hyper::upgrade::on(answer).await.map_err(broken)?)));
        }
        let body = Limited::new(answer.into_body(), CHUNK).collect().await.map(|body| body.to_bytes());
        let said = String::from_utf8_lossy(&body.unwrap_or_default()).into_owned();
        Err(format!("unable to upgrade connection: {status} {}", said.trim()))
    }
}

fn proof(request: &HeaderMap) -> Option<HeaderValue> {
    derive_accept_key(request.get(SEC_WEBSOCKET_KEY)?.as_bytes()).try_into().ok()
}

/// The best protocol that a request offers and the headers of the 101 that accepts it, or why there is none.
pub(crate) fn accept(purpose: Purpose, request: &HeaderMap) -> Result<(Protocol, HeaderMap), String> {
    if !lists(request, &CONNECTION, "upgrade") {
        return Err("Upgrade request required".to_owned());
    }
    let offered = purpose.protocols().into_iter().find(|protocol| protocol.is_named_in(purpose, request));
    let protocol = offered.ok_or_else(|| {
        let served = purpose.protocols().map(|each| format!("{} over {}", each.name(purpose), each.carrier().0));
        format!("unable to upgrade: unable to negotiate protocol: the server accepts {}", served.join(", "))
    })?;
    let mut answer = protocol.headers(purpose);
    if protocol != Protocol::Spdy {
        answer.insert(SEC_WEBSOCKET_ACCEPT, proof(request).ok_or("unable to upgrade: Sec-WebSocket-Key is missing")?);
    }
    Ok((protocol, answer))
}
