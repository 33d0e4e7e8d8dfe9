//! Feeds a controller its keys, and brings them back when they fail or fall due.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use jiff::Timestamp;
use tokio::task::JoinSet;

use super::Cluster;
use crate::informer::WorkQueue;
use crate::plane::apiserver::ApiResult;
use crate::plane::journal;

/// Keys in work at once; their writes share the store's syncs.
const CONCURRENCY: usize = 64;
/// A key that is retried this soon still counts as work. One that keeps failing only waits for the clock.
const PROMPT_RETRY: Duration = Duration::from_millis(200);

/// The plane's time at which to look at the key again even if nothing changes.
pub(crate) type Next = Option<Timestamp>;

pub(crate) trait Controller: Send + Sync + 'static {
    const NAME: &'static str;

    /// Moves what `key` names towards what it should be. It may be called at any time, and again.
    fn sync(&self, key: &str) -> impl Future<Output = ApiResult<Next>> + Send;
}

pub(crate) fn spawn<C: Controller>(
    controller: Arc<C>,
    queue: Arc<WorkQueue>,
    cluster: &Arc<Cluster>,
    tasks: &mut JoinSet<()>,
) {
    let (cluster, watched) = (cluster.clone(), queue.clone());
    let mut worker = cluster.activity().worker(move || match watched.first_taken() {
        Some(key) => format!("{} with {key}", C::NAME),
        None => C::NAME.to_owned(),
    });
    tasks.spawn(async move {
        cluster.synced().await;
        let (clock, controller) = (&cluster.registry.clock, &controller);
        let (mut running, mut timers) = (FuturesUnordered::new(), Timers::default());
        let mut retrying = HashSet::new();
        loop {
            let first_due = timers.first();
            let is_idle = running.is_empty()
                && retrying.is_empty()
                && queue.is_idle()
                && first_due.is_none_or(|due| due > clock.now());
            tokio::select! {
                key = queue.take(), if running.len() < CONCURRENCY => {
                    running.push(async move { (controller.sync(&key).await, key) });
                }
                Some((outcome, key)) = running.next() => match outcome {
                    Ok(next) => {
                        queue.succeeded(&key);
                        retrying.remove(&key);
                        timers.set(key, next);
                    }
                    Err(failure) => {
                        if !failure.is_stale() {
                            journal::error(format_args!("{} {key}: {failure}", C::NAME));
                        }
                        let pause = queue.failed(&key);
                        retrying.remove(&key);
                        retrying.extend((pause <= PROMPT_RETRY).then(|| key.clone()));
                        timers.set(key, Some(clock.now() + pause));
                    }
                },
                () = clock.sleep_until(first_due.unwrap_or(Timestamp::MAX)), if first_due.is_some() => {
                    timers.take_due(clock.now()).for_each(|key| queue.add(key));
                }
                () = worker.rest(), if is_idle => {}
            }
            // With an ephemeral store nothing above ever waits, and the informers need their turn.
            tokio::task::coop::consume_budget().await;
        }
    });
}

/// At most one time for each key.
#[derive(Default)]
struct Timers {
    by_key: HashMap<String, Timestamp>,
    in_order: BTreeSet<(Timestamp, String)>,
}

impl Timers {
    fn set(&mut self, key: String, time: Next) {
        if let Some((key, old)) = self.by_key.remove_entry(&key) {
            self.in_order.remove(&(old, key));
        }
        if let Some(time) = time {
            self.by_key.insert(key.clone(), time);
            self.in_order.insert((time, key));
        }
    }

    fn first(&self) -> Next {
        self.in_order.first().map(|(time, _)| *time)
    }

    fn take_due(&mut self, now: Timestamp) -> impl Iterator<Item = String> {
        std::iter::from_fn(move || {
            self.first().filter(|time| *time <= now)?;
            let (_, key) = self.in_order.pop_first()?;
            self.by_key.remove(&key);
            Some(key)
        })
    }
}
