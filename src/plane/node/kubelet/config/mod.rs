//! Turns a container of a pod into what a runtime starts. An error is the message that the container waits with.

mod downward;
mod environment;
mod mounts;
pub(super) mod objects;
mod security;

use k8s_openapi::api::core::v1::ResourceRequirements;

use super::slot::Slot;
use super::turn::Turn;
use crate::model::kube::pod::resources::{Amounts, CPU, MEMORY};
use crate::plane::node::logs;
use crate::plane::node::runtime::{ContainerSpec, Image, Limits};
use crate::sys::files;
use environment::{Variables, expand_all};

impl Turn<'_> {
    /// For a real container, it also makes the files that the container needs.
    pub(super) fn container_spec(
        &self,
        slot: &Slot<'_>,
        image: Image,
        env: Variables,
    ) -> Result<ContainerSpec, String> {
        let (container, attempt) = (&*slot.spec, slot.next_attempt());
        let security = self.security(container, &image)?;
        let (name, image_name) = (container.name.clone(), slot.wanted_image().to_owned());
        if self.is_simulated() {
            return Ok(ContainerSpec { name, image_name, attempt, ..ContainerSpec::default() });
        }
        let (dir, spent) = (self.dir(), attempt - 2);
        let log = logs::path(&dir, &name, attempt);
        // A restored pod may come to an attempt that it has had before.
        let stale = [log.clone(), logs::path(&dir, &name, spent), self.termination_file(&name, spent)];
        let cleared = stale.iter().try_for_each(|file| files::remove(file));
        cleared
            .and_then(|()| files::create_private_dir(log.parent().unwrap_or(&dir)))
            .map_err(|cause| cause.to_string())?;
        Ok(ContainerSpec {
            name,
            attempt,
            image,
            image_name,
            command: expand_all(&container.command, &env)?,
            args: expand_all(&container.args, &env)?,
            working_dir: container.working_dir.clone().filter(|dir| !dir.is_empty()),
            mounts: self.mounts(container, attempt, &env)?,
            env: env.into_iter().collect(),
            stdin: container.stdin == Some(true),
            stdin_once: container.stdin_once == Some(true),
            tty: container.tty == Some(true),
            log,
            security,
            limits: limits(container.resources.as_ref(), self.spec.resources.as_ref()),
        })
    }
}

/// A container with no limit of its own has the pod's.
fn limits(own: Option<&ResourceRequirements>, of_pod: Option<&ResourceRequirements>) -> Limits {
    let amount = |list, name| Some(Amounts::of(list).get(name)).filter(|amount| *amount > 0);
    let limit = |name| [own, of_pod].into_iter().flatten().find_map(|all| amount(all.limits.as_ref(), name));
    Limits {
        cpu_request_millis: own.and_then(|all| amount(all.requests.as_ref(), CPU)),
        cpu_limit_millis: limit(CPU),
        memory_bytes: limit(MEMORY),
    }
}
