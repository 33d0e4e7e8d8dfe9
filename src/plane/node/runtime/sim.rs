//! A runtime that runs nothing: an init container or a Job's exits 0 at once, and any other lasts until stopped.

use std::collections::{HashMap, HashSet};
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, stream};
use jiff::Timestamp;
use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::{ContainerStatus, Pod};
use parking_lot::Mutex;
use tokio::sync::watch;

use super::{
    Call, ContainerSpec, Exit, Failure, Image, ImageSource, Notify, Run, Runtime, Sandbox, SandboxSpec, Usage,
};
use crate::informer::Watched;
use crate::model::kube::pod::is_sidecar;
use crate::model::kube::stream::{Connection, Stdio};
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
            Some((
                pod.uid().to_owned(),
                watch::Sender::new(Sandbox { address: status.pod_ip.clone()?, ready: true, runs }),
            ))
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
            (ended.started_at.as_ref()?, Some(Exit::new(ended.exit_code, ended.finished_at.as_ref()?.0)))
        }
        _ => return None,
    };
    let (container, id, image) =
        (status.name.clone(), status.container_id.as_ref()?.strip_prefix("sim://")?.to_owned(), status.image.clone());
    Some(Run { container, id, image, image_id: String::new(), attempt: status.restart_count, started: started.0, exit })
}

impl Runtime for Sim {
    fn version(&self) -> String {
        format!("{NAME}://simulated")
    }

    fn sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, Option<Sandbox>> {
        Box::pin(async move { Ok(self.sandboxes.lock().get(uid).map(|sandbox| sandbox.borrow().clone())) })
    }

    fn run_sandbox<'a>(&'a self, spec: &'a SandboxSpec) -> Call<'a, ()> {
        Box::pin(async move {
            let pod = &*spec.pod;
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
                all.find(|address| !taken.contains(address))
                    .ok_or_else(|| Failure("no pod address is free".to_owned()))?
            };
            sandboxes
                .insert(pod.uid().to_owned(), watch::Sender::new(Sandbox { address, ready: true, runs: Vec::new() }));
            Ok(())
        })
    }

    fn start_container<'a>(&'a self, sandbox: &'a SandboxSpec, container: &'a ContainerSpec) -> Call<'a, ()> {
        Box::pin(async move {
            let pod = &*sandbox.pod;
            let mut inits = pod.spec.iter().flat_map(|spec| spec.init_containers.iter().flatten());
            let init = inits.find(|init| init.name == container.name);
            let ends_at_once = init.map_or_else(|| pod.controller_key::<Job>().is_some(), |init| !is_sidecar(init));
            let now = self.clock.now();
            self.change(pod.uid(), |sandbox| {
                sandbox.runs.retain(|run| run.container != container.name);
                sandbox.runs.push(Run {
                    container: container.name.clone(),
                    id: uuid::Uuid::new_v4().simple().to_string(),
                    image: container.image_name.clone(),
                    image_id: String::new(),
                    attempt: container.attempt,
                    started: now,
                    exit: ends_at_once.then_some(Exit::new(0, now)),
                });
            });
            Ok(())
        })
    }

    fn stop_sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, ()> {
        Box::pin(async move {
            let exit = Exit::new(0, self.clock.now());
            self.change(uid, |sandbox| {
                sandbox.runs.iter_mut().for_each(|run| run.exit = run.exit.take().or(Some(exit.clone())))
            });
            Ok(())
        })
    }

    fn remove_sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, ()> {
        Box::pin(async move {
            self.sandboxes.lock().remove(uid);
            Ok(())
        })
    }

    fn name(&self) -> &'static str {
        NAME
    }

    fn on_change(&self, _: Notify) {}

    fn sandboxes(&self) -> Call<'_, Vec<String>> {
        Box::pin(async { Ok(self.sandboxes.lock().keys().cloned().collect()) })
    }

    fn image<'a>(&'a self, _: &'a ImageSource) -> Call<'a, Option<Image>> {
        Box::pin(async { Ok(Some(Image::default())) })
    }

    fn pull<'a>(&'a self, _: &'a SandboxSpec, _: &'a ImageSource) -> Call<'a, Image> {
        Box::pin(async { Ok(Image::default()) })
    }

    fn stop_container<'a>(&'a self, uid: &'a str, id: &'a str, _: Duration) -> Call<'a, ()> {
        self.change(uid, |sandbox| {
            for run in sandbox.runs.iter_mut().filter(|run| run.id == id) {
                run.exit.get_or_insert(Exit::new(0, self.clock.now()));
            }
        });
        Box::pin(async { Ok(()) })
    }

    fn exec<'a>(&'a self, _: &'a str, _: &'a str, _: &'a [String], _: Stdio) -> Call<'a, i32> {
        nothing_runs()
    }

    fn attach<'a>(&'a self, _: &'a str, _: &'a str, _: Stdio) -> Call<'a, ()> {
        nothing_runs()
    }

    fn connect<'a>(&'a self, _: &'a str, _: u16) -> Call<'a, Connection> {
        nothing_runs()
    }

    fn usage<'a>(&'a self, _: &'a str) -> Call<'a, Vec<Usage>> {
        Box::pin(async { Ok(Vec::new()) })
    }
}

fn nothing_runs<'a, T>() -> Call<'a, T> {
    let message =
        "this pod is simulated and runs nothing; for real pods, start the plane with `cairn local up --runtime oci`";
    Box::pin(async move { Err(Failure(message.to_owned())) })
}

pub(in crate::plane::node) struct LogLine {
    pub(in crate::plane::node) at: Timestamp,
    pub(in crate::plane::node) text: String,
}

pub(in crate::plane::node) struct Log {
    pub(in crate::plane::node) so_far: Vec<LogLine>,
    /// Ends when the container does.
    pub(in crate::plane::node) to_come: BoxStream<'static, LogLine>,
}

impl Sim {
    pub(in crate::plane::node) fn log(&self, uid: &str, container: &str) -> Option<Log> {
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
