//! A server inside the plane, which opens its socket when it is first called.

use std::convert::Infallible;
use std::sync::Arc;

use bytes::Bytes;
use hyper::body::Incoming;
use hyper::server::conn::http2;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use parking_lot::Mutex;
use prost::Message;
use tokio::task::JoinSet;
use tonic::server::Grpc;
use tonic::{Request, Response, Status};

use super::{Channel, Encoded, Endpoint, Rpc, decode};
use crate::model::kube::stream::Connection;
use crate::plane::journal;

const PIPE_BYTES: usize = 64 << 10;

/// Answers an encoded request to a path. It may block.
pub(in crate::plane::node) type Handler = Arc<dyn Fn(&str, Bytes) -> Result<Bytes, Status> + Send + Sync>;

/// One method of a [`Handler`].
pub(in crate::plane::node) fn answer<R: Rpc>(
    request: Bytes,
    method: impl FnOnce(R) -> Result<R::Reply, Status>,
) -> Result<Bytes, Status> {
    Ok(method(decode(request)?)?.encode_to_vec().into())
}

pub(in crate::plane::node) struct Server {
    endpoint: Endpoint,
    handler: Handler,
    listener: Mutex<JoinSet<()>>,
}

impl Server {
    /// The server lives as long as the channel.
    pub(in crate::plane::node) fn channel(endpoint: Endpoint, handler: Handler) -> Channel {
        let (peer, server) = (endpoint.to_string(), Arc::new(Self { endpoint, handler, listener: Mutex::default() }));
        Channel::over(peer, Box::new(move || Box::pin(server.clone().connect())))
    }

    async fn connect(self: Arc<Self>) -> std::io::Result<Connection> {
        let handler = self.handler.clone();
        match self.endpoint.listen(move |socket| drop(tokio::spawn(serve(socket, handler.clone())))) {
            Ok(accepting) => {
                let mut listener = JoinSet::new();
                listener.spawn(accepting);
                *self.listener.lock() = listener;
                self.endpoint.clone().connect().await
            }
            // Windows and some shared folders have no sockets.
            Err(cause) => {
                journal::info(format_args!("cannot listen at {}, so its calls stay in memory: {cause}", self.endpoint));
                let (near, far) = tokio::io::duplex(PIPE_BYTES);
                tokio::spawn(serve(Box::new(far), self.handler.clone()));
                Ok(Box::new(near))
            }
        }
    }
}

async fn serve(socket: Connection, handler: Handler) {
    let service = service_fn(move |request: http::Request<Incoming>| {
        let (handler, path) = (handler.clone(), request.uri().path().to_owned());
        let method = tower::service_fn(move |request: Request<Bytes>| {
            let (handler, path) = (handler.clone(), path.clone());
            let work = tokio::task::spawn_blocking(move || handler(&path, request.into_inner()));
            async move { work.await.map_err(|cause| Status::internal(cause.to_string()))?.map(Response::new) }
        });
        async move { Ok::<_, Infallible>(Grpc::new(Encoded).unary(method, request).await) }
    });
    // A client that hangs up or speaks nonsense is its own trouble.
    let _ = http2::Builder::new(TokioExecutor::new()).serve_connection(TokioIo::new(socket), service).await;
}
