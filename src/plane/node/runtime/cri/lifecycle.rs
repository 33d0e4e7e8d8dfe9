//! Makes, reports and removes sandboxes and their containers.

use jiff::Timestamp;

use super::Cri;
use super::config::{self, IMAGE_DIGEST, IMAGE_NAME};
use super::messages::*;
use crate::error::plain;
use crate::informer::Watched;
use crate::plane::node::NODE_ADDRESS;
use crate::plane::node::runtime::{ContainerSpec, Exit, Failure, Run, Sandbox, SandboxSpec};
use crate::sys::files;
use crate::sys::mounts::Pinned;

impl Cri {
    pub(super) async fn report(&self, uid: &str) -> Result<Option<Sandbox>, Failure> {
        let Some(latest) = self.client.sandboxes(Some(uid)).await?.pop() else { return Ok(None) };
        let Some(report) = self.client.if_there(PodSandboxStatus { id: latest.id.clone() }).await? else {
            return Ok(None);
        };
        let (ready, mut address, mut runs) = (latest.state == SANDBOX_READY, report.status.network.ip, Vec::new());
        if ready && address.is_empty() {
            NODE_ADDRESS.clone_into(&mut address);
        }
        let mut inherited = 0;
        for container in self.client.containers(Some(uid), None).await? {
            let status = self.client.if_there(ContainerStatus { id: container.id.clone() }).await?;
            let Some(status) = status.map(|it| it.status).filter(|it| it.state != CONTAINER_CREATED) else { continue };
            if status.state == CONTAINER_RUNNING && ready && container.sandbox_id == latest.id {
                self.exits.expect(&container.id, &latest.id, uid);
            }
            inherited += usize::from(container.sandbox_id != latest.id);
            runs.push(run(container, status));
        }
        Ok(Some(Sandbox { address, ready, runs, inherited }))
    }

    pub(super) async fn ready_sandbox(&self, uid: &str) -> Result<PodSandbox, Failure> {
        let latest = self.client.sandboxes(Some(uid)).await?.pop();
        latest.filter(|it| it.state == SANDBOX_READY).ok_or_else(|| Failure("the pod's sandbox is not running".into()))
    }

    fn sandbox_config(&self, spec: &SandboxSpec, attempt: u32) -> Option<SandboxConfig> {
        Some(config::sandbox(spec, attempt, self.client.labels(Some(spec.pod.uid())), self.cgroup_parent))
    }

    pub(super) async fn ensure_sandbox(&self, spec: &SandboxSpec) -> Result<(), Failure> {
        let (client, pod) = (&self.client, Some(spec.pod.uid()));
        let earlier = client.sandboxes(pod).await?;
        if earlier.last().is_some_and(|sandbox| sandbox.state == SANDBOX_READY) {
            return Ok(());
        }
        let attempt = earlier.last().map_or(0, |sandbox| sandbox.metadata.attempt.saturating_add(1));
        for PodSandbox { id, .. } in earlier {
            // It stays as long as it holds the exit of a run.
            let is_needed = client.containers(pod, None).await?.iter().any(|container| container.sandbox_id == id);
            if is_needed { client.stop(id).await? } else { client.remove(id).await? }
        }
        client.channel.call(RunPodSandbox { config: self.sandbox_config(spec, attempt) }).await?;
        Ok(())
    }

    pub(super) async fn end_sandboxes(&self, uid: &str, remove: bool) -> Result<(), Failure> {
        for PodSandbox { id, .. } in self.client.sandboxes(Some(uid)).await? {
            if remove { self.client.remove(id).await? } else { self.client.stop(id).await? }
        }
        Ok(())
    }

    /// The runtime follows a path anew, and by then another container could have made a subPath a link.
    fn pin_parts(&self, spec: &ContainerSpec, config: &mut ContainerConfig) -> Result<Vec<Pinned>, Failure> {
        let parts = spec.mounts.iter().zip(&mut config.mounts).filter(|(mount, _)| mount.is_part);
        let pins = parts.map(|(mount, given)| {
            let refusal = |cause: String| Failure(format!("cannot mount the subPath for {}: {cause}", mount.container));
            files::create_private_dir(&self.pins).map_err(|cause| refusal(cause.message))?;
            let pinned = Pinned::new(&mount.host, &self.pins).map_err(|cause| refusal(plain(&cause)))?;
            given.host_path = pinned.0.display().to_string();
            Ok(pinned)
        });
        pins.collect()
    }

    pub(super) async fn start(&self, sandbox: &SandboxSpec, spec: &ContainerSpec) -> Result<(), Failure> {
        let (client, uid) = (&self.client, sandbox.pod.uid());
        let (place, others) = (self.ready_sandbox(uid).await?, client.containers(Some(uid), None).await?);
        let mut config = config::container(sandbox, spec, client.labels(Some(uid)), &others);
        let _pins = self.pin_parts(spec, &mut config)?;
        // Beside the older runs go one that a stopped plane never started, and one whose state was lost.
        let earlier = others.iter().filter(|other| other.metadata.name == spec.name);
        let is_whole = |it: &&Container| it.state == CONTAINER_EXITED && it.metadata.attempt < config.metadata.attempt;
        let kept = earlier.clone().rfind(is_whole).map(|previous| &previous.id);
        for spent in earlier.filter(|other| Some(&other.id) != kept) {
            client.if_there(RemoveContainer { id: spent.id.clone() }).await?;
        }
        let sandbox_config = self.sandbox_config(sandbox, place.metadata.attempt);
        let request = CreateContainer { sandbox_id: place.id.clone(), config: Some(config), sandbox_config };
        let Id { id } = client.channel.call(request).await?;
        match client.channel.call(StartContainer { id: id.clone() }).await {
            Ok(()) => self.exits.expect(&id, &place.id, uid),
            Err(refusal) => match client.channel.call(ContainerStatus { id }).await {
                Ok(report) if report.status.state == CONTAINER_EXITED => {}
                _ => return Err(refusal.into()),
            },
        }
        Ok(())
    }
}

fn run(container: Container, mut status: ContainerState) -> Run {
    const KILLED: i32 = 137;
    let time = |nanoseconds: i64| Timestamp::from_nanosecond(nanoseconds.into()).ok().filter(|_| nanoseconds > 0);
    let started = time(status.started_at).or(time(container.created_at)).unwrap_or_default();
    let at = time(status.finished_at).unwrap_or(started);
    let exit = match status.state {
        CONTAINER_RUNNING => None,
        CONTAINER_EXITED => Some(Exit {
            reason: Some(status.reason).filter(|reason| !["", "Completed", "Error"].contains(&reason.as_str())),
            message: Some(status.message).filter(|message| !message.is_empty()),
            ..Exit::new(status.exit_code, at)
        }),
        _ => Some(Exit { reason: Some("ContainerStatusUnknown".into()), ..Exit::new(KILLED, at) }),
    };
    Run {
        container: container.metadata.name,
        id: container.id,
        image: status.annotations.remove(IMAGE_NAME).unwrap_or_default(),
        image_id: status.annotations.remove(IMAGE_DIGEST).unwrap_or_default(),
        attempt: container.metadata.attempt.try_into().unwrap_or(i32::MAX),
        started,
        exit,
    }
}
