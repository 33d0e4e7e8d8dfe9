//! Hands out the credentials behind `--as`.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};

use super::{Answer, Parts};
pub(crate) use crate::plane::apiserver::access::keystone::PROJECT_LABEL;
use crate::plane::identity::Identity;
pub(crate) use crate::plane::identity::{StandIn, Wanted};

pub(crate) const PATH: &str = "/cairn/v1/stand-in";

pub(super) fn router(parts: &Parts) -> Router {
    Router::new().route(PATH, post(issue)).with_state(parts.identity.clone())
}

async fn issue(State(identity): State<Arc<Identity>>, Json(wanted): Json<Wanted>) -> Answer<StandIn> {
    Ok(Json(identity.stand_in(&wanted)?))
}
