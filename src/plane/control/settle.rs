//! Waits until the plane has nothing left to do at its present time.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Query, State};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use tokio::time::timeout;

use super::{Answer, Parts};
use crate::error::{Error, Reason, Result};
use crate::informer::Activity;

pub(crate) const PATH: &str = "/cairn/v1/settle";

/// One for the informers to fill the queues, one for the queues to empty, and one for what a controller handed to
/// another without a write.
const QUIET_ROUNDS: usize = 3;
/// Time enough for all that is idle to say so.
const LAST_CALL: Duration = Duration::from_millis(250);
const MOST_NAMED: usize = 5;
/// For a command that has done its own work, and waits only so that the next one sees what follows from it.
pub(crate) const COURTESY: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Patience {
    millis: u64,
}

pub(super) fn router(parts: &Arc<Parts>) -> Router {
    Router::new().route(PATH, get(settle)).with_state(parts.clone())
}

async fn settle(State(parts): State<Arc<Parts>>, Query(patience): Query<Patience>) -> Answer<()> {
    let activities = [parts.images.imports(), parts.cluster.activity()];
    Ok(Json(wait(&parts, &activities, Duration::from_millis(patience.millis)).await?))
}

/// The error names what is still busy.
pub(super) async fn wait(parts: &Parts, activities: &[&Activity], patience: Duration) -> Result<()> {
    if let Ok(outcome) = timeout(patience.max(LAST_CALL), quiet(parts, activities)).await {
        return outcome;
    }
    let mut busy = Vec::new();
    for activity in activities {
        if timeout(LAST_CALL, activity.round()).await.is_err() {
            busy.extend(activity.busy());
        }
    }
    busy.sort();
    let busy = match busy.len() {
        0 => format!("writes, the last to {}", parts.ground.store.last_changed().as_deref().unwrap_or("nothing")),
        count if count <= MOST_NAMED => busy.join("; "),
        count => format!("{}; and {} more", busy[..MOST_NAMED].join("; "), count - MOST_NAMED),
    };
    Err(Error::new(Reason::Timeout, format!("the plane is still busy after {patience:?}: {busy}")))
}

pub(super) async fn quiet(parts: &Parts, activities: &[&Activity]) -> Result<()> {
    let (mut last, mut rounds) = (0, 0);
    loop {
        // A transaction returns only when all before it has reached the watchers.
        let revision = parts.ground.store.transact(|tx| Ok::<_, Error>(tx.next_revision())).await?;
        rounds = if std::mem::replace(&mut last, revision) == revision { rounds + 1 } else { 0 };
        if rounds == QUIET_ROUNDS {
            return Ok(());
        }
        for activity in activities {
            activity.round().await;
        }
    }
}
