//! Stops containers: the preStop hook, the stop signal, and KILL when the grace period is over by the plane's clock.

use std::time::Duration;

use jiff::Timestamp;

use super::errand::{Errand, Pace, finished};
use super::slot::{Role, RunCare, Slot};
use super::turn::{Turn, after};
use crate::informer::Watched;
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::controllers::Note;
use crate::plane::node::runtime::sim::Hook;

const USUAL_GRACE_SECONDS: i64 = 30;
/// What a container gets however long its hook or the others took.
const LEAST_GRACE_SECONDS: i64 = 2;

pub(super) struct Stopping {
    deadline: Timestamp,
    stage: Stage,
    errand: Option<Errand<Result<(), String>>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// A sidecar whose grace period runs while the others stop.
    Queued,
    Hook,
    Signal,
    Kill,
    Done,
}

impl Turn<'_> {
    /// Sidecars stop last, one by one and in reverse. Returns whether a run has ended.
    pub(super) fn wind_down(&mut self, slots: &mut [Slot<'_>]) -> ApiResult<bool> {
        let mut is_needed = slots.iter().any(|slot| slot.is_running() && slot.role != Role::Sidecar);
        let mut has_moved = false;
        for slot in slots.iter_mut().rev() {
            slot.care.pull.1 = None;
            if slot.exit_code().is_some() {
                slot.waiting = None;
            }
            if slot.is_running() {
                self.doom(slot, None);
                self.gauge_readiness(slot);
                let deadline = slot.care.run.stopping.as_ref().map_or(self.now, |stopping| stopping.deadline);
                if slot.role == Role::Sidecar && is_needed && deadline > self.now {
                    self.wake_at(deadline);
                } else {
                    has_moved |= self.go_on_stopping(slot, None)?;
                }
                is_needed |= slot.role == Role::Sidecar;
            }
        }
        Ok(has_moved)
    }

    /// Stops one container of a pod that goes on. Returns whether its run has ended.
    pub(super) fn stop(&mut self, slot: &mut Slot<'_>, why: String, grace_seconds: Option<i64>) -> ApiResult<bool> {
        self.doom(slot, grace_seconds);
        self.go_on_stopping(slot, Some(why))
    }

    /// Sets the deadline, or brings it forward: a second delete may have less patience.
    fn doom(&self, slot: &mut Slot<'_>, grace_seconds: Option<i64>) {
        let of_pod = self.pod.metadata.deletion_grace_period_seconds.or(self.spec.termination_grace_period_seconds);
        let seconds = grace_seconds.or(of_pod).unwrap_or(USUAL_GRACE_SECONDS).max(LEAST_GRACE_SECONDS);
        let deadline = after(self.now, seconds);
        let stopping = match slot.care.run.stopping.take() {
            Some(begun) => Stopping { deadline: deadline.min(begun.deadline), ..begun },
            None => Stopping { deadline, stage: Stage::Queued, errand: None },
        };
        let [.., readiness] = std::mem::take(&mut slot.care.run.gauges);
        slot.care.run = RunCare { stopping: Some(stopping), gauges: [None, None, readiness], post_start: None };
    }

    pub(super) fn go_on_stopping(&mut self, slot: &mut Slot<'_>, why: Option<String>) -> ApiResult<bool> {
        let Some(mut stopping) = slot.care.run.stopping.take() else { return Ok(false) };
        if stopping.stage == Stage::Queued {
            let why = why.unwrap_or_else(|| format!("Stopping container {}", slot.spec.name));
            self.note(slot, Note::normal("Killing", why));
            (stopping.stage, stopping.errand) = (Stage::Hook, self.hook(slot, Hook::PreStop));
        }
        if stopping.stage == Stage::Hook {
            if let Some(Err(cause)) = finished(&mut stopping.errand) {
                self.note(slot, Note::warning("FailedPreStopHook", format!("PreStopHook failed: {cause}")));
            }
            if stopping.errand.is_none() || stopping.deadline <= self.now {
                stopping.deadline = stopping.deadline.max(after(self.now, LEAST_GRACE_SECONDS));
                let grace = stopping.deadline.duration_since(self.now).unsigned_abs();
                (stopping.stage, stopping.errand) = (Stage::Signal, Some(self.signal(slot, grace, Pace::Patient)));
            }
        }
        let mut outcome = if stopping.stage == Stage::Hook { None } else { finished(&mut stopping.errand) };
        if outcome.is_none() && stopping.stage == Stage::Signal && stopping.deadline <= self.now {
            (stopping.stage, stopping.errand) = (Stage::Kill, Some(self.signal(slot, Duration::ZERO, Pace::Busy)));
            outcome = finished(&mut stopping.errand);
        }
        match outcome {
            Some(Ok(())) => stopping.stage = Stage::Done,
            // The next try sends the signal again, and does not repeat the hook.
            Some(Err(_)) => stopping.stage = Stage::Hook,
            None if matches!(stopping.stage, Stage::Hook | Stage::Signal) => self.wake_at(stopping.deadline),
            None => {}
        }
        slot.care.run.stopping = Some(stopping);
        Ok(outcome.transpose().map_err(ApiError::internal)?.is_some())
    }

    fn signal(&self, slot: &Slot<'_>, grace: Duration, pace: Pace) -> Errand<Result<(), String>> {
        let (runtime, uid, id) = (self.runtime.clone(), self.pod.uid().to_owned(), slot.run_id().to_owned());
        let stop = async move { runtime.stop_container(&uid, &id, grace).await.map_err(|failure| failure.0) };
        self.errand(pace, "the stop of a container", stop)
    }
}
