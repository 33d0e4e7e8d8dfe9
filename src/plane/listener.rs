//! The accept loop of each service. It is our own because the Kubernetes API needs the client's certificate.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto;
use rustls::ServerConfig;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tower::ServiceExt;
use x509_cert::der::Decode;
use x509_cert::der::asn1::ObjectIdentifier;

use super::journal;
use super::reception::HangUp;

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

pub(super) async fn serve(listener: TcpListener, tls: Option<Arc<ServerConfig>>, router: Router) {
    loop {
        match listener.accept().await {
            Ok((socket, _)) => drop(tokio::spawn(connection(socket, tls.clone(), router.clone()))),
            Err(cause) => {
                journal::error(format_args!("cannot accept a connection: {cause}"));
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

async fn connection(socket: TcpStream, tls: Option<Arc<ServerConfig>>, router: Router) {
    // Only slower without it.
    let _ = socket.set_nodelay(true);
    let Some(tls) = tls else { return requests(socket, None, router).await };
    if let Ok(Ok(stream)) = tokio::time::timeout(HANDSHAKE_TIMEOUT, TlsAcceptor::from(tls).accept(socket)).await {
        let certificate = stream.get_ref().1.peer_certificates().and_then(<[_]>::first);
        let peer = certificate.and_then(|certificate| Peer::of(certificate)).map(Arc::new);
        requests(stream, peer, router).await;
    }
}

async fn requests(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: Option<Arc<Peer>>,
    router: Router,
) {
    let service = service_fn(move |mut request: http::Request<Incoming>| {
        if let Some(peer) = &peer {
            request.extensions_mut().insert(peer.clone());
        }
        let answer = router.clone().oneshot(request);
        async move {
            let Ok(response) = answer.await;
            HangUp::unless_marked(response)
        }
    });
    let mut builder = auto::Builder::new(TokioExecutor::new());
    builder.http1().timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
    // A client that hangs up or speaks nonsense is its own trouble.
    let _ = builder.serve_connection_with_upgrades(TokioIo::new(stream), service).await;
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
