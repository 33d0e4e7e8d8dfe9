//! A runtime that runs nothing: an init container or a Job's exits 0 at once, and any other lasts until stopped.

use std::collections::{HashMap, HashSet};
use std::net::Ipv4Addr;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::{Container, ContainerStatus, Pod};
use parking_lot::Mutex;
use tokio::sync::watch;

use super::{Exit, Log, LogLine, Run, Runtime, Sandbox};
use crate::informer::Watched;
use crate::model::kube::pod::is_sidecar;
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::clock::Clock;
use crate::plane::controllers::Typed;
use crate::plane::node::NODE_ADDRESS;

pub(crate) const NAME: &str = "sim";

/// From 10.244.0.0/16. Nothing answers there.
const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(10, 244, 0, 2);
const ADDRESSES: u32 = 0xfffd;

pub(in crate::plane::node) struct Sim {
    clock: Clock,
    /// A channel each, so that a followed log hears of the end.
    sandboxes: Mutex<HashMap<String, watch::Sender<Sandbox>>>,
}

impl Sim {
    /// The pods' own statuses are the simulation's memory, so a restart of the plane restarts no pod.
    pub(in crate::plane::node) fn resuming(pods: &[Arc<Pod>], clock: Clock) -> Self {
        let resume = |pod: &Arc<Pod>| {
            let status = pod.status.as_ref()?;
            let runs = status
                .init_container_statuses
                .iter()
                .chain(&status.container_statuses)
                .flatten()
                .filter_map(recall)
                .collect();
            Some((pod.uid().to_owned(), watch::Sender::new(Sandbox { address: status.pod_ip.clone()?, runs })))
        };
        Self { clock, sandboxes: Mutex::new(pods.iter().filter_map(resume).collect()) }
    }

    fn change(&self, uid: &str, edit: impl FnOnce(&mut Sandbox)) {
        if let Some(sandbox) = self.sandboxes.lock().get(uid) {
            sandbox.send_modify(edit);
        }
    }
}

fn recall(status: &ContainerStatus) -> Option<Run> {
    let state = status.state.as_ref()?;
    let (started, exit) = match (&state.running, &state.terminated) {
        (Some(running), _) => (running.started_at.as_ref()?, None),
        (_, Some(ended)) => {
            (ended.started_at.as_ref()?, Some(Exit { code: ended.exit_code, at: ended.finished_at.as_ref()?.0 }))
        }
        _ => return None,
    };
    let (container, id, image) = (status.name.clone(), status.container_id.clone()?, status.image.clone());
    Some(Run { container, id, image, attempt: status.restart_count, started: started.0, exit })
}

impl Runtime for Sim {
    fn version(&self) -> String {
        format!("{NAME}://simulated")
    }

    async fn sandbox(&self, uid: &str) -> ApiResult<Option<Sandbox>> {
        Ok(self.sandboxes.lock().get(uid).map(|sandbox| sandbox.borrow().clone()))
    }

    async fn run_sandbox(&self, pod: &Pod) -> ApiResult<()> {
        let mut sandboxes = self.sandboxes.lock();
        if sandboxes.contains_key(pod.uid()) {
            return Ok(());
        }
        let address = if pod.spec.as_ref().is_some_and(|spec| spec.host_network == Some(true)) {
            NODE_ADDRESS.to_owned()
        } else {
            let taken: HashSet<_> = sandboxes.values().map(|sandbox| sandbox.borrow().address.clone()).collect();
            let mut all =
                (0..ADDRESSES).map(|offset| Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits() + offset).to_string());
            all.find(|address| !taken.contains(address)).ok_or_else(|| ApiError::internal("no pod address is free"))?
        };
        sandboxes.insert(pod.uid().to_owned(), watch::Sender::new(Sandbox { address, runs: Vec::new() }));
        Ok(())
    }

    async fn start_container(&self, pod: &Pod, container: &Container) -> ApiResult<()> {
        let mut inits = pod.spec.iter().flat_map(|spec| spec.init_containers.iter().flatten());
        let is_task = inits.any(|init| init.name == container.name) || pod.controller_key::<Job>().is_some();
        let ends_at_once = is_task && !is_sidecar(container);
        let now = self.clock.now();
        self.change(pod.uid(), |sandbox| {
            let attempt = sandbox.run_of(&container.name).map_or(0, |earlier| earlier.attempt.saturating_add(1));
            sandbox.runs.retain(|run| run.container != container.name);
            sandbox.runs.push(Run {
                container: container.name.clone(),
                id: format!("{NAME}://{}", uuid::Uuid::new_v4().simple()),
                image: container.image.clone().unwrap_or_default(),
                attempt,
                started: now,
                exit: ends_at_once.then_some(Exit { code: 0, at: now }),
            });
        });
        Ok(())
    }

    async fn stop_sandbox(&self, uid: &str) -> ApiResult<()> {
        let exit = Exit { code: 0, at: self.clock.now() };
        self.change(uid, |sandbox| sandbox.runs.iter_mut().for_each(|run| run.exit = run.exit.or(Some(exit))));
        Ok(())
    }

    async fn remove_sandbox(&self, uid: &str) -> ApiResult<()> {
        self.sandboxes.lock().remove(uid);
        Ok(())
    }

    fn log(&self, uid: &str, container: &str) -> Option<Log> {
        let mut sandbox = self.sandboxes.lock().get(uid)?.subscribe();
        let run = sandbox.borrow().run_of(container)?.clone();
        let text = format!("This container is simulated: cairn's {NAME} runtime did not pull or run {}.", run.image);
        let so_far = vec![LogLine { at: run.started, text }];
        let ended = async move {
            // An error means that the sandbox is gone, which ends the log too.
            let _ =
                sandbox.wait_for(|now| now.runs.iter().all(|other| other.id != run.id || other.exit.is_some())).await;
        };
        Some(Log { so_far, to_come: stream::pending().take_until(ended).boxed() })
    }
}
