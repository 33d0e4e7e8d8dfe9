//! Reads and moves the plane's time.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Answer, Parts, settle};
use crate::error::Error;

pub(crate) const PATH: &str = "/cairn/v1/clock";

const MOST_STEPS: u32 = 100_000;
const DEFAULT_PATIENCE: Duration = Duration::from_secs(30);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ClockReading {
    pub(crate) now: Timestamp,
    pub(crate) offset_seconds: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Advance {
    pub(crate) by: Duration,
    pub(crate) step: Option<Duration>,
    /// For what falls due in each step.
    pub(crate) timeout: Option<Duration>,
}

pub(super) fn router(parts: &Arc<Parts>) -> Router {
    Router::new().route(PATH, get(read).post(advance)).with_state(parts.clone())
}

async fn read(State(parts): State<Arc<Parts>>) -> Json<ClockReading> {
    let clock = &parts.ground.clock;
    Json(ClockReading { now: clock.now(), offset_seconds: clock.offset().as_secs() })
}

async fn advance(parts: State<Arc<Parts>>, Json(Advance { by, step, timeout }): Json<Advance>) -> Answer<ClockReading> {
    let (step, patience) = (step.unwrap_or(by), timeout.unwrap_or(DEFAULT_PATIENCE));
    if step.saturating_mul(MOST_STEPS) < by {
        return Err(Error::invalid(format!("that takes over {MOST_STEPS} steps"))
            .hint("choose a longer --step")
            .into());
    }
    // What was made just before has to set its timers by the old time. Work that is stuck cannot keep the clock from moving.
    let controllers = [parts.cluster.activity()];
    let _ = tokio::time::timeout(patience, settle::quiet(&parts, &controllers)).await;
    let mut moved = Duration::ZERO;
    while moved < by {
        let step = step.min(by - moved);
        let advanced = parts.ground.clock.advance(step).await;
        advanced.map_err(|cause| if moved.is_zero() { cause } else { after(moved, cause) })?;
        moved += step;
        let settled = settle::wait(&parts, &controllers, patience).await;
        settled.map_err(|cause| after(moved, cause))?;
    }
    Ok(read(parts).await)
}

fn after(moved: Duration, cause: Error) -> Error {
    cause.context(format_args!("the clock has moved by {moved:?}"))
}
