//! Brings what a runtime reports into a container's slot.

use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::ContainerStateTerminated;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

use super::slot::{Life, RunCare, Slot};
use super::turn::Turn;
use crate::plane::controllers::Note;
use crate::plane::node::logs;
use crate::plane::node::runtime::{Exit, Run};

const KILLED: i32 = 137;
const LONGEST_MESSAGE: u64 = 4096;

/// As a status holds it, so that one that has not changed compares equal.
pub(super) fn whole_seconds(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second()).unwrap_or(time)
}

impl Turn<'_> {
    pub(super) fn absorb(&mut self, slot: &mut Slot<'_>) {
        let run = self.sandbox.as_ref().and_then(|sandbox| sandbox.run_of(&slot.spec.name));
        let run = run.filter(|run| slot.id.is_none() || run.id == slot.run_id() || run.attempt > slot.attempt).cloned();
        if let Some(run) = run.as_ref().filter(|run| run.id != slot.run_id()) {
            self.end(slot, None);
            self.begin(slot, run);
        }
        match run {
            Some(Run { exit: None, .. }) => {}
            Some(Run { exit, .. }) => self.end(slot, exit),
            None => self.end(slot, None),
        }
    }

    fn begin(&mut self, slot: &mut Slot<'_>, run: &Run) {
        if let Life::Ended(end) = std::mem::replace(&mut slot.life, Life::Running(self.plane_time(run.started))) {
            slot.before = Some(end);
        }
        slot.id = Some(format!("{}://{}", self.runtime.name(), run.id));
        (slot.attempt, slot.image, slot.image_id) = (run.attempt, run.image.clone(), run.image_id.clone());
        slot.waiting = None;
        if slot.is_new {
            let note = match &run.exit {
                Some(Exit { reason: Some(reason), message, .. }) if reason == "StartError" => {
                    Note::warning("Failed", format!("Error: {}", message.as_deref().unwrap_or(reason)))
                }
                _ => Note::normal("Started", format!("Started container {}", slot.spec.name)),
            };
            self.note(slot, note);
        }
    }

    /// Without an exit, the runtime has lost the run.
    fn end(&self, slot: &mut Slot<'_>, exit: Option<Exit>) {
        let Life::Running(since) = slot.life else { return };
        let (exit_code, at, reason, message) = match exit {
            Some(Exit { code, at, reason, message }) => {
                let reason = reason.unwrap_or_else(|| if code == 0 { "Completed" } else { "Error" }.to_owned());
                (code, self.plane_time(at), reason, message.or_else(|| self.last_words(slot, code)))
            }
            None => {
                let message = "The container could not be located when the pod was terminated";
                (KILLED, whole_seconds(self.now), "ContainerStatusUnknown".to_owned(), Some(message.to_owned()))
            }
        };
        slot.life = Life::Ended(ContainerStateTerminated {
            container_id: slot.id.clone(),
            exit_code,
            started_at: Some(Time(since)),
            finished_at: Some(Time(at)),
            reason: Some(reason),
            message,
            signal: None,
        });
        (slot.has_started, slot.is_ready, slot.care.run) = (false, false, RunCare::default());
    }

    /// A time is turned once, when it is first seen, so it stays as it is when the clock moves.
    fn plane_time(&self, time: Timestamp) -> Timestamp {
        let moved = if self.is_simulated() { Ok(time) } else { time.checked_add(self.kubelet.clock.offset()) };
        whole_seconds(moved.unwrap_or(time))
    }

    pub(super) fn termination_file(&self, container: &str, attempt: i32) -> PathBuf {
        self.dir().join("containers").join(container).join(attempt.to_string())
    }

    fn last_words(&self, slot: &Slot<'_>, code: i32) -> Option<String> {
        if self.is_simulated() {
            return None;
        }
        let written = || {
            let mut file = std::fs::File::open(self.termination_file(&slot.spec.name, slot.attempt))?;
            let mut bytes = Vec::new();
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LONGEST_MESSAGE)))?;
            file.take(LONGEST_MESSAGE).read_to_end(&mut bytes).map(|_| bytes)
        };
        let mut bytes = written().unwrap_or_default();
        if bytes.is_empty()
            && code != 0
            && slot.spec.termination_message_policy.as_deref() == Some("FallbackToLogsOnError")
        {
            bytes = logs::ending(&logs::path(&self.dir(), &slot.spec.name, slot.attempt)).unwrap_or_default();
        }
        (!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned())
    }
}
