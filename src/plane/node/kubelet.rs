//! Brings each of the node's pods to what its spec asks, and reports what the runtime shows.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::SignedDuration;
use k8s_openapi::api::core::v1::{ConfigMap, Container, PersistentVolumeClaim, Pod, PodSpec, Secret};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::task::JoinSet;

use super::is_ours;
use super::pod_status::Observation;
use super::references::References;
use super::runtime::sim::Sim;
use super::runtime::{ContainerSpec, Runtime, SandboxSpec};
use crate::informer::{Watched, WorkQueue};
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::{has_finished, is_sidecar};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, Part};
use crate::plane::clock::Clock;
use crate::plane::controllers::{Cluster, Controller, Next, Note, Recorder, spawn, split_key};

pub(super) struct Kubelet {
    runtime: Arc<dyn Runtime>,
    pub(super) sim: Arc<Sim>,
    pods_dir: PathBuf,
    pods: Api<Pod>,
    references: References,
    recorder: Recorder,
    clock: Clock,
    /// The keys of pods that may be waiting for a ConfigMap, Secret or claim.
    starting: Arc<Mutex<HashSet<String>>>,
}

pub(super) fn start(
    cluster: &Arc<Cluster>,
    runtime: Arc<dyn Runtime>,
    sim: Arc<Sim>,
    pods_dir: PathBuf,
    tasks: &mut JoinSet<()>,
) -> Arc<Kubelet> {
    let (registry, queue, starting) =
        (&cluster.registry, Arc::<WorkQueue>::default(), Arc::<Mutex<HashSet<String>>>::default());
    let for_pods = queue.clone();
    // With the uid, a pod that is replaced under its name is still cleaned up.
    cluster.pods.on_change(move |delta| {
        if is_ours(delta.object()) {
            for_pods.add(format!("{}/{}", delta.object().uid(), delta.object().key()));
        }
    });
    let (for_config, waiting) = (queue.clone(), starting.clone());
    cluster.objects.on_change(move |delta| {
        let object = delta.object();
        if object.is::<ConfigMap>() || object.is::<Secret>() || object.is::<PersistentVolumeClaim>() {
            let is_near = |key: &&String| key.split('/').nth(1) == Some(&object.facets.namespace);
            waiting.lock().iter().filter(is_near).for_each(|key| for_config.add(key.clone()));
        }
    });
    let kubelet = Arc::new(Kubelet {
        runtime,
        sim,
        pods_dir,
        pods: Api::new(registry).managed_by("kubelet"),
        references: References::new(registry),
        recorder: Recorder::new(registry, Kubelet::NAME),
        clock: registry.clock.clone(),
        starting,
    });
    spawn(kubelet.clone(), queue, cluster, tasks);
    kubelet
}

impl Controller for Kubelet {
    const NAME: &'static str = "kubelet";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let (uid, rest) = split_key(key);
        let (namespace, name) = split_key(rest);
        self.starting.lock().remove(key);
        let pod = self.pods.get(namespace, name)?.filter(|pod| pod.uid() == uid);
        let Some((pod, spec)) = pod.as_ref().and_then(|pod| Some((pod, pod.spec.as_ref()?))) else {
            self.runtime.remove_sandbox(uid).await?;
            return Ok(None);
        };
        if pod.metadata.deletion_timestamp.is_some() {
            self.terminate(pod, spec).await?;
        } else if has_finished(pod) {
            self.runtime.stop_sandbox(uid).await?;
        } else if pod.status.as_ref().is_none_or(|status| status.start_time.is_none()) {
            // The pod is seen as accepted first; that write brings it back here.
            self.report(pod, spec, &[]).await?;
        } else if deadline(pod).is_some_and(|deadline| deadline <= self.clock.now()) {
            self.expire(pod, spec).await?;
        } else {
            // Before looking, so that a ConfigMap made meanwhile is not missed.
            self.starting.lock().insert(key.to_owned());
            if self.bring_up(pod, spec, namespace).await? {
                self.starting.lock().remove(key);
            }
            return Ok(deadline(pod));
        }
        Ok(None)
    }
}

impl Kubelet {
    pub(super) fn runtime_of(&self, _: &Pod) -> Arc<dyn Runtime> {
        self.runtime.clone()
    }

    /// Returns whether every container has been started.
    async fn bring_up(&self, pod: &Arc<Pod>, spec: &PodSpec, namespace: &str) -> ApiResult<bool> {
        let hostname = pod.metadata.name.clone().unwrap_or_default();
        let (wanted, pod) = (SandboxSpec { pod: pod.clone(), hostname, dir: self.pods_dir.join(pod.uid()) }, &**pod);
        let sandbox = self.runtime.sandbox(pod.uid()).await?;
        if sandbox.is_none() {
            if let Some(cause) = self.references.missing_for_volumes(pod, spec)? {
                self.recorder.record(pod, Note::warning("FailedMount", cause)).await;
                return Ok(false);
            }
            self.runtime.run_sandbox(&wanted).await?;
        }
        let mut misconfigured = Vec::new();
        for (container, is_init) in containers(spec) {
            let run = sandbox.as_ref().and_then(|sandbox| sandbox.run_of(&container.name));
            let runs_once = is_init && !is_sidecar(container);
            if run.is_some_and(|run| runs_once || Some(&run.image) == container.image.as_ref()) {
                continue;
            }
            if let Some(cause) = self.references.missing_for_environment(namespace, container)? {
                self.note(pod, container, is_init, Note::warning("Failed", format!("Error: {cause}"))).await;
                misconfigured.push((container.name.as_str(), cause));
                if is_init {
                    break;
                }
                continue;
            }
            let (name, image_name) = (container.name.clone(), container.image.clone().unwrap_or_default());
            let attempt = run.map_or(0, |run| run.attempt.saturating_add(1));
            self.runtime
                .start_container(&wanted, &ContainerSpec { name, image_name, attempt, ..ContainerSpec::default() })
                .await?;
            self.note(
                pod,
                container,
                is_init,
                Note::normal("Started", format!("Started container {}", container.name)),
            )
            .await;
        }
        let sandbox = self.runtime.sandbox(pod.uid()).await?;
        let has_exited =
            |main: &Container| sandbox.as_ref().and_then(|it| it.run_of(&main.name)?.exit.as_ref()).is_some();
        if spec.containers.iter().all(has_exited) {
            // Sidecars do not outlive the containers that they serve.
            self.runtime.stop_sandbox(pod.uid()).await?;
        }
        self.report(pod, spec, &misconfigured).await?;
        Ok(misconfigured.is_empty())
    }

    async fn terminate(&self, pod: &Pod, spec: &PodSpec) -> ApiResult<()> {
        let sandbox = self.runtime.sandbox(pod.uid()).await?;
        for (container, is_init) in containers(spec) {
            if sandbox
                .as_ref()
                .and_then(|sandbox| sandbox.run_of(&container.name))
                .is_some_and(|run| run.exit.is_none())
            {
                self.note(
                    pod,
                    container,
                    is_init,
                    Note::normal("Killing", format!("Stopping container {}", container.name)),
                )
                .await;
            }
        }
        self.runtime.stop_sandbox(pod.uid()).await?;
        if !has_finished(pod) {
            self.report(pod, spec, &[]).await?;
        }
        self.pods.delete(pod, Some(0)).await.map(drop)
    }

    async fn expire(&self, pod: &Pod, spec: &PodSpec) -> ApiResult<()> {
        let (reason, message) = ("DeadlineExceeded", "Pod was active on the node longer than the specified deadline");
        self.recorder.record(pod, Note::normal(reason, message)).await;
        self.runtime.stop_sandbox(pod.uid()).await?;
        let (sandbox, now) = (self.runtime.sandbox(pod.uid()).await?, self.clock.now());
        let observation = Observation { pod, spec, sandbox: sandbox.as_ref(), misconfigured: &[], expired: true, now };
        let write = |object: &mut Value| {
            observation.write(&mut object["status"]);
            object["status"].set("reason", reason);
            object["status"].set("message", message);
        };
        self.pods.edit(pod, Part::Status, write).await.map(drop)
    }

    async fn note(&self, pod: &Pod, container: &Container, is_init: bool, note: Note) {
        let list = if is_init { "initContainers" } else { "containers" };
        self.recorder.record(pod, note.at(format!("spec.{list}{{{}}}", container.name))).await;
    }

    async fn report(&self, pod: &Pod, spec: &PodSpec, misconfigured: &[(&str, String)]) -> ApiResult<()> {
        let sandbox = self.runtime.sandbox(pod.uid()).await?;
        let observation =
            Observation { pod, spec, sandbox: sandbox.as_ref(), misconfigured, expired: false, now: self.clock.now() };
        let write = |object: &mut Value| {
            // A finished pod stays finished, whoever said so.
            if !matches!(object["status"]["phase"].as_str(), Some("Succeeded" | "Failed")) {
                observation.write(&mut object["status"]);
            }
        };
        self.pods.edit(pod, Part::Status, write).await.map(drop)
    }
}

fn deadline(pod: &Pod) -> Next {
    let allowed = SignedDuration::from_secs(pod.spec.as_ref()?.active_deadline_seconds?);
    pod.status.as_ref()?.start_time.as_ref()?.0.checked_add(allowed).ok()
}

/// In starting order, each with whether it is an init container.
fn containers(spec: &PodSpec) -> Vec<(&Container, bool)> {
    let inits = spec.init_containers.iter().flatten().map(|container| (container, true));
    inits.chain(spec.containers.iter().map(|container| (container, false))).collect()
}
