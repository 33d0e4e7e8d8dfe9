//! exec, attach and port-forward, through the runtime's stream server.
//!
//! They use SPDY, which every version serves: containerd 1.6's WebSocket channels cannot close stdin.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::FutureExt;
use http::Uri;
use tokio::io::{AsyncRead, DuplexStream, ReadBuf, ReadHalf};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::client::Client;
use super::messages::{Attach, Exec, PortForward, StreamAddress};
use crate::error::plain;
use crate::model::kube::stream::forward::Forwarder;
use crate::model::kube::stream::handshake::Offer;
use crate::model::kube::stream::process::{self, Wanted};
use crate::model::kube::stream::{CHUNK, Connection, Protocol, Purpose, Stdio};
use crate::plane::node::runtime::Failure;

impl Client {
    pub(super) async fn exec(&self, id: &str, command: &[String], mut io: Stdio) -> Result<i32, Failure> {
        // The server refuses a request for no stream at all. What is sent to nobody is dropped.
        io.stdout.get_or_insert_with(|| mpsc::channel(1).0);
        let Wanted { stdin, stdout, stderr, tty } = Wanted::of(&io);
        let request = Exec { container_id: id.to_owned(), command: command.to_vec(), tty, stdin, stdout, stderr };
        let connection = open(self.channel.call(request).await?, Purpose::Process).await?;
        process::run(connection, Protocol::Spdy, io).await.map_err(unwrapped)
    }

    pub(super) async fn attach(&self, id: &str, io: Stdio) -> Result<(), Failure> {
        let Wanted { stdin, stdout, stderr, tty } = Wanted::of(&io);
        let request = Attach { container_id: id.to_owned(), stdin, tty, stdout, stderr };
        let connection = open(self.channel.call(request).await?, Purpose::Process).await?;
        process::run(connection, Protocol::Spdy, io).await.map(drop).map_err(unwrapped)
    }

    /// The server never says that it has connected, so a refusal comes as the error of the first read.
    pub(super) async fn forward(&self, sandbox_id: String, port: u16) -> Result<Connection, Failure> {
        let connection = open(self.channel.call(PortForward { sandbox_id }).await?, Purpose::Forward).await?;
        let forwarder = Forwarder::start(connection, Protocol::Spdy).await;
        let ((near, far), (tell, outcome)) = (tokio::io::duplex(CHUNK), oneshot::channel());
        let dropped = CancellationToken::new();
        let carrying = async move { tell.send(forwarder.carry(port, far).await) };
        tokio::spawn(dropped.clone().run_until_cancelled_owned(carrying));
        let (bytes, writer) = tokio::io::split(near);
        let reader = Forwarded { bytes, outcome: Some(outcome), _carrying: dropped.drop_guard() };
        Ok(Box::new(tokio::io::join(reader, writer)))
    }
}

/// The API server puts these words before a cause once more.
fn unwrapped(cause: String) -> Failure {
    Failure(cause.trim_start_matches("Internal error occurred: ").to_owned())
}

async fn open(StreamAddress { url }: StreamAddress, purpose: Purpose) -> Result<Connection, Failure> {
    let url: Uri = url.parse().map_err(|_| Failure("the runtime gave no address for its stream server".into()))?;
    let (Some("http"), Some(host)) = (url.scheme_str(), url.host()) else {
        return Err(Failure("the runtime's stream server must serve plain HTTP; turn enable_tls_streaming off".into()));
    };
    let port = url.port_u16().unwrap_or(80);
    let socket = TcpStream::connect((host.trim_matches(['[', ']']), port)).await.map_err(|cause| {
        Failure(format!("cannot reach the runtime's stream server at {host}:{port}: {}", plain(&cause)))
    })?;
    socket.set_nodelay(true)?;
    Offer::new(purpose, Protocol::Spdy).make(Box::new(socket), &url).await.map_err(Failure)
}

/// What a pod sends, and in the place of its end the server's account of a failure.
struct Forwarded {
    bytes: ReadHalf<DuplexStream>,
    outcome: Option<oneshot::Receiver<Result<(), String>>>,
    _carrying: DropGuard,
}

impl AsyncRead for Forwarded {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        ready!(Pin::new(&mut self.bytes).poll_read(cx, buffer))?;
        let is_end = room > 0 && buffer.remaining() == room;
        let Some(outcome) = self.outcome.as_mut().filter(|_| is_end) else { return Poll::Ready(Ok(())) };
        let outcome = ready!(outcome.poll_unpin(cx));
        self.outcome = None;
        Poll::Ready(outcome.unwrap_or(Ok(())).map_err(io::Error::other))
    }
}
