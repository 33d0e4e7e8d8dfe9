//! Lists and rotates the keys that seal Keystone's tokens.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};

use super::{Answer, Parts};
use crate::plane::identity::Identity;
pub(crate) use crate::plane::identity::KeyListing;

pub(crate) const PATH: &str = "/cairn/v1/keys";

pub(super) fn router(parts: &Parts) -> Router {
    Router::new().route(PATH, get(list).post(rotate)).with_state(parts.identity.clone())
}

async fn list(State(identity): State<Arc<Identity>>) -> Answer<KeyListing> {
    Ok(Json(identity.reload_keys().await?))
}

async fn rotate(State(identity): State<Arc<Identity>>) -> Answer<KeyListing> {
    Ok(Json(identity.rotate_keys().await?))
}
