//! What a pod needs before any container: its volumes and its sandbox.

use jiff::Timestamp;

use super::slot::{Life, Role, Slot};
use super::turn::{Turn, after};
use crate::informer::Watched;
use crate::plane::apiserver::ApiResult;
use crate::plane::controllers::{Note, Typed};
use crate::plane::node::runtime::{Failure, SandboxSpec};
use crate::sys::files;

const LONGEST_HOSTNAME: usize = 63;
const LONGEST_PAUSE_SECONDS: i64 = 120;

/// The last failure of a volume or of the sandbox.
pub(super) struct Setback {
    message: String,
    pause_seconds: i64,
    until: Timestamp,
}

impl Turn<'_> {
    /// Returns whether containers can start.
    pub(super) async fn lay_ground(&mut self, slots: &mut [Slot<'_>]) -> ApiResult<bool> {
        if !self.is_simulated()
            && !self.is_up()
            && let Err(cause) = self.kubelet.cluster.registry.may_really_run(self.pod)
        {
            self.set_back("PodSecurity", format!("Not starting: {cause}"));
            return Ok(false);
        }
        let unmounted = self.mount_volumes().await.err();
        let mut failure = unmounted.as_ref().map(|fault| ("FailedMount", fault.message.clone()));
        let mut is_laid = unmounted.is_none_or(|fault| fault.was_mounted);
        if is_laid && !self.is_up() {
            if slots.iter().any(Slot::is_running) {
                // They go first. Their exits bring on the next turn.
                self.runtime.stop_sandbox(self.pod.uid()).await?;
                self.wake_at(after(self.now, 1));
                return Ok(false);
            }
            match self.make_sandbox().await {
                Ok(()) => self.start_over(slots),
                Err(cause) => {
                    failure = Some(("FailedCreatePodSandBox", format!("Failed to create pod sandbox: {cause}")));
                    is_laid = false;
                }
            }
        }
        match failure {
            Some((reason, message)) => self.set_back(reason, message),
            None => self.memory.setback = None,
        }
        Ok(is_laid)
    }

    async fn make_sandbox(&self) -> Result<(), Failure> {
        if let Some(refusal) = &self.refusal {
            return Err(Failure(refusal.clone()));
        }
        let spec = self.sandbox_spec();
        if !self.is_simulated() {
            files::create_private_dir(&spec.dir).map_err(|cause| Failure(cause.to_string()))?;
        }
        self.runtime.run_sandbox(&spec).await
    }

    /// In a new sandbox, the init containers run again.
    fn start_over(&mut self, slots: &mut [Slot<'_>]) {
        if slots.iter().all(Slot::is_unborn) {
            return;
        }
        self.notes.push(Note::normal("SandboxChanged", "Pod sandbox changed, it will be killed and re-created."));
        for slot in slots.iter_mut().filter(|slot| slot.role == Role::Init && slot.exit_code() == Some(0)) {
            if let Life::Ended(end) = std::mem::replace(&mut slot.life, Life::Unborn) {
                slot.before = Some(end);
            }
        }
    }

    /// Every turn tries again, but the same failure is told only once a pause.
    fn set_back(&mut self, reason: &'static str, message: String) {
        let setback = match self.memory.setback.take().filter(|earlier| earlier.message == message) {
            Some(earlier) if earlier.until > self.now => earlier,
            earlier => {
                self.notes.push(Note::warning(reason, message.clone()));
                let pause_seconds = earlier.map_or(1, |it| LONGEST_PAUSE_SECONDS.min(2 * it.pause_seconds));
                Setback { message, pause_seconds, until: after(self.now, pause_seconds) }
            }
        };
        self.wake_at(setback.until);
        self.memory.setback = Some(setback);
    }

    pub(super) fn sandbox_spec(&self) -> SandboxSpec {
        let full = self.full_hostname().filter(|_| self.spec.set_hostname_as_fqdn == Some(true));
        SandboxSpec { pod: self.pod.clone(), hostname: full.unwrap_or_else(|| self.hostname()), dir: self.dir() }
    }

    pub(super) fn hostname(&self) -> String {
        let name = self.spec.hostname.as_deref().filter(|name| !name.is_empty()).unwrap_or(self.pod.name());
        name.get(..LONGEST_HOSTNAME).unwrap_or(name).trim_end_matches(['-', '.']).to_owned()
    }

    pub(super) fn full_hostname(&self) -> Option<String> {
        let subdomain = self.spec.subdomain.as_deref().filter(|name| !name.is_empty())?;
        Some(format!("{}.{subdomain}.{}.svc.cluster.local", self.hostname(), self.pod.namespace()))
    }
}
