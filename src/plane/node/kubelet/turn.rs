//! One look at one pod.

use std::path::PathBuf;
use std::sync::Arc;

use futures_util::future::join_all;
use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::{Node, Pod, PodSpec};

use super::slot::{Role, Slot};
use super::worker::Memory;
use super::{Kubelet, remove_folder, volumes};
use crate::informer::Watched;
use crate::model::kube::pod::has_finished;
use crate::plane::apiserver::ApiResult;
use crate::plane::controllers::{Next, Note, Typed, claims_of};
use crate::plane::node::runtime::{Runtime, Sandbox, sim};

pub(super) struct Turn<'a> {
    pub(super) kubelet: &'a Arc<Kubelet>,
    pub(super) key: &'a str,
    pub(super) pod: &'a Arc<Pod>,
    pub(super) spec: &'a PodSpec,
    pub(super) node: Arc<Node>,
    pub(super) runtime: Arc<dyn Runtime>,
    /// Why the runtime that the pod asks for cannot be had.
    pub(super) refusal: Option<String>,
    pub(super) memory: &'a mut Memory,
    pub(super) sandbox: Option<Sandbox>,
    pub(super) now: Timestamp,
    /// Written beside the status, so that they share a sync of the store.
    pub(super) notes: Vec<Note>,
    pub(super) next: Next,
    /// Whether a change to a ConfigMap, Secret or claim calls for another turn.
    pub(super) reads_objects: bool,
}

/// A time too far off to be written never comes.
pub(super) fn after(time: Timestamp, seconds: impl Into<i64>) -> Timestamp {
    time.checked_add(SignedDuration::from_secs(seconds.into())).unwrap_or(Timestamp::MAX)
}

impl<'a> Turn<'a> {
    pub(super) fn new(
        kubelet: &'a Arc<Kubelet>,
        key: &'a str,
        (pod, spec): (&'a Arc<Pod>, &'a PodSpec),
        node: Arc<Node>,
        placement: Result<Arc<dyn Runtime>, String>,
        memory: &'a mut Memory,
    ) -> Self {
        Self {
            kubelet,
            key,
            pod,
            spec,
            node,
            refusal: placement.as_ref().err().cloned(),
            runtime: placement.unwrap_or_else(|_| kubelet.sim.clone()),
            memory,
            sandbox: None,
            now: kubelet.clock.now(),
            notes: Vec::new(),
            next: None,
            reads_objects: false,
        }
    }

    pub(super) async fn take(&mut self, slots: &mut [Slot<'_>]) -> ApiResult<()> {
        // The pod is seen as accepted first; that write brings it back here.
        let is_accepted = self.pod.status.as_ref().is_some_and(|status| status.start_time.is_some());
        let advanced = if is_accepted || self.pod.is_deleting() { self.advance(slots).await } else { Ok(()) };
        let is_over = self.is_ending(slots) && !slots.iter().any(Slot::is_running);
        let change = if advanced.is_ok() { self.change_of_status(slots, is_over)? } else { None };
        let (notes, kubelet, pod) = (std::mem::take(&mut self.notes), self.kubelet, &**self.pod);
        let events = join_all(notes.into_iter().map(|note| kubelet.recorder.record(pod, note)));
        let status = async {
            match change {
                Some(change) => change.write(kubelet, pod).await,
                None => Ok(()),
            }
        };
        let (_, written) = futures_util::future::join(events, status).await;
        advanced.and(written)?;
        if is_over {
            self.release().await?;
        }
        Ok(())
    }

    /// Takes one step after another, with a fresh look at the sandbox after each.
    async fn advance(&mut self, slots: &mut [Slot<'_>]) -> ApiResult<()> {
        let mut has_ground = None;
        loop {
            self.observe(slots).await?;
            let has_moved = if self.is_ending(slots) {
                self.wind_down(slots)?
            } else if self.tend_all(slots)? {
                true
            } else if let Some(has_ground) = has_ground {
                has_ground && self.start_next(slots).await
            } else {
                let was_up = self.is_up();
                let is_laid = *has_ground.insert(self.lay_ground(slots).await?);
                is_laid && (!was_up || self.start_next(slots).await)
            };
            if !has_moved {
                break;
            }
        }
        if let Some(deadline) = self.deadline().filter(|_| !self.is_ending(slots)) {
            self.wake_at(deadline);
        }
        Ok(())
    }

    async fn observe(&mut self, slots: &mut [Slot<'_>]) -> ApiResult<()> {
        self.sandbox = self.runtime.sandbox(self.pod.uid()).await?;
        self.now = self.kubelet.clock.now();
        slots.iter_mut().for_each(|slot| self.absorb(slot));
        Ok(())
    }

    /// Frees the network and the volumes of a pod in which nothing will run again. Its logs stay until it is gone.
    async fn release(&mut self) -> ApiResult<()> {
        let uid = self.pod.uid();
        if self.sandbox.is_some() {
            self.runtime.stop_sandbox(uid).await?;
        }
        if claims_of(self.pod).next().is_some() {
            self.kubelet.unpublish(uid).await?;
        }
        if !self.is_simulated() {
            remove_folder(&self.dir().join(volumes::FOLDER))?;
        }
        (*self.memory, self.next, self.reads_objects) = (Memory::default(), None, false);
        if self.pod.is_deleting() {
            self.kubelet.pods.delete(self.pod, Some(0)).await?;
        }
        Ok(())
    }

    /// Whether nothing is to be started any more.
    pub(super) fn is_ending(&self, slots: &[Slot<'_>]) -> bool {
        let is_spent = |slot: &Slot<'_>| slot.exit_code().is_some() && !slot.is_to_start(self.spec);
        self.pod.is_deleting()
            || has_finished(self.pod)
            || self.has_expired()
            || slots.iter().filter(|slot| slot.role == Role::Main).all(is_spent)
            || slots.iter().any(|slot| slot.role == Role::Init && is_spent(slot) && slot.exit_code() != Some(0))
    }

    fn deadline(&self) -> Next {
        Some(after(self.pod.status.as_ref()?.start_time.as_ref()?.0, self.spec.active_deadline_seconds?))
    }

    pub(super) fn has_expired(&self) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= self.now)
    }

    pub(super) fn wake_at(&mut self, time: Timestamp) {
        self.next = Some(self.next.map_or(time, |next| next.min(time)));
    }

    pub(super) fn note(&mut self, slot: &Slot<'_>, note: Note) {
        self.notes.push(note.at(slot.field_path()));
    }

    pub(super) fn is_simulated(&self) -> bool {
        self.runtime.name() == sim::NAME
    }

    pub(super) fn is_up(&self) -> bool {
        self.refusal.is_none() && self.sandbox.as_ref().is_some_and(|sandbox| sandbox.ready)
    }

    /// A sandbox that has stopped may no longer know it.
    pub(super) fn address(&self) -> Option<&str> {
        let current = self.sandbox.as_ref().map(|sandbox| sandbox.address.as_str()).filter(|it| !it.is_empty());
        current.or_else(|| self.pod.status.as_ref()?.pod_ip.as_deref())
    }

    pub(super) fn dir(&self) -> PathBuf {
        self.kubelet.pods_dir.join(self.pod.uid())
    }

    /// As upstream's messages name a pod.
    pub(super) fn title(&self) -> String {
        format!("{}_{}({})", self.pod.name(), self.pod.namespace(), self.pod.uid())
    }
}
