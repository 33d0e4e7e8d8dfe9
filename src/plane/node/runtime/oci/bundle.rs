//! Writes down a container for runc, as the OCI runtime specification has it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use rustix::thread::CapabilitySet;
use serde_json::{Value, json};

use super::container::Container;
use super::host::Host;
use super::namespaces::{Kind, Namespaces};
use super::process::Process;
use super::user::User;
use super::{accounting, launch, mounts, rights};
use crate::plane::journal;
use crate::plane::node::images::Unpacked;
use crate::plane::node::runtime::spec::{MASKED_PATHS, READ_ONLY_PATHS};
use crate::plane::node::runtime::{ContainerSpec, SandboxSpec};

const USUAL_PATH: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

pub(super) struct Plan<'a> {
    pub(super) host: &'a Host,
    pub(super) sandbox: &'a SandboxSpec,
    /// Holds the files that the pod's containers share.
    pub(super) pod_folder: &'a Path,
    pub(super) namespaces: &'a Namespaces,
    pub(super) spec: &'a ContainerSpec,
    pub(super) image: &'a Unpacked,
    /// The runs so far, of which a debugging container may want to see one's processes.
    pub(super) others: &'a [Arc<Container>],
}

impl Plan<'_> {
    pub(super) fn configuration(&self) -> io::Result<Value> {
        let (security, capabilities) = (&self.spec.security, self.capabilities()?);
        let mut linux = json!({"namespaces": self.own_namespaces()?});
        if security.privileged && !self.host.rootless {
            linux["devices"] = mounts::host_devices(Path::new("/dev")).into();
        }
        if !security.privileged {
            (linux["maskedPaths"], linux["readonlyPaths"]) = (json!(MASKED_PATHS), json!(READ_ONLY_PATHS));
        }
        if security.default_seccomp && !security.privileged {
            linux["seccomp"] = rights::seccomp(capabilities);
        }
        let limits = &self.spec.limits;
        if self.host.runc.has_cgroups {
            linux["resources"] = accounting::resources(limits, security.privileged);
        } else if limits.memory_bytes.or(limits.cpu_limit_millis).is_some() {
            self.note("runs without its limits, since the plane may not make cgroups");
        }
        Ok(json!({
            "ociVersion": "1.0.2",
            "process": self.process(capabilities)?,
            "root": {"path": launch::ROOT, "readonly": security.read_only_root},
            "hostname": self.has(Kind::Uts).then_some(&self.sandbox.hostname),
            "mounts": mounts::of(self),
            "linux": linux,
        }))
    }

    pub(super) fn has(&self, kind: Kind) -> bool {
        self.namespaces.path(kind).is_some()
    }

    /// runc starts inside the pod's namespaces, so the container has those without their being listed.
    fn own_namespaces(&self) -> io::Result<Vec<Value>> {
        let mut all = vec![json!({"type": "mount"})];
        let path = |member: &Process| format!("/proc/{}/ns/pid", member.id.as_raw_nonzero());
        match &self.namespaces.init {
            Some((init, _)) => all.push(json!({"type": "pid", "path": path(init)})),
            None if self.sandbox.pod.spec.as_ref().is_none_or(|pod| pod.host_pid != Some(true)) => {
                all.push(json!({"type": "pid", "path": self.target()?.map(path)}));
            }
            None if self.host.runc.has_cgroups => {}
            // Nothing would tell the container's processes from the host's when it is to end.
            None => return Err(io::Error::other("hostPID needs a plane that may make cgroups; run it as root")),
        }
        if self.has(Kind::Uts) {
            // It sets a host name only in a namespace that is listed.
            all.push(json!({"type": "uts", "path": "/proc/self/ns/uts"}));
        }
        if self.host.runc.has_cgroups && accounting::is_unified() && !self.spec.security.privileged {
            all.push(json!({"type": "cgroup"}));
        }
        Ok(all)
    }

    /// The first process of the container that `debug --target` names.
    fn target(&self) -> io::Result<Option<&Process>> {
        let mut ephemeral = self.sandbox.pod.spec.iter().flat_map(|pod| pod.ephemeral_containers.iter().flatten());
        let name = ephemeral.find(|it| it.name == self.spec.name).and_then(|it| it.target_container_name.as_ref());
        let Some(name) = name.filter(|name| !name.is_empty()) else { return Ok(None) };
        let target = self.others.iter().rfind(|other| other.run.container == *name);
        target.ok_or_else(|| io::Error::other(format!("container {name} has not started")))?.process().map(Some)
    }

    fn capabilities(&self) -> io::Result<CapabilitySet> {
        let mut withheld = CapabilitySet::empty();
        // Raw sockets would show the host's traffic, and only cgroups keep a new device file from working.
        withheld.set(CapabilitySet::NET_RAW, self.host.network.is_none());
        withheld.set(CapabilitySet::MKNOD, !self.host.runc.has_cgroups);
        rights::capabilities(&self.spec.security, withheld, self.host.capabilities)
    }

    fn process(&self, mut capabilities: CapabilitySet) -> io::Result<Value> {
        let (spec, image) = (self.spec, &self.image.config);
        let arguments = match (spec.command.is_empty(), spec.args.is_empty()) {
            (true, true) => [&image.entrypoint[..], &image.cmd].concat(),
            (true, false) => [&image.entrypoint[..], &spec.args].concat(),
            (false, _) => [&spec.command[..], &spec.args].concat(),
        };
        if arguments.is_empty() {
            return Err(io::Error::other("no command specified"));
        }
        let mut user = User::find(&self.image.rootfs, &image.user, &spec.security)?;
        if self.host.rootless {
            if user.uid != 0 {
                self.note(&format!("runs as 0 without capabilities, not as {}: only root has several users", user.uid));
                capabilities = CapabilitySet::empty();
            }
            user = User::default();
        }
        let held = rights::names(capabilities);
        let folder = spec.working_dir.as_deref().filter(|folder| !folder.is_empty()).unwrap_or(&image.working_dir);
        let mut process = json!({
            "args": arguments,
            "env": self.environment(),
            "cwd": Path::new("/").join(folder),
            "user": user,
            "capabilities": {"bounding": held, "effective": held, "permitted": held},
            "noNewPrivileges": spec.security.no_new_privileges,
        });
        set_terminal(&mut process, spec.tty);
        Ok(process)
    }

    /// Of two values for a name, the later counts.
    fn environment(&self) -> Vec<String> {
        let ours = [("PATH", USUAL_PATH), ("HOSTNAME", self.sandbox.hostname.as_str())];
        let images = self.image.config.env.iter().filter_map(|pair| pair.split_once('='));
        let pods = self.spec.env.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let all: std::collections::BTreeMap<_, _> = ours.into_iter().chain(images).chain(pods).collect();
        all.iter().filter(|(name, _)| !name.is_empty()).map(|(name, value)| format!("{name}={value}")).collect()
    }

    /// For what was asked and cannot be had.
    fn note(&self, what: &str) {
        let pod = &self.sandbox.pod.metadata;
        let [namespace, name] = [&pod.namespace, &pod.name].map(|it| it.as_deref().unwrap_or_default());
        journal::info(format_args!("container {} of pod {namespace}/{name} {what}", self.spec.name));
    }
}

pub(super) fn set_terminal(process: &mut Value, tty: bool) {
    process["terminal"] = tty.into();
    let names_one = |pair: &Value| pair.as_str().is_some_and(|pair| pair.starts_with("TERM="));
    if let Some(env) = process["env"].as_array_mut().filter(|env| tty && !env.iter().any(names_one)) {
        env.push("TERM=xterm".into());
    }
}
