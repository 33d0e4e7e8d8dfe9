//! The plane's own controls, served beside the Kubernetes API to the admin certificate alone.
//!
//! A certificate does not follow the plane's clock, so no amount of advancing locks the admin out.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use http::StatusCode;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::identity::Identity;
pub(crate) use super::identity::KeyListing;
use super::listener::Peer;
use super::pki::ADMIN_GROUP;
use crate::error::{Error, Reason};

pub(crate) const CLOCK_PATH: &str = "/cairn/v1/clock";
pub(crate) const KEYS_PATH: &str = "/cairn/v1/keys";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ClockReading {
    pub(crate) now: Timestamp,
    pub(crate) offset_seconds: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Advance {
    pub(crate) by: Duration,
}

pub(super) fn router(clock: Clock, identity: Arc<Identity>) -> Router {
    Router::new()
        .route(CLOCK_PATH, get(read_clock).post(advance_clock).with_state(clock))
        .route(KEYS_PATH, get(list_keys).post(rotate_keys).with_state(identity))
        .route_layer(middleware::from_fn(admin_only))
}

async fn admin_only(request: Request, next: Next) -> Response {
    let peer = request.extensions().get::<Arc<Peer>>();
    if peer.is_some_and(|peer| peer.organizations.iter().any(|group| group == ADMIN_GROUP)) {
        return next.run(request).await;
    }
    Refusal(Error::new(Reason::Unauthorized, "the plane's controls need its admin certificate")).into_response()
}

async fn read_clock(State(clock): State<Clock>) -> Json<ClockReading> {
    Json(ClockReading { now: clock.now(), offset_seconds: clock.offset().as_secs() })
}

async fn advance_clock(clock: State<Clock>, Json(advance): Json<Advance>) -> Result<Json<ClockReading>, Refusal> {
    clock.advance(advance.by).await.map_err(Refusal)?;
    Ok(read_clock(clock).await)
}

async fn list_keys(State(identity): State<Arc<Identity>>) -> Result<Json<KeyListing>, Refusal> {
    identity.reload_keys().await.map(Json).map_err(Refusal)
}

async fn rotate_keys(State(identity): State<Arc<Identity>>) -> Result<Json<KeyListing>, Refusal> {
    identity.rotate_keys().await.map(Json).map_err(Refusal)
}

/// An error that the `local` command shows as its own.
struct Refusal(Error);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.0.reason {
            Reason::Unauthorized => StatusCode::UNAUTHORIZED,
            Reason::Invalid => StatusCode::BAD_REQUEST,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, Json(self.0)).into_response()
    }
}
