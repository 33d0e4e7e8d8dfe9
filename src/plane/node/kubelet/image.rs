//! Gets a container its image, and puts off a start that has failed.

use std::time::Instant;

use jiff::Timestamp;

use super::errand::{Errand, Pace, finished};
use super::slot::Slot;
use super::start::back_off_seconds;
use super::turn::{Turn, after};
use crate::model::oci::Reference;
use crate::plane::controllers::Note;
use crate::plane::node::images::ImageFailure;
use crate::plane::node::runtime::sim::Hold;
use crate::plane::node::runtime::{Failure, Image};

const PULL_FAILED: &str = "ErrImagePull";

/// With what the event says of it.
pub(super) type Fetched = Result<(Image, String), Unfit>;

/// Why a container could not be started.
pub(super) enum Unfit {
    Name(String),
    NotPresent,
    Pull(String),
    Configuration(String),
    Creation(String),
}

pub(super) struct Retry {
    /// Another image starts afresh.
    image: String,
    failures: u32,
    until: Timestamp,
}

impl From<Failure> for Unfit {
    fn from(failure: Failure) -> Self {
        Self::Pull(failure.0)
    }
}

impl From<ImageFailure> for Unfit {
    fn from(failure: ImageFailure) -> Self {
        match failure {
            ImageFailure::InvalidName(cause) => Self::Name(cause),
            ImageFailure::Pull(cause) => Self::Pull(cause),
        }
    }
}

impl Turn<'_> {
    /// `None` while the container has to wait.
    pub(super) fn fetch_image(&mut self, slot: &mut Slot<'_>) -> Option<Image> {
        let name = slot.wanted_image().to_owned();
        // The resolver words the refusal of a bad name, for a simulated pod too.
        if self.is_simulated() && name.parse::<Reference>().is_ok() {
            match self.kubelet.sim.prepare(self.pod, &slot.spec.name) {
                Ok(()) => return Some(Image::default()),
                Err(Hold::Until(time)) => {
                    slot.waiting = None;
                    self.wake_at(time);
                }
                Err(Hold::Pull(cause)) => self.put_off(slot, Unfit::Pull(cause)),
                Err(Hold::Invalid(cause)) => self.put_off(slot, Unfit::Configuration(cause)),
            }
            return None;
        }
        if slot.care.pull.1.is_none() || slot.care.pull.0 != name {
            slot.care.pull = (name, Some(self.pull(slot)));
        }
        match finished(&mut slot.care.pull.1)? {
            Ok((image, story)) => {
                self.note(slot, Note::normal("Pulled", story));
                Some(image)
            }
            Err(unfit) => {
                self.put_off(slot, unfit);
                None
            }
        }
    }

    fn pull(&self, slot: &Slot<'_>) -> Errand<Fetched> {
        let (kubelet, runtime, sandbox) = (self.kubelet.clone(), self.runtime.clone(), self.sandbox_spec());
        let (name, field) = (slot.wanted_image().to_owned(), slot.field_path());
        let policy = slot.spec.image_pull_policy.clone().unwrap_or_default();
        self.errand(Pace::Busy, "the pull of an image", async move {
            let source = kubelet.resolver.resolve(&sandbox.pod, &name).await?;
            if policy != "Always"
                && let Some(image) = runtime.image(&source).await?
            {
                return Ok((image, format!("Container image {name:?} already present on machine")));
            }
            if policy == "Never" {
                return Err(Unfit::NotPresent);
            }
            kubelet
                .recorder
                .record(&*sandbox.pod, Note::normal("Pulling", format!("Pulling image {name:?}")).at(field))
                .await;
            let began = Instant::now();
            let image = runtime.pull(&sandbox, &source).await?;
            let (time, size) = (format!("{:.3}s", began.elapsed().as_secs_f64()), image.size);
            let story = format!(
                "Successfully pulled image {name:?} in {time} ({time} including waiting). Image size: {size} bytes."
            );
            Ok((image, story))
        })
    }

    pub(super) fn put_off(&mut self, slot: &mut Slot<'_>, unfit: Unfit) {
        let image = slot.wanted_image().to_owned();
        let (reason, message, note) = match unfit {
            Unfit::Name(cause) => ("InvalidImageName", cause.clone(), Some(("InspectFailed", cause))),
            Unfit::NotPresent => {
                let message = format!("Container image {image:?} is not present with pull policy of Never");
                ("ErrImageNeverPull", message.clone(), Some(("ErrImageNeverPull", message)))
            }
            Unfit::Pull(cause) => {
                (PULL_FAILED, cause.clone(), Some(("Failed", format!("Failed to pull image {image:?}: {cause}"))))
            }
            Unfit::Configuration(cause) => ("CreateContainerConfigError", cause, None),
            Unfit::Creation(cause) => ("CreateContainerError", cause, None),
        };
        let error = format!("Error: {}", if note.is_some() { reason } else { &message });
        for (event, text) in note.into_iter().chain([("Failed", error)]) {
            self.note(slot, Note::warning(event, text));
        }
        slot.wait(reason, &message);
        let failures = slot.care.retry.as_ref().map_or(0, |retry| retry.failures).saturating_add(1);
        // Only a registry needs sparing.
        let until = after(self.now, back_off_seconds(if reason == PULL_FAILED { failures } else { 1 }));
        slot.care.retry = Some(Retry { image, failures, until });
        self.wake_at(until);
    }

    pub(super) fn awaits_retry(&mut self, slot: &mut Slot<'_>) -> bool {
        slot.care.retry = slot.care.retry.take().filter(|retry| retry.image == slot.wanted_image());
        let Some(until) = slot.care.retry.as_ref().map(|retry| retry.until).filter(|until| *until > self.now) else {
            return false;
        };
        self.wake_at(until);
        // Only once the failure itself has been shown.
        let shown = super::status_of(self.pod, &slot.spec.name).and_then(|it| it.state.as_ref()?.waiting.as_ref());
        if let Some(failed) = shown.filter(|waiting| waiting.reason.as_deref() == Some(PULL_FAILED)) {
            let story = format!("Back-off pulling image {:?}", slot.wanted_image());
            let cause = failed.message.as_deref().unwrap_or_default();
            if slot.wait("ImagePullBackOff", &format!("{story}: {PULL_FAILED}: {cause}")) {
                self.note(slot, Note::normal("BackOff", story));
                self.note(slot, Note::warning("Failed", "Error: ImagePullBackOff"));
            }
        }
        true
    }
}
