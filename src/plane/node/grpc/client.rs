//! Calls over one HTTP/2 connection, which is made again when it is lost.

use std::io;
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::Uri;
use http::uri::PathAndQuery;
use hyper::client::conn::http2::{self, SendRequest};
use hyper_util::rt::{TokioExecutor, TokioIo};
use tokio::sync::Mutex;
use tonic::body::Body;
use tonic::client::Grpc;
use tonic::{Request, Status};

use super::{Encoded, Endpoint, Rpc, decode};
use crate::error::root_cause;
use crate::model::kube::stream::Connection;

/// What containerd allows itself to send.
const LARGEST_REPLY: usize = 16 << 20;

type Dial = Box<dyn Fn() -> BoxFuture<'static, io::Result<Connection>> + Send + Sync>;

pub(in crate::plane::node) struct Channel {
    peer: String,
    dial: Dial,
    sender: Mutex<Option<SendRequest<Body>>>,
}

impl Channel {
    /// What the kubelet gives a runtime or a driver.
    const PATIENCE: Duration = Duration::from_secs(120);

    /// Connects at the first call.
    pub(in crate::plane::node) fn to(endpoint: &Endpoint) -> Self {
        let (peer, endpoint) = (endpoint.to_string(), endpoint.clone());
        Self::over(peer, Box::new(move || Box::pin(endpoint.clone().connect())))
    }

    pub(super) fn over(peer: String, dial: Dial) -> Self {
        Self { peer, dial, sender: Mutex::default() }
    }

    pub(in crate::plane::node) async fn call<R: Rpc>(&self, request: R) -> Result<R::Reply, Status> {
        self.call_within(Self::PATIENCE, request).await
    }

    /// Dropping a call cancels it on the server too.
    pub(in crate::plane::node) async fn call_within<R: Rpc>(
        &self,
        patience: Duration,
        request: R,
    ) -> Result<R::Reply, Status> {
        decode(self.exchange(R::PATH, request.encode_to_vec().into(), patience).await?)
    }

    fn exchange(&self, path: &'static str, request: Bytes, patience: Duration) -> BoxFuture<'_, Result<Bytes, Status>> {
        let exchange = async move {
            let mut sender = self.sender().await.map_err(|cause| self.unavailable("cannot connect to", &cause))?;
            let transport = tower::service_fn(move |request: http::Request<Body>| sender.send_request(request));
            let mut client = Grpc::with_origin(transport, Uri::from_static("http://localhost"))
                .max_decoding_message_size(LARGEST_REPLY);
            match client.unary(Request::new(request), PathAndQuery::from_static(path), Encoded).await {
                Ok(reply) => Ok(reply.into_inner()),
                // Only a status that was made on this side has a source.
                Err(status) if std::error::Error::source(&status).is_some() => {
                    Err(self.unavailable("lost the connection to", &status))
                }
                Err(status) => Err(status),
            }
        };
        Box::pin(async move {
            let late = || format!("{} did not answer in {} seconds", self.peer, patience.as_secs());
            tokio::time::timeout(patience, exchange).await.unwrap_or_else(|_| Err(Status::deadline_exceeded(late())))
        })
    }

    fn unavailable(&self, what: &str, cause: &(dyn std::error::Error + 'static)) -> Status {
        Status::unavailable(format!("{what} {}: {}", self.peer, root_cause(cause)))
    }

    async fn sender(&self) -> io::Result<SendRequest<Body>> {
        let mut kept = self.sender.lock().await;
        if let Some(sender) = kept.as_ref().filter(|sender| !sender.is_closed()) {
            return Ok(sender.clone());
        }
        let socket = TokioIo::new((self.dial)().await?);
        let (sender, connection) = http2::handshake(TokioExecutor::new(), socket).await.map_err(io::Error::other)?;
        tokio::spawn(connection);
        Ok(kept.insert(sender).clone())
    }
}
