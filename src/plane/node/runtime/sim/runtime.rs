//! The simulation in the shape of a container runtime.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;

use super::stage::{Act, Stage};
use super::{NAME, Sim};
use crate::informer::Watched;
use crate::model::kube::stream::{Connection, Stdio};
use crate::plane::node::NODE_ADDRESS;
use crate::plane::node::runtime::{
    Call, ContainerSpec, Failure, Image, ImageSource, Notify, Run, Runtime, Sandbox, SandboxSpec, Usage,
};

impl Runtime for Sim {
    fn name(&self) -> &'static str {
        NAME
    }

    fn version(&self) -> String {
        format!("{NAME}://simulated")
    }

    fn on_change(&self, notify: Notify) {
        self.notify.get_or_init(|| notify);
    }

    fn sandboxes(&self) -> Call<'_, Vec<String>> {
        Box::pin(async { Ok(self.stages.lock().keys().cloned().collect()) })
    }

    fn sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, Option<Sandbox>> {
        Box::pin(async move { Ok(self.read(uid, |stage| Some(stage.shown(self.clock.now())))) })
    }

    fn run_sandbox<'a>(&'a self, spec: &'a SandboxSpec) -> Call<'a, ()> {
        Box::pin(async move {
            let (pod, mut stages) = (&*spec.pod, self.stages.lock());
            if let Some(stage) = stages.get(pod.uid()) {
                stage.send_modify(|stage| stage.ready = true);
                return Ok(());
            }
            let address = if pod.spec.as_ref().is_some_and(|spec| spec.host_network == Some(true)) {
                NODE_ADDRESS.to_owned()
            } else {
                self.addresses.lock().take().ok_or_else(|| Failure("no pod address is free".to_owned()))?
            };
            let stage = Stage { key: pod.key(), made: self.clock.now(), address, ready: true, acts: Vec::new() };
            stages.insert(pod.uid().to_owned(), watch::Sender::new(stage));
            Ok(())
        })
    }

    fn stop_sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, ()> {
        Box::pin(async move {
            self.change(uid, |stage| {
                stage.ready = false;
                stage.acts.iter_mut().map(|act| act.stop(Duration::ZERO, self.clock.now())).max()
            });
            Ok(())
        })
    }

    fn remove_sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, ()> {
        Box::pin(async move {
            if let Some(stage) = self.stages.lock().remove(uid) {
                self.addresses.lock().free(&stage.borrow().address);
            }
            Ok(())
        })
    }

    fn image<'a>(&'a self, _: &'a ImageSource) -> Call<'a, Option<Image>> {
        Box::pin(async { Ok(Some(Image::default())) })
    }

    fn pull<'a>(&'a self, _: &'a SandboxSpec, _: &'a ImageSource) -> Call<'a, Image> {
        Box::pin(async { Ok(Image::default()) })
    }

    fn start_container<'a>(&'a self, sandbox: &'a SandboxSpec, container: &'a ContainerSpec) -> Call<'a, ()> {
        Box::pin(async move {
            let uid = sandbox.pod.uid();
            let exit_to_come = self.change(uid, |stage| {
                let (pod, now) = (self.pod_of(uid, stage).unwrap_or_else(|| sandbox.pod.clone()), self.clock.now());
                let run = Run {
                    container: container.name.clone(),
                    id: uuid::Uuid::new_v4().simple().to_string(),
                    image: container.image_name.clone(),
                    image_id: String::new(),
                    attempt: container.attempt,
                    started: now,
                    exit: None,
                };
                let script = self.script(&pod, &container.name).unwrap_or_default();
                stage.begin(Act::new(run, Arc::new(script), &pod));
                stage.next_exit(now)
            });
            if exit_to_come.is_some() {
                self.queue.add(uid.to_owned());
            }
            Ok(())
        })
    }

    /// The exit is reported even if the call is dropped.
    fn stop_container<'a>(&'a self, uid: &'a str, id: &'a str, grace: Duration) -> Call<'a, ()> {
        Box::pin(async move {
            let now = self.clock.now();
            let end =
                self.change(uid, |stage| Some(stage.acts.iter_mut().find(|act| act.run.id == id)?.stop(grace, now)));
            if let Some(end) = end.filter(|end| *end > now) {
                self.queue.add(uid.to_owned());
                self.clock.sleep_until(end).await;
            }
            Ok(())
        })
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
