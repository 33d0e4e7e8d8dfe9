//! Saves, lists, deletes and restores snapshots, and resets the plane. These outlive the services that they restart.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router};
use tokio::sync::Mutex;

use super::Answer;
use crate::error::{Error, Reason, Result};
use crate::plane::services::Services;
use crate::plane::snapshot;
pub(crate) use crate::plane::snapshot::{Place, Summary};

pub(crate) const PATH: &str = "/cairn/v1/snapshots";
pub(crate) const RESTORE_PATH: &str = "/cairn/v1/restore";
pub(crate) const RESET_PATH: &str = "/cairn/v1/reset";

/// Locked by each change, so that they take turns.
type Turns = Arc<Mutex<Arc<Services>>>;

pub(super) fn router(services: &Arc<Services>) -> Router {
    Router::new()
        .route(PATH, get(list).post(save).delete(delete))
        .route(RESTORE_PATH, post(restore))
        .route(RESET_PATH, post(reset))
        .with_state(Arc::new(Mutex::new(services.clone())))
}

/// A client that hangs up must not leave the work half done.
async fn to_its_end<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Answer<T> {
    Ok(Json(tokio::spawn(work).await.map_err(|cause| Error::new(Reason::Failed, cause.to_string()))??))
}

async fn list(State(turns): State<Turns>) -> Answer<Vec<Summary>> {
    let parts = turns.lock().await.parts().await?;
    Ok(Json(snapshot::list(&parts.ground)))
}

async fn save(State(turns): State<Turns>, Json(place): Json<Place>) -> Answer<Summary> {
    to_its_end(async move {
        let services = turns.lock().await;
        let parts = services.parts().await?;
        snapshot::save(&parts, &place).await
    })
    .await
}

async fn delete(State(turns): State<Turns>, Json(name): Json<String>) -> Answer<()> {
    to_its_end(async move {
        let services = turns.lock().await;
        let parts = services.parts().await?;
        snapshot::delete(&parts.ground, name).await
    })
    .await
}

async fn restore(State(turns): State<Turns>, Json(place): Json<Place>) -> Answer<Summary> {
    to_its_end(async move {
        let services = turns.lock().await;
        snapshot::restore(&services, &place).await
    })
    .await
}

async fn reset(State(turns): State<Turns>) -> Answer<Vec<String>> {
    to_its_end(async move {
        let services = turns.lock().await;
        snapshot::reset(&services).await
    })
    .await
}
