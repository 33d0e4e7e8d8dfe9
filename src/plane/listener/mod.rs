//! The accept loop of each service. It is our own because the Kubernetes API needs the client's certificate.

mod body;

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use axum::Router;
use axum::response::IntoResponse;
use http::{StatusCode, header};
use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto;
use rustls::ServerConfig;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tower::ServiceExt;
use x509_cert::der::Decode;
use x509_cert::der::asn1::ObjectIdentifier;

use super::journal;
use super::metrics::Traffic;
use super::reception::HangUp;
use body::Punctual;
pub(super) use body::is_silence;

const MOST_CONNECTIONS: u64 = 4096;
/// Connections past the limit that are being told so. Any more are closed unanswered.
const MOST_REFUSALS: u64 = 256;
const MOST_STREAMS: u32 = 1000;
const LARGEST_HEAD: usize = 256 << 10;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// For a request's head to arrive, and so also for an idle connection.
const HEADER_TIMEOUT: Duration = Duration::from_secs(120);
/// Out of file descriptors, accepting again at once would only spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

/// The subject of a verified client certificate, found in a request's extensions as an `Arc`.
pub(crate) struct Peer {
    pub(crate) common_name: String,
    pub(crate) organizations: Vec<String>,
    /// The certificate's SHA-256, in hex.
    pub(crate) fingerprint: String,
}

/// A connection's place among its listener's, given back when it closes.
struct Place(Arc<Traffic>);

impl Drop for Place {
    fn drop(&mut self) {
        self.0.connections.fetch_sub(1, Relaxed);
    }
}

pub(super) async fn serve(
    service: &'static str,
    listener: TcpListener,
    tls: Option<Arc<ServerConfig>>,
    router: Router,
) {
    let traffic = Traffic::of(service);
    loop {
        match listener.accept().await {
            Ok((socket, _)) => {
                let (others, place) = (traffic.connections.fetch_add(1, Relaxed), Place(traffic.clone()));
                if others < MOST_CONNECTIONS {
                    tokio::spawn(connection(socket, tls.clone(), router.clone(), place));
                    continue;
                }
                traffic.refused.fetch_add(1, Relaxed);
                if others < MOST_CONNECTIONS + MOST_REFUSALS {
                    let refusal = connection(socket, tls.clone(), Router::new().fallback(too_many), place);
                    tokio::spawn(timeout(HANDSHAKE_TIMEOUT, refusal));
                }
            }
            Err(cause) => {
                journal::error(format_args!("cannot accept a connection: {cause}"));
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

async fn too_many() -> impl IntoResponse {
    let text = format!("this port already has {MOST_CONNECTIONS} connections; close some and try again\n");
    (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "1"), (header::CONNECTION, "close")], text)
}

async fn connection(socket: TcpStream, tls: Option<Arc<ServerConfig>>, router: Router, place: Place) {
    // Only slower without it.
    let _ = socket.set_nodelay(true);
    let Some(tls) = tls else { return requests(socket, None, router, place.0.clone()).await };
    if let Ok(Ok(stream)) = timeout(HANDSHAKE_TIMEOUT, TlsAcceptor::from(tls).accept(socket)).await {
        let certificate = stream.get_ref().1.peer_certificates().and_then(<[_]>::first);
        let peer = certificate.and_then(|certificate| Peer::of(certificate)).map(Arc::new);
        requests(stream, peer, router, place.0.clone()).await;
    }
}

async fn requests(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: Option<Arc<Peer>>,
    router: Router,
    traffic: Arc<Traffic>,
) {
    let was_asked = AtomicBool::new(false);
    let service = service_fn(|mut request: http::Request<Incoming>| {
        was_asked.store(true, Relaxed);
        if let Some(peer) = &peer {
            request.extensions_mut().insert(peer.clone());
        }
        let (start, traffic) = (Instant::now(), traffic.clone());
        let answer = router.clone().oneshot(request.map(Punctual::new));
        async move {
            let Ok(response) = answer.await;
            HangUp::unless_marked(response).inspect(|response| traffic.answered(response.status(), start.elapsed()))
        }
    });
    let mut builder = auto::Builder::new(TokioExecutor::new());
    builder.http1().timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_buf_size(LARGEST_HEAD);
    builder.http2().timer(TokioTimer::new()).keep_alive_interval(HEADER_TIMEOUT).keep_alive_timeout(HEADER_TIMEOUT);
    builder.http2().max_header_list_size(LARGEST_HEAD as u32).max_concurrent_streams(MOST_STREAMS);
    let mut served = pin!(builder.serve_connection_with_upgrades(TokioIo::new(stream), service));
    // hyper's own time-outs begin only once the first bytes have told it the protocol.
    if timeout(HEADER_TIMEOUT, &mut served).await.is_err() && was_asked.load(Relaxed) {
        // A client that hangs up or speaks nonsense is its own trouble.
        let _ = served.await;
    }
}

impl Peer {
    fn of(der: &[u8]) -> Option<Self> {
        const COMMON_NAME: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.5.4.3");
        const ORGANIZATION: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.5.4.10");
        let certificate = x509_cert::Certificate::from_der(der).ok()?;
        let values = |wanted| {
            let attributes = certificate.tbs_certificate().subject().iter().filter(move |found| found.oid == wanted);
            attributes.filter_map(|found| String::from_utf8(found.value.value().to_vec()).ok())
        };
        let fingerprint = hex::encode(aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, der));
        Some(Self {
            fingerprint,
            common_name: values(COMMON_NAME).next()?,
            organizations: values(ORGANIZATION).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    /// What a client that sends `text` and then nothing hears, and after how many seconds it is cut off.
    async fn stalling_after(text: &str) -> (String, u64) {
        let ((mut client, server), start) = (tokio::io::duplex(4096), tokio::time::Instant::now());
        tokio::spawn(requests(server, None, Router::new().fallback(async |body: String| body), Arc::default()));
        client.write_all(text.as_bytes()).await.unwrap();
        let mut heard = String::new();
        client.read_to_string(&mut heard).await.unwrap();
        (heard, start.elapsed().as_secs())
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_stalls_anywhere_is_cut_off() {
        for text in ["", "PRI *", "GET / HTTP/1.1\r\nHost", "GET / HTTP/1.1\r\n\r\n"] {
            assert_eq!(stalling_after(text).await.1, 120, "{text:?}");
        }
        let (heard, seconds) = stalling_after("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf").await;
        assert!(heard.contains("stopped arriving") && seconds == 300, "{heard} after {seconds}");
    }
}
