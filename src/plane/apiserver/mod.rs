//! The Kubernetes API: a chain of filters, then the routes that the registry's kinds describe.

mod admission;
pub(super) mod bootstrap;
mod discovery;
mod filters;
mod handlers;
mod openapi;
pub(super) mod outbound;
pub(super) mod registry;
mod reply;
mod status;

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use http::Method;

pub(super) use discovery::architecture;
pub(super) use handlers::{LogOptions, PodLogs};
pub(super) use status::{ApiError, ApiResult};

use super::identity::Identity;
use filters::Address;
use registry::Registry;

/// The release whose API is served.
pub(super) const KUBERNETES_VERSION: &str = concat!("v1.34.3+cairn.", env!("CARGO_PKG_VERSION"));
/// What every namespace has.
pub(super) const DEFAULT_ACCOUNT: &str = "default";
pub(super) const ROOT_CA: &str = "kube-root-ca.crt";
/// Holds a namespace until it is empty.
pub(super) const CONTENT_FINALIZER: &str = "kubernetes";

pub(super) struct ApiServer {
    pub(super) registry: Arc<Registry>,
    pub(super) identity: Arc<Identity>,
    pub(super) logs: Arc<dyn PodLogs>,
    /// `host:port`.
    pub(super) address: String,
}

impl ApiServer {
    pub(super) fn router(self) -> Router {
        Router::new().fallback(answer).with_state(Arc::new(self))
    }

    async fn serve(&self, request: Request<Body>) -> ApiResult<Response> {
        let (head, body) = request.into_parts();
        let address = Address::of(&head);
        let user = Arc::new(filters::authenticate(&head, &self.identity)?);
        filters::authorize(&user, &address, &head)?;
        match address {
            Address::Resource(resource) => handlers::serve(self, &resource, &user, &head, body).await,
            Address::Other if !matches!(head.method, Method::GET | Method::HEAD) => Err(ApiError::no_such_method()),
            Address::Other => {
                let path = head.uri.path().trim_end_matches('/');
                discovery::serve(self, path)
                    .or_else(|| openapi::serve(&self.registry, path))
                    .ok_or_else(ApiError::no_such_route)
            }
        }
    }
}

async fn answer(State(server): State<Arc<ApiServer>>, request: Request<Body>) -> Response {
    let response = server.serve(request).await;
    // Clients count ages from this, so it follows the plane's clock.
    let date = httpdate::fmt_http_date(server.registry.clock.now().into());
    ([(http::header::DATE, date)], response).into_response()
}
