//! How long a Job waits after failures before it makes another pod.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::Pod;
use parking_lot::Mutex;

use super::outcome::finish_time;
use super::tally::Tally;
use crate::informer::Watched;
use crate::plane::controllers::Next;

const FIRST: SignedDuration = SignedDuration::from_secs(10);
const LONGEST: SignedDuration = SignedDuration::from_mins(10);

/// When the wait ends, after this many failures in a row of which `last` was the last.
pub(super) fn end(failures: i64, last: Timestamp) -> Next {
    last.checked_add(LONGEST.min(FIRST * (1 << (failures - 1).clamp(0, 10)))).ok().filter(|_| failures > 0)
}

/// Each Job's failures since its last success, by its key. Its pods cannot tell, as they may have been deleted.
#[derive(Default)]
pub(super) struct Streaks(Mutex<HashMap<String, Streak>>);

#[derive(Default)]
struct Streak {
    job: String,
    /// When each pod failed, by its uid.
    failures: HashMap<String, Timestamp>,
}

impl Streaks {
    pub(super) fn note(&self, key: &str, uid: &str, ended: &[Arc<Pod>], tally: &Tally<'_>) {
        let mut all = self.0.lock();
        let streak = all.entry(key.to_owned()).or_default();
        if streak.job != uid {
            *streak = Streak { job: uid.to_owned(), ..Streak::default() };
        }
        let (failed, succeeded): (Vec<_>, Vec<_>) = ended.iter().partition(|pod| tally.has_failed(pod));
        streak.failures.extend(failed.iter().map(|pod| (pod.uid().to_owned(), finish_time(pod))));
        let success = succeeded.iter().map(|pod| finish_time(pod)).max();
        streak.failures.retain(|_, time| Some(*time) > success);
    }

    pub(super) fn end(&self, key: &str) -> Next {
        let all = self.0.lock();
        let failures = &all.get(key)?.failures;
        end(failures.len().try_into().ok()?, *failures.values().max()?)
    }

    pub(super) fn forget(&self, key: &str) {
        self.0.lock().remove(key);
    }
}
