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

pub(crate) use super::apiserver::outbound::{Route, ServicePort};
use super::clock::Clock;
use super::identity::Identity;
pub(crate) use super::identity::KeyListing;
use super::listener::Peer;
use super::pki::ADMIN_GROUP;
use super::store::{Reader, Store, Transaction};
use crate::error::{Error, Reason};

pub(crate) const CLOCK_PATH: &str = "/cairn/v1/clock";
pub(crate) const KEYS_PATH: &str = "/cairn/v1/keys";
pub(crate) const ROUTES_PATH: &str = "/cairn/v1/routes";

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

pub(super) fn router(store: Store, clock: Clock, identity: Arc<Identity>) -> Router {
    Router::new()
        .route(CLOCK_PATH, get(read_clock).post(advance_clock).with_state(clock))
        .route(KEYS_PATH, get(list_keys).post(rotate_keys).with_state(identity))
        .route(ROUTES_PATH, get(list_routes).post(add_route).delete(remove_route).with_state(store))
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

async fn list_routes(State(store): State<Store>) -> Json<Vec<Arc<Route>>> {
    Json(store.records())
}

async fn add_route(store: State<Store>, Json(route): Json<Route>) -> Result<Json<Vec<Arc<Route>>>, Refusal> {
    if !route.to.ip().is_loopback() || route.to.port() == 0 {
        let refusal = Error::invalid(format!("{} is not a loopback address with a port", route.to));
        return Err(Refusal(refusal.hint("a route leads to a process on this machine, as in 127.0.0.1:9443")));
    }
    let save = |transaction: &mut Transaction<'_>| {
        transaction.save(&route);
        Ok(())
    };
    store.transact(save).await.map_err(Refusal)?;
    Ok(list_routes(store).await)
}

async fn remove_route(store: State<Store>, Json(from): Json<ServicePort>) -> Result<Json<Vec<Arc<Route>>>, Refusal> {
    let remove = |transaction: &mut Transaction<'_>| match transaction.remove::<Route>(&from.to_string()) {
        true => Ok(()),
        false => Err(Error::new(Reason::NotFound, format!("{from} has no route")).hint("see `cairn local route`")),
    };
    store.transact(remove).await.map_err(Refusal)?;
    Ok(list_routes(store).await)
}

/// An error that the `local` command shows as its own.
struct Refusal(Error);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.0.reason {
            Reason::Unauthorized => StatusCode::UNAUTHORIZED,
            Reason::NotFound => StatusCode::NOT_FOUND,
            Reason::Invalid => StatusCode::BAD_REQUEST,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, Json(self.0)).into_response()
    }
}
