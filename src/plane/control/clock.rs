//! Reads and moves the plane's time.

use std::time::Duration;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Answer, Parts};
use crate::plane::clock::Clock;

pub(crate) const PATH: &str = "/cairn/v1/clock";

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

pub(super) fn router(parts: &Parts) -> Router {
    Router::new().route(PATH, get(read).post(advance)).with_state(parts.ground.clock.clone())
}

async fn read(State(clock): State<Clock>) -> Json<ClockReading> {
    Json(ClockReading { now: clock.now(), offset_seconds: clock.offset().as_secs() })
}

async fn advance(clock: State<Clock>, Json(advance): Json<Advance>) -> Answer<ClockReading> {
    clock.advance(advance.by).await?;
    Ok(read(clock).await)
}
