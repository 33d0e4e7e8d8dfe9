//! The keys that a controller still has to look at.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;

const FIRST_BACKOFF: Duration = Duration::from_millis(5);
const LONGEST_BACKOFF: Duration = Duration::from_secs(1000);

/// A key waits at most once, and is never worked on twice at the same time.
#[derive(Default)]
pub(crate) struct WorkQueue {
    keys: Mutex<Keys>,
    added: Notify,
}

#[derive(Default)]
struct Keys {
    order: VecDeque<String>,
    wanted: HashSet<String>,
    taken: HashSet<String>,
    failures: HashMap<String, u32>,
}

impl WorkQueue {
    pub(crate) fn add(&self, key: String) {
        let mut keys = self.keys.lock();
        if keys.wanted.insert(key.clone()) && !keys.taken.contains(&key) {
            keys.order.push_back(key);
            self.added.notify_one();
        }
    }

    /// The next key, to be given back with [`Self::succeeded`] or [`Self::failed`].
    pub(crate) async fn take(&self) -> String {
        loop {
            {
                let mut keys = self.keys.lock();
                if let Some(key) = keys.order.pop_front() {
                    keys.wanted.remove(&key);
                    keys.taken.insert(key.clone());
                    return key;
                }
            }
            self.added.notified().await;
        }
    }

    /// Whether no key waits and none is being worked on.
    pub(crate) fn is_idle(&self) -> bool {
        let keys = self.keys.lock();
        keys.wanted.is_empty() && keys.taken.is_empty()
    }

    /// The first, by name, of the keys that are being worked on.
    pub(crate) fn first_taken(&self) -> Option<String> {
        self.keys.lock().taken.iter().min().cloned()
    }

    pub(crate) fn succeeded(&self, key: &str) {
        self.keys.lock().failures.remove(key);
        self.release(key);
    }

    /// Returns how long to wait before adding the key again; that doubles with each failure in a row.
    pub(crate) fn failed(&self, key: &str) -> Duration {
        let earlier = *self.keys.lock().failures.entry(key.to_owned()).and_modify(|count| *count += 1).or_default();
        self.release(key);
        LONGEST_BACKOFF.min(FIRST_BACKOFF * (1 << earlier.min(20)))
    }

    /// Cuts every back-off short, because what the keys failed for may have changed.
    pub(crate) fn retry_failed(&self) {
        let failed: Vec<_> = self.keys.lock().failures.keys().cloned().collect();
        failed.into_iter().for_each(|key| self.add(key));
    }

    fn release(&self, key: &str) {
        let mut keys = self.keys.lock();
        if keys.taken.remove(key) && keys.wanted.contains(key) {
            keys.order.push_back(key.to_owned());
            self.added.notify_one();
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn keys_merge_and_come_again_only_when_released() {
        let queue = WorkQueue::default();
        let take = || queue.take().now_or_never();
        ["a", "b", "a"].into_iter().for_each(|key| queue.add(key.to_owned()));
        assert_eq!([take(), take(), take()], [Some("a".to_owned()), Some("b".to_owned()), None]);
        queue.add("a".to_owned());
        assert_eq!(take(), None);
        queue.succeeded("a");
        assert_eq!(take().as_deref(), Some("a"));
    }

    #[test]
    fn backoff_doubles_until_a_success() {
        let queue = WorkQueue::default();
        assert_eq!([queue.failed("a"), queue.failed("a")], [FIRST_BACKOFF, 2 * FIRST_BACKOFF]);
        queue.succeeded("a");
        assert_eq!(queue.failed("a"), FIRST_BACKOFF);
    }
}
