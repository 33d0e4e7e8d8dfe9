//! The Kubernetes API: a chain of filters, then the routes that the registry's kinds describe.

pub(super) mod access;
mod admission;
pub(super) mod aggregator;
pub(super) mod api_groups;
pub(super) mod bootstrap;
pub(super) mod custom;
mod discovery;
mod filters;
mod handlers;
mod openapi;
pub(super) mod outbound;
pub(super) mod quota;
pub(super) mod registry;
mod reply;
mod status;

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use http::Method;
use http::request::Parts;

pub(super) use admission::exempt;
pub(super) use discovery::{architecture, subresource_names};
pub(super) use filters::audit::AuditLog;
pub(super) use handlers::{Dialer, LogOptions, NodeAccess, PodLogs, Process, metrics};
pub(super) use status::{ApiError, ApiResult};

use super::Ground;
use super::identity::Identity;
use access::User;
use access::tokens::Tokens;
use filters::Address;
use registry::Registry;

/// The release whose API is served.
pub(super) const KUBERNETES_VERSION: &str = concat!("v1.34.3+cairn.", env!("CARGO_PKG_VERSION"));
/// What every namespace has.
pub(super) const DEFAULT_ACCOUNT: &str = "default";
pub(super) const ROOT_CA: &str = "kube-root-ca.crt";
/// Begins the name of the volume through which a pod gets both.
const TOKEN_VOLUME_PREFIX: &str = "kube-api-access-";
/// Holds a namespace until it is empty.
pub(super) const CONTENT_FINALIZER: &str = "kubernetes";

pub(super) struct ApiServer {
    pub(super) ground: Ground,
    pub(super) registry: Arc<Registry>,
    pub(super) identity: Arc<Identity>,
    pub(super) tokens: Arc<Tokens>,
    pub(super) audit: Option<AuditLog>,
    pub(super) node: Arc<dyn NodeAccess>,
    /// `host:port`.
    pub(super) address: String,
}

impl ApiServer {
    pub(super) fn router(self) -> Router {
        Router::new().fallback(answer).with_state(Arc::new(self))
    }

    /// Answers a request that has passed the filters.
    async fn serve(&self, address: &Address, user: &Arc<User>, head: &Parts, body: Body) -> ApiResult<Response> {
        if let Some(remote) = self.registry.remote_at(head.uri.path()) {
            return remote.proxy(&self.registry, user, head, body).await;
        }
        match address {
            Address::Resource(resource) => handlers::serve(self, resource, user, head, body).await,
            Address::Other { .. } if !matches!(head.method, Method::GET | Method::HEAD) => {
                Err(ApiError::no_such_method())
            }
            Address::Other { path, .. } => {
                let path = path.trim_end_matches('/');
                if let Some((media_type, document)) = self.tokens.document(path, &self.address).await? {
                    return Ok(reply::typed(media_type, document.to_string()));
                }
                discovery::serve(self, path, &head.headers)
                    .await
                    .or_else(|| openapi::serve(&self.registry, path, head.uri.query()))
                    .ok_or_else(ApiError::no_such_route)
            }
        }
    }
}

async fn answer(State(server): State<Arc<ApiServer>>, request: Request<Body>) -> Response {
    let (head, body) = request.into_parts();
    let response = filters::run(&server, &head, body).await;
    // Clients count ages from this, so it follows the plane's clock.
    let date = httpdate::fmt_http_date(server.registry.clock.now().into());
    ([(http::header::DATE, date)], response).into_response()
}
