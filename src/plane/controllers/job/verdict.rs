//! Whether a Job's fate is settled, and why.

use jiff::{SignedDuration, Timestamp};

use super::outcome::{self, Action};
use super::tally::Tally;
use super::true_condition;
use crate::model::kube::indexes::Indexes;
use crate::plane::controllers::Next;
use crate::plane::controllers::pods::restarts;

pub(super) struct Verdict {
    pub(super) success: bool,
    pub(super) reason: String,
    pub(super) message: String,
}

impl Verdict {
    fn new(success: bool, reason: &str, message: &str) -> Self {
        Self { success, reason: reason.to_owned(), message: message.to_owned() }
    }

    /// The condition that announces it, and the one that follows when the last pod has ended.
    pub(super) fn conditions(success: bool) -> [&'static str; 2] {
        if success { ["SuccessCriteriaMet", "Complete"] } else { ["FailureTarget", "Failed"] }
    }
}

pub(super) fn reach(tally: &Tally<'_>, now: Timestamp) -> Option<Verdict> {
    let announced = [true, false].into_iter().find_map(|success| {
        let condition = true_condition(tally.job, Verdict::conditions(success)[0])?;
        let [reason, message] = [&condition.reason, &condition.message].map(|it| it.as_deref().unwrap_or_default());
        Some(Verdict::new(success, reason, message))
    });
    announced.or_else(|| failure(tally, now)).or_else(|| success(tally))
}

pub(super) fn deadline(tally: &Tally<'_>, now: Timestamp) -> Next {
    let allowed = SignedDuration::from_secs(tally.spec.active_deadline_seconds.filter(|_| !tally.is_suspended())?);
    // Resuming starts the time anew.
    let start = tally.status.start_time.as_ref().filter(|_| true_condition(tally.job, "Suspended").is_none());
    start.map_or(now, |time| time.0).checked_add(allowed).ok()
}

fn failure(tally: &Tally<'_>, now: Timestamp) -> Option<Verdict> {
    let (spec, lost) = (tally.spec, tally.failed_indexes.count());
    for pod in tally.tracked.iter().filter(|pod| tally.has_failed(pod)) {
        if let Action::FailJob(message) = outcome::action(spec, pod) {
            return Some(Verdict::new(false, "PodFailurePolicy", &message));
        }
    }
    let limit = i64::from(spec.backoff_limit.unwrap_or(i32::MAX));
    let in_place = spec.template.spec.as_ref().is_some_and(|pod| pod.restart_policy.as_deref() == Some("OnFailure"));
    let restarted: i64 = tally.active.iter().filter(|_| in_place).map(|pod| restarts(pod)).sum();
    let (reason, message) = if tally.failed > limit || restarted >= limit.max(1) {
        ("BackoffLimitExceeded", "Job has reached the specified backoff limit")
    } else if deadline(tally, now).is_some_and(|end| end <= now) {
        ("DeadlineExceeded", "Job was active longer than specified deadline")
    } else if spec.max_failed_indexes.is_some_and(|most| lost > most.into()) {
        ("MaxFailedIndexesExceeded", "Job has exceeded the specified maximal number of failed indexes")
    } else if lost > 0 && lost + tally.succeeded >= spec.completions.unwrap_or(0).into() {
        ("FailedIndexes", "Job has failed indexes")
    } else {
        return None;
    };
    Some(Verdict::new(false, reason, message))
}

fn success(tally: &Tally<'_>) -> Option<Verdict> {
    let (spec, done) = (tally.spec, &tally.completed_indexes);
    let matched = spec.success_policy.iter().flat_map(|policy| &policy.rules).position(|rule| {
        let named = rule.succeeded_indexes.as_deref();
        let named = named.map(|text| Indexes::read(Some(text), spec.completions.unwrap_or(0).into()));
        let reached = named.as_ref().map_or(done.count(), |named| done.count_shared(named));
        let needed = rule.succeeded_count.map(i64::from).or(named.map(|named| named.count()));
        needed.is_some_and(|needed| reached >= needed.max(1))
    });
    if let Some(index) = matched {
        return Some(Verdict::new(true, "SuccessPolicy", &format!("Matched rules at index {index}")));
    }
    (tally.active.is_empty() && tally.succeeded >= spec.completions.unwrap_or(1).into())
        .then(|| Verdict::new(true, "CompletionsReached", "Reached expected number of succeeded pods"))
}
