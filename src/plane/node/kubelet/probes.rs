//! Looks after running containers: the postStart hook, the three probes, and a change of image.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Probe as ProbeSpec;

use super::errand::{Errand, finished};
use super::slot::{Life, Role, Slot};
use super::turn::{Turn, after};
use crate::informer::Watched;
use crate::plane::apiserver::ApiResult;
use crate::plane::controllers::Note;
use crate::plane::node::runtime::sim::{Hook, Probe};

const USUAL_PERIOD_SECONDS: i32 = 10;
const USUAL_FAILURES: i32 = 3;
const MOST_REPLAYED: i32 = 10_000;

/// One probe of one run.
pub(super) struct Gauge {
    due: Timestamp,
    errand: Option<Errand<Result<(), String>>>,
    /// The last answer, and how many in a row were the same.
    streak: (bool, i32),
}

/// The probe's gauge, its name in events, and its description.
fn particulars<'a>(slot: &'a Slot<'_>, probe: Probe) -> (usize, &'static str, Option<&'a ProbeSpec>) {
    match probe {
        Probe::Startup => (0, "Startup", slot.spec.startup_probe.as_ref()),
        Probe::Liveness => (1, "Liveness", slot.spec.liveness_probe.as_ref()),
        Probe::Readiness => (2, "Readiness", slot.spec.readiness_probe.as_ref()),
    }
}

impl Turn<'_> {
    /// Returns whether a run has ended.
    pub(super) fn tend_all(&mut self, slots: &mut [Slot<'_>]) -> ApiResult<bool> {
        slots.iter_mut().try_fold(false, |has_moved, slot| Ok(self.tend(slot)? || has_moved))
    }

    fn tend(&mut self, slot: &mut Slot<'_>) -> ApiResult<bool> {
        let owes_post_start = std::mem::take(&mut slot.care.owes_post_start);
        let Life::Running(since) = slot.life else { return Ok(false) };
        if slot.care.run.stopping.is_some() {
            self.gauge_readiness(slot);
            return self.go_on_stopping(slot, None);
        }
        if matches!(slot.role, Role::Init | Role::Ephemeral) {
            slot.has_started = true;
            return Ok(false);
        }
        if slot.image != slot.wanted_image() {
            slot.care.is_replaced = true;
            return self.stop(
                slot,
                format!("Container {} definition changed, will be restarted", slot.spec.name),
                None,
            );
        }
        if owes_post_start {
            slot.care.run.post_start = self.hook(slot, Hook::PostStart);
        }
        if let Some(Err(cause)) = finished(&mut slot.care.run.post_start) {
            self.note(slot, Note::warning("FailedPostStartHook", format!("PostStartHook failed: {cause}")));
            return self.stop(slot, "FailedPostStartHook".to_owned(), None);
        }
        if slot.care.run.post_start.is_some() {
            return Ok(false);
        }
        if !slot.has_started {
            match self.verdict(slot, Probe::Startup, since) {
                None => return Ok(false),
                Some(false) => return self.stop_for(slot, Probe::Startup),
                Some(true) => (slot.has_started, slot.care.run.gauges) = (true, Default::default()),
            }
        }
        self.gauge_readiness(slot);
        match self.verdict(slot, Probe::Liveness, since) {
            Some(false) => self.stop_for(slot, Probe::Liveness),
            _ => Ok(false),
        }
    }

    /// The one probe that goes on while a container stops: failing it is how a server asks for no more requests.
    pub(super) fn gauge_readiness(&mut self, slot: &mut Slot<'_>) {
        if let (Life::Running(since), true, Role::Main | Role::Sidecar) = (&slot.life, slot.has_started, slot.role) {
            slot.is_ready = self.verdict(slot, Probe::Readiness, *since).unwrap_or(slot.is_ready);
        }
    }

    fn stop_for(&mut self, slot: &mut Slot<'_>, probe: Probe) -> ApiResult<bool> {
        let (_, name, spec) = particulars(slot, probe);
        let grace = spec.and_then(|spec| spec.termination_grace_period_seconds);
        let sequel = if self.spec.restart_policy.as_deref() == Some("Never") { "" } else { ", will be restarted" };
        let why = format!("Container {} failed {} probe{sequel}", slot.spec.name, name.to_lowercase());
        self.stop(slot, why, grace)
    }

    /// Runs the probe if it is due. `None` while neither threshold is reached; a probe that there is not passes.
    fn verdict(&mut self, slot: &mut Slot<'_>, probe: Probe, since: Timestamp) -> Option<bool> {
        let (index, name, spec) = particulars(slot, probe);
        let (uid, sim) = (self.pod.uid(), &self.kubelet.sim);
        let scripted = if self.is_simulated() { sim.probe(uid, slot.run_id(), probe, self.now) } else { None };
        let Some(spec) = spec.filter(|_| scripted.is_some() || !self.is_simulated()).cloned() else {
            slot.care.run.gauges[index] = None;
            return Some(true);
        };
        let period = spec.period_seconds.unwrap_or(USUAL_PERIOD_SECONDS).max(1);
        let first = after(since, spec.initial_delay_seconds.unwrap_or(0));
        let new = Gauge { due: first.max(self.now), errand: None, streak: (false, 0) };
        let mut gauge = slot.care.run.gauges[index].take().unwrap_or(new);

        let mut answer = None;
        if gauge.errand.is_none() && gauge.due <= self.now {
            let missed = self.now.duration_since(gauge.due).as_secs() / i64::from(period);
            match scripted {
                Some(scripted) => {
                    // The probes that a jump of the clock passed over count too.
                    let most = spec.failure_threshold.max(spec.success_threshold).unwrap_or(0).max(USUAL_FAILURES);
                    let passed = (0..missed).rev().map(|round| after(gauge.due, round * i64::from(period)));
                    let is_same =
                        |at: &Timestamp| sim.probe(uid, slot.run_id(), probe, *at).as_ref() == Some(&scripted);
                    let times = 1 + passed.take(most.min(MOST_REPLAYED) as usize).take_while(is_same).count();
                    answer = Some((scripted, times as i32));
                }
                None => gauge.errand = Some(self.probe(slot, &spec)),
            }
            gauge.due = after(gauge.due, (missed + 1) * i64::from(period));
        }
        if let Some((answer, times)) = answer.or_else(|| Some((finished(&mut gauge.errand)?, 1))) {
            let earlier = if gauge.streak.0 == answer.is_ok() { gauge.streak.1 } else { 0 };
            gauge.streak = (answer.is_ok(), earlier.saturating_add(times));
            if let Err(cause) = answer {
                self.note(slot, Note::warning("Unhealthy", format!("{name} probe failed: {cause}")));
            }
        }
        if gauge.errand.is_none() {
            self.wake_at(gauge.due);
        }
        let (passes, times) = gauge.streak;
        slot.care.run.gauges[index] = Some(gauge);
        let needed = if passes { spec.success_threshold } else { spec.failure_threshold.or(Some(USUAL_FAILURES)) };
        (times >= needed.unwrap_or(1).max(1)).then_some(passes)
    }
}
