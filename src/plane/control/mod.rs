//! The plane's own controls, a file each, served beside the Kubernetes API to the admin certificate alone.
//!
//! A certificate does not follow the plane's clock, so no amount of advancing locks the admin out.

pub(crate) mod clock;
pub(crate) mod faults;
pub(crate) mod keys;
mod matcher;
pub(crate) mod nodes;
pub(crate) mod requests;
pub(crate) mod routes;
pub(crate) mod settle;
pub(crate) mod sim;
pub(crate) mod snapshots;
pub(crate) mod stand_in;

use std::sync::Arc;

use axum::extract::Request;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use http::StatusCode;

use super::Ground;
use super::controllers::Cluster;
use super::identity::Identity;
use super::image::Images;
use super::listener::Peer;
use super::pki::ADMIN_GROUP;
use super::services::Services;
use crate::error::{Error, Reason};

/// What the controls act on. A restore makes these anew, and their router with them.
pub(super) struct Parts {
    pub(super) ground: Ground,
    pub(super) identity: Arc<Identity>,
    pub(super) images: Images,
    pub(super) cluster: Arc<Cluster>,
}

pub(super) fn router(parts: &Arc<Parts>) -> Router {
    Router::new()
        .merge(clock::router(parts))
        .merge(faults::router(parts))
        .merge(keys::router(parts))
        .merge(nodes::router(parts))
        .merge(requests::router(parts))
        .merge(routes::router(parts))
        .merge(sim::router(parts))
        .merge(stand_in::router(parts))
        .merge(settle::router(parts))
        .route_layer(middleware::from_fn(admin_only))
}

/// The controls that stop and start the services.
pub(super) fn lasting_router(services: &Arc<Services>) -> Router {
    snapshots::router(services).route_layer(middleware::from_fn(admin_only))
}

async fn admin_only(request: Request, next: Next) -> Response {
    let peer = request.extensions().get::<Arc<Peer>>();
    if peer.is_some_and(|peer| peer.organizations.iter().any(|group| group == ADMIN_GROUP)) {
        return next.run(request).await;
    }
    Refusal(Error::new(Reason::Unauthorized, "the plane's controls need its admin certificate")).into_response()
}

type Answer<T> = Result<Json<T>, Refusal>;

/// An error that the `local` command shows as its own.
struct Refusal(Error);

impl<E: Into<Error>> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self(cause.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.0.reason {
            Reason::Unauthorized => StatusCode::UNAUTHORIZED,
            Reason::NotFound => StatusCode::NOT_FOUND,
            Reason::Invalid => StatusCode::BAD_REQUEST,
            Reason::AlreadyExists => StatusCode::CONFLICT,
            Reason::Timeout => StatusCode::GATEWAY_TIMEOUT,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, Json(self.0)).into_response()
    }
}
