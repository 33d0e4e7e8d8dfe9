//! One simulated pod. Its runs hold their exits in advance, so what it shows is a function of the time.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::{ContainerState, ContainerStatus, Pod};

use super::NAME;
use super::rules::Rules;
use crate::informer::Watched;
use crate::model::kube::pod::{has_finished, is_sidecar};
use crate::model::kube::script::{Ending, Script};
use crate::plane::controllers::Typed;
use crate::plane::node::runtime::{Exit, Run, Sandbox};

const KILLED: i32 = 137;

pub(super) struct Stage {
    /// The pod's, as `NAMESPACE/NAME`.
    pub(super) key: String,
    pub(super) made: Timestamp,
    pub(super) address: String,
    pub(super) ready: bool,
    /// Oldest first.
    pub(super) acts: Vec<Act>,
}

/// A run and its script.
pub(super) struct Act {
    /// Its exit may be still to come.
    pub(super) run: Run,
    pub(super) script: Arc<Script>,
    is_stopping: bool,
}

impl Stage {
    /// The pod's own status is the simulation's memory, so a restart of the plane restarts no container.
    pub(super) fn recalled(pod: &Pod, rules: &Rules) -> Option<Self> {
        let status = pod.status.as_ref()?;
        let lists = [&status.init_container_statuses, &status.container_statuses, &status.ephemeral_container_statuses];
        let mut acts = Vec::new();
        for container in lists.into_iter().flatten().flatten() {
            if container.container_id.as_deref().is_some_and(|id| own_id(id).is_none()) {
                return None;
            }
            let script = Arc::new(rules.script(pod, &container.name).unwrap_or_default());
            acts.extend(runs_of(container).map(|run| Act::new(run, script.clone(), pod)));
        }
        let (made, address) = (status.start_time.as_ref()?.0, status.pod_ip.clone()?);
        Some(Self { key: pod.key(), made, address, ready: !has_finished(pod), acts })
    }

    pub(super) fn shown(&self, now: Timestamp) -> Sandbox {
        let runs = self.acts.iter().map(|act| Run { exit: act.exit_by(now).cloned(), ..act.run.clone() });
        Sandbox { address: self.address.clone(), ready: self.ready, runs: runs.collect(), inherited: 0 }
    }

    pub(super) fn act(&self, id: &str) -> Option<&Act> {
        self.acts.iter().find(|act| act.run.id == id)
    }

    /// Keeps the container's run before it, and no older one.
    pub(super) fn begin(&mut self, act: Act) {
        let is_same = |other: &Act| other.run.container == act.run.container;
        let before = self.acts.iter().rfind(|other| is_same(other)).map(|other| other.run.id.clone());
        self.acts.retain(|other| !is_same(other) || Some(&other.run.id) == before.as_ref());
        self.acts.push(act);
    }

    /// Since when a container that has never run could have started. `None` if it has run.
    pub(super) fn turn_of(&self, pod: &Pod, container: &str) -> Option<Timestamp> {
        let inits = || pod.spec.iter().flat_map(|spec| spec.init_containers.iter().flatten());
        let made_way = self.acts.iter().filter_map(|Act { run, .. }| {
            let init = inits().find(|init| init.name == run.container)?;
            if is_sidecar(init) { (run.attempt == 0).then_some(run.started) } else { Some(run.exit.as_ref()?.at) }
        });
        let is_new = self.acts.iter().all(|act| act.run.container != container);
        is_new.then(|| made_way.fold(self.made, Timestamp::max))
    }

    pub(super) fn next_exit(&self, now: Timestamp) -> Option<Timestamp> {
        self.acts.iter().filter_map(|act| Some(act.run.exit.as_ref()?.at)).filter(|at| *at > now).min()
    }
}

impl Act {
    pub(super) fn new(mut run: Run, script: Arc<Script>, pod: &Pod) -> Self {
        run.exit = run.exit.take().or_else(|| scripted_exit(&run, &script, pod));
        Self { run, script, is_stopping: false }
    }

    pub(super) fn exit_by(&self, now: Timestamp) -> Option<&Exit> {
        self.run.exit.as_ref().filter(|exit| exit.at <= now)
    }

    /// An exit that the new script puts in the past happens now.
    pub(super) fn rewrite(&mut self, script: Script, pod: &Pod, now: Timestamp) {
        if self.exit_by(now).is_some() || *self.script == script {
            return;
        }
        if !self.is_stopping {
            self.run.exit = scripted_exit(&self.run, &script, pod).map(|exit| Exit { at: exit.at.max(now), ..exit });
        }
        self.script = Arc::new(script);
    }

    /// Returns when it ends. Asking again never puts that off.
    pub(super) fn stop(&mut self, grace: Duration, now: Timestamp) -> Timestamp {
        let delay = self.script.stop_delay;
        let stopped = Exit::new(if delay > grace { KILLED } else { 0 }, now + delay.min(grace));
        self.is_stopping = true;
        let sooner = self.run.exit.take().filter(|exit| exit.at <= stopped.at);
        self.run.exit.insert(sooner.unwrap_or(stopped)).at
    }
}

fn scripted_exit(run: &Run, script: &Script, pod: &Pod) -> Option<Exit> {
    let (ending, age) = script.ending(run.attempt.try_into().unwrap_or(0), is_task(pod, &run.container));
    let at = run.started + age;
    match ending {
        Ending::Code(code) => Some(Exit::new(code.into(), at)),
        Ending::OutOfMemory => Some(Exit { reason: Some("OOMKilled".to_owned()), ..Exit::new(KILLED, at) }),
        Ending::Never => None,
    }
}

/// An init container, or one of a Job's own.
fn is_task(pod: &Pod, container: &str) -> bool {
    let Some(spec) = &pod.spec else { return false };
    match spec.init_containers.iter().flatten().find(|init| init.name == container) {
        Some(init) => !is_sidecar(init),
        None => pod.controller_key::<Job>().is_some() && spec.containers.iter().any(|main| main.name == container),
    }
}

fn own_id(container_id: &str) -> Option<&str> {
    container_id.strip_prefix(NAME)?.strip_prefix("://")
}

/// A container that waits to be restarted has its latest run as its last state.
fn runs_of(status: &ContainerStatus) -> impl Iterator<Item = Run> {
    let recall = |state: &Option<ContainerState>, attempt: i32| {
        let state = state.as_ref()?;
        let (id, started, exit) = match (&state.running, &state.terminated) {
            (Some(running), _) => (status.container_id.as_ref(), running.started_at.as_ref()?, None),
            (_, Some(ended)) => {
                let (reason, message) = (ended.reason.clone(), ended.message.clone());
                let exit = Exit { code: ended.exit_code, at: ended.finished_at.as_ref()?.0, reason, message };
                (ended.container_id.as_ref().or(status.container_id.as_ref()), ended.started_at.as_ref()?, Some(exit))
            }
            _ => return None,
        };
        let (container, id, image) = (status.name.clone(), own_id(id?)?.to_owned(), status.image.clone());
        Some(Run { container, id, image, image_id: String::new(), attempt, started: started.0, exit })
    };
    let latest = recall(&status.state, status.restart_count);
    let before = recall(&status.last_state, status.restart_count.saturating_sub(latest.is_some().into()));
    before.into_iter().chain(latest)
}
