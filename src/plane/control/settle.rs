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

/// Rounds without a write or other work. The second is for a loop that took an input between two of its rests.
const QUIET_ROUNDS: usize = 2;
/// Work that leads to no write in so many rounds is routine, as probes are, and may never pause.
const ROUNDS_WITHOUT_WRITES: usize = 16;
/// Time enough for all that is idle to say so.
const LAST_CALL: Duration = Duration::from_millis(250);
const MOST_NAMED: usize = 5;
/// For a command that has done its own work, and waits only so that the next one sees what follows from it.
pub(crate) const COURTESY: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Patience {
    millis: u64,
}

/// For how many rounds a count has stood still.
#[derive(Default)]
struct Streak {
    count: Option<u64>,
    rounds: usize,
}

impl Streak {
    fn note(&mut self, count: u64) -> usize {
        self.rounds = if self.count.replace(count) == Some(count) { self.rounds + 1 } else { 0 };
        self.rounds
    }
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
    let (mut writes, mut work) = (Streak::default(), Streak::default());
    loop {
        // A transaction returns only when all before it has reached the watchers.
        let revision = parts.ground.store.transact(|tx| Ok::<_, Error>(tx.next_revision())).await?;
        let done = activities.iter().map(|activity| activity.work_done()).sum();
        let (without_writes, without_work) = (writes.note(revision), work.note(done));
        if without_writes.min(without_work) >= QUIET_ROUNDS || without_writes >= ROUNDS_WITHOUT_WRITES {
            return Ok(());
        }
        for activity in activities {
            activity.round().await;
        }
    }
}
