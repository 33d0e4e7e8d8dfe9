//! A container of a pod, across its runs. The pod's status is its memory, and the runtime adds what is new.

use std::borrow::Cow;
use std::collections::HashMap;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{
    Container, ContainerState, ContainerStateRunning, ContainerStateTerminated, ContainerStateWaiting, ContainerStatus,
    Pod, PodSpec,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

use super::errand::Errand;
use super::image::{Fetched, Retry};
use super::probes::Gauge;
use super::stop::Stopping;
use crate::model::kube::pod::is_sidecar;

pub(super) const CRASH_LOOP: &str = "CrashLoopBackOff";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Init,
    Sidecar,
    Main,
    Ephemeral,
}

pub(super) enum Life {
    /// It has not run, or is an init container that has to run again.
    Unborn,
    Running(Timestamp),
    Ended(ContainerStateTerminated),
}

pub(super) struct Slot<'a> {
    pub(super) spec: Cow<'a, Container>,
    pub(super) role: Role,
    pub(super) life: Life,
    /// Of the latest run, with its scheme. `attempt`, `image` and `image_id` are that run's too.
    pub(super) id: Option<String>,
    pub(super) attempt: i32,
    pub(super) image: String,
    pub(super) image_id: String,
    /// How the run before the latest ended.
    pub(super) before: Option<ContainerStateTerminated>,
    /// Why its next run does not start.
    pub(super) waiting: Option<ContainerStateWaiting>,
    pub(super) has_started: bool,
    pub(super) is_ready: bool,
    /// One start a turn, so that each run shows in the status.
    pub(super) is_new: bool,
    pub(super) care: Care,
}

/// What the kubelet is doing for a container.
#[derive(Default)]
pub(super) struct Care {
    /// How often it has been restarted without a long run in between.
    pub(super) restarts: u32,
    /// It was stopped for a new image, and comes back whatever the restart policy.
    pub(super) is_replaced: bool,
    /// The image's name, and its pull.
    pub(super) pull: (String, Option<Errand<Fetched>>),
    pub(super) retry: Option<Retry>,
    pub(super) owes_post_start: bool,
    pub(super) run: RunCare,
}

/// The part that ends with the run.
#[derive(Default)]
pub(super) struct RunCare {
    pub(super) post_start: Option<Errand<Result<(), String>>>,
    pub(super) gauges: [Option<Gauge>; 3],
    pub(super) stopping: Option<Stopping>,
}

impl Care {
    pub(super) fn is_blank(&self) -> bool {
        let RunCare { post_start, gauges, stopping } = &self.run;
        let is_idle = post_start.is_none() && gauges.iter().all(Option::is_none) && stopping.is_none();
        is_idle && self.restarts == 0 && !self.is_replaced && self.pull.1.is_none() && self.retry.is_none()
    }
}

impl<'a> Slot<'a> {
    /// In starting order.
    pub(super) fn all(pod: &Pod, spec: &'a PodSpec, cares: &mut HashMap<String, Care>) -> Vec<Self> {
        let inits = spec.init_containers.iter().flatten();
        let inits = inits.map(|it| (Cow::Borrowed(it), if is_sidecar(it) { Role::Sidecar } else { Role::Init }));
        let mains = spec.containers.iter().map(|it| (Cow::Borrowed(it), Role::Main));
        // An ephemeral container has a container's fields, and one more.
        let ephemeral = spec.ephemeral_containers.iter().flatten().filter_map(|it| {
            Some((Cow::Owned(serde_json::to_value(it).and_then(serde_json::from_value).ok()?), Role::Ephemeral))
        });
        let recall = |(container, role): (Cow<'a, Container>, Role)| {
            let (status, care) = (status_of(pod, &container.name), cares.remove(&container.name));
            Self::recall(container, role, status.cloned().unwrap_or_default(), care)
        };
        inits.chain(mains).chain(ephemeral).map(recall).collect()
    }

    fn recall(spec: Cow<'a, Container>, role: Role, status: ContainerStatus, care: Option<Care>) -> Self {
        let ContainerState { running, terminated, waiting } = status.state.unwrap_or_default();
        let (life, before) = match (running, terminated, status.last_state.and_then(|state| state.terminated)) {
            (Some(running), _, last) => (Life::Running(running.started_at.map(|it| it.0).unwrap_or_default()), last),
            (_, Some(end), last) => (Life::Ended(end), last),
            // While a container waits, its last state is its latest run.
            (_, _, Some(end)) if role != Role::Init || end.exit_code != 0 => (Life::Ended(end), None),
            (_, _, last) => (Life::Unborn, last),
        };
        let backs_off = waiting.as_ref().is_some_and(|waiting| waiting.reason.as_deref() == Some(CRASH_LOOP));
        let restarts = if backs_off { status.restart_count.unsigned_abs() } else { 0 };
        Self {
            spec,
            role,
            life,
            id: status.container_id,
            attempt: status.restart_count,
            image: status.image,
            image_id: status.image_id,
            before,
            waiting,
            has_started: status.started == Some(true),
            is_ready: status.ready,
            is_new: false,
            care: care.unwrap_or_else(|| Care { restarts, ..Care::default() }),
        }
    }

    /// `idle` is the reason of one that waits for nothing in particular.
    pub(super) fn status(&self, idle: &str) -> ContainerStatus {
        let (mut state, mut last) = (ContainerState::default(), self.before.clone());
        let idle = || Some(ContainerStateWaiting { reason: Some(idle.into()), message: None });
        let (mut id, mut attempt) = (self.id.clone(), self.attempt);
        match (&self.life, self.waiting.clone()) {
            // Each turn learns of the run anew from the runtime, until the status can tell it.
            _ if self.is_in_post_start() => {
                state.waiting = idle();
                (id, attempt) = (last.as_ref().and_then(|end| end.container_id.clone()), (attempt - 1).max(0));
            }
            (Life::Running(since), _) => state.running = Some(ContainerStateRunning { started_at: Some(Time(*since)) }),
            (Life::Ended(end), None) => state.terminated = Some(end.clone()),
            (Life::Ended(end), waiting) => (state.waiting, last) = (waiting, Some(end.clone())),
            (Life::Unborn, waiting) => state.waiting = waiting.or_else(idle),
        }
        ContainerStatus {
            name: self.spec.name.clone(),
            state: Some(state),
            last_state: Some(ContainerState { terminated: last, ..ContainerState::default() }),
            ready: if self.role == Role::Init { self.exit_code() == Some(0) } else { self.is_ready },
            started: Some(self.has_started),
            restart_count: attempt,
            image: if self.id.is_some() { &self.image } else { self.wanted_image() }.to_owned(),
            image_id: self.image_id.clone(),
            container_id: id,
            ..ContainerStatus::default()
        }
    }

    /// Returns whether the cause is a new one.
    pub(super) fn wait(&mut self, reason: &str, message: &str) -> bool {
        let waiting = Some(ContainerStateWaiting { reason: Some(reason.into()), message: Some(message.into()) });
        std::mem::replace(&mut self.waiting, waiting) != self.waiting
    }

    pub(super) fn is_to_start(&self, pod: &PodSpec) -> bool {
        let Some(code) = self.exit_code() else { return self.is_unborn() };
        match (self.role, pod.restart_policy.as_deref()) {
            (Role::Ephemeral, _) => false,
            (Role::Sidecar, _) => true,
            _ if self.care.is_replaced => true,
            (_, Some("Never")) => false,
            (Role::Init, _) | (_, Some("OnFailure")) => code != 0,
            (Role::Main, _) => true,
        }
    }

    /// Whether the containers after it may start.
    pub(super) fn lets_pass(&self) -> bool {
        match self.role {
            Role::Init => self.exit_code() == Some(0),
            Role::Sidecar => self.has_started,
            Role::Main | Role::Ephemeral => true,
        }
    }

    pub(super) fn is_unborn(&self) -> bool {
        matches!(self.life, Life::Unborn)
    }

    /// As far as its status tells.
    pub(super) fn has_never_run(&self) -> bool {
        self.is_unborn() || (self.is_in_post_start() && self.before.is_none())
    }

    fn is_in_post_start(&self) -> bool {
        self.is_running() && self.care.run.post_start.is_some()
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.life, Life::Running(_))
    }

    pub(super) fn exit_code(&self) -> Option<i32> {
        if let Life::Ended(end) = &self.life { Some(end.exit_code) } else { None }
    }

    /// As the runtime knows it.
    pub(super) fn run_id(&self) -> &str {
        self.id.as_deref().and_then(|id| id.split_once("://")).map_or("", |(_, id)| id)
    }

    pub(super) fn next_attempt(&self) -> i32 {
        if self.id.is_some() { self.attempt.saturating_add(1) } else { 0 }
    }

    pub(super) fn wanted_image(&self) -> &str {
        self.spec.image.as_deref().unwrap_or_default()
    }

    pub(super) fn field_path(&self) -> String {
        let list = match self.role {
            Role::Init | Role::Sidecar => "initContainers",
            Role::Main => "containers",
            Role::Ephemeral => "ephemeralContainers",
        };
        format!("spec.{list}{{{}}}", self.spec.name)
    }
}

pub(in crate::plane::node) fn status_of<'a>(pod: &'a Pod, container: &str) -> Option<&'a ContainerStatus> {
    let status = pod.status.as_ref()?;
    let lists = [&status.container_statuses, &status.init_container_statuses, &status.ephemeral_container_statuses];
    lists.into_iter().flatten().flatten().find(|status| status.name == container)
}
