//! Adds, lists and clears faults.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};

use super::{Answer, Parts, matcher};
use crate::error::Error;
pub(crate) use crate::plane::reception::{Fault, FaultRule, Matcher};

pub(crate) const PATH: &str = "/cairn/v1/faults";

pub(super) fn router(parts: &Arc<Parts>) -> Router {
    Router::new().route(PATH, get(list).post(add).delete(clear)).with_state(parts.clone())
}

async fn list(State(parts): State<Arc<Parts>>) -> Json<Vec<Fault>> {
    Json(parts.ground.reception.faults.list())
}

async fn add(State(parts): State<Arc<Parts>>, Json(rule): Json<FaultRule>) -> Answer<Fault> {
    matcher::check(&parts, &rule.matcher)?;
    let stores = parts.images.store_names();
    if let Some(store) = rule.store.as_ref().filter(|store| !stores.contains(&store.as_str())) {
        let refusal = Error::invalid(format!("there is no image store {store:?}"));
        return Err(refusal.hint(format!("the plane has {}", stores.join(", "))).into());
    }
    Ok(Json(parts.ground.reception.faults.add(rule)?))
}

async fn clear(State(parts): State<Arc<Parts>>, Json(id): Json<Option<u32>>) -> Answer<Vec<Fault>> {
    Ok(Json(parts.ground.reception.faults.clear(id)?))
}
