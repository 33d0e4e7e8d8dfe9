//! Starts containers in their order, and holds back one that keeps ending.

use jiff::SignedDuration;

use super::image::Unfit;
use super::slot::{CRASH_LOOP, Life, Role, Slot};
use super::turn::{Turn, after};
use crate::plane::controllers::Note;

/// A run this long wipes out the back-off.
const HEALTHY: SignedDuration = SignedDuration::from_mins(10);

/// 10 seconds after one failure, then doubling up to 5 minutes.
pub(super) fn back_off_seconds(failures: u32) -> i64 {
    failures.checked_sub(1).map_or(0, |doublings| (10 << doublings.min(5)).min(300))
}

impl Turn<'_> {
    /// Returns whether it started one.
    pub(super) async fn start_next(&mut self, slots: &mut [Slot<'_>]) -> bool {
        // What ran in a sandbox that is gone does not count: a new one waits for its sidecars again.
        let has_run = |name: &str| self.sandbox.as_ref().is_some_and(|sandbox| sandbox.has_held(name));
        let last_born = slots
            .iter()
            .rposition(|slot| !slot.is_unborn() && slot.role != Role::Ephemeral && has_run(&slot.spec.name));
        let mut is_barred = false;
        for (index, slot) in slots.iter_mut().enumerate() {
            // A debugging container is most wanted where the others are stuck.
            let may_start = !is_barred || slot.role == Role::Ephemeral;
            if may_start && !slot.is_new && slot.is_to_start(self.spec) && self.start(slot).await {
                return true;
            }
            // A sidecar that ends does not hold up those that have run beside it.
            let was_passed = slot.role == Role::Sidecar && last_born > Some(index);
            let is_under_way = slot.care.pull.1.is_some() || slot.care.run.post_start.is_some();
            is_barred |= is_under_way || !(slot.lets_pass() || was_passed);
        }
        false
    }

    async fn start(&mut self, slot: &mut Slot<'_>) -> bool {
        if self.backs_off(slot) || self.awaits_retry(slot) {
            return false;
        }
        let env = match self.environment(&slot.spec) {
            Ok(env) => env,
            Err(cause) => {
                self.reads_objects = true;
                slot.care.pull.1 = None;
                if slot.wait("CreateContainerConfigError", &cause) {
                    self.note(slot, Note::warning("Failed", format!("Error: {cause}")));
                }
                return false;
            }
        };
        let Some(image) = self.fetch_image(slot) else { return false };
        let started = match self.container_spec(slot, image, env) {
            Ok(spec) => {
                let started = self.runtime.start_container(&self.sandbox_spec(), &spec).await;
                started.map_err(|failure| Unfit::Creation(failure.0))
            }
            Err(cause) => Err(Unfit::Configuration(cause)),
        };
        if let Err(unfit) = started {
            self.put_off(slot, unfit);
            return false;
        }
        if !self.is_simulated() {
            self.note(slot, Note::normal("Created", format!("Created container: {}", slot.spec.name)));
        }
        let care = &mut slot.care;
        let is_crash = matches!(slot.life, Life::Ended(_)) && !care.is_replaced;
        care.restarts = care.restarts.saturating_add(is_crash.into());
        (care.is_replaced, care.retry, care.owes_post_start, slot.is_new) = (false, None, true, true);
        true
    }

    fn backs_off(&mut self, slot: &mut Slot<'_>) -> bool {
        let Life::Ended(end) = &slot.life else { return false };
        let [since, ended] = [&end.started_at, &end.finished_at].map(|time| time.as_ref().map_or(self.now, |it| it.0));
        if ended.duration_since(since) >= HEALTHY || slot.image != slot.wanted_image() {
            slot.care.restarts = 0;
        }
        let seconds = back_off_seconds(slot.care.restarts);
        if seconds == 0 || after(ended, seconds) <= self.now {
            return false;
        }
        self.wake_at(after(ended, seconds));
        let (name, pod) = (slot.spec.name.clone(), self.title());
        let pause = if seconds < 60 { format!("{seconds}s") } else { format!("{}m{}s", seconds / 60, seconds % 60) };
        if slot.wait(CRASH_LOOP, &format!("back-off {pause} restarting failed container={name} pod={pod}")) {
            let message = format!("Back-off restarting failed container {name} in pod {pod}");
            self.note(slot, Note::warning("BackOff", message));
        }
        true
    }
}
