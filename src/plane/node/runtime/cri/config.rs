//! The kubelet's specs as CRI's configurations.

use k8s_openapi::api::core::v1::{ContainerPort, PodSpec};

use super::messages::*;
use crate::informer::Watched;
use crate::plane::controllers::Typed;
use crate::plane::node::runtime::dns::Dns;
use crate::plane::node::runtime::spec::{MASKED_PATHS, READ_ONLY_PATHS};
use crate::plane::node::runtime::{ContainerSpec, Limits, SandboxSpec};

/// On a container, since a runtime reports an image by whichever of its names it likes.
pub(super) const IMAGE_NAME: &str = "cairn.local/image";
pub(super) const IMAGE_DIGEST: &str = "cairn.local/image-id";

/// Whose namespace a container is in.
const OF_POD: i32 = 0;
const OF_CONTAINER: i32 = 1;
const OF_NODE: i32 = 2;
const OF_TARGET: i32 = 3;

/// `labels` say whose it is.
pub(super) fn sandbox(spec: &SandboxSpec, attempt: u32, mut labels: Map, cgroup_parent: &str) -> SandboxConfig {
    let (pod, absent) = (&spec.pod, PodSpec::default());
    let asked = pod.spec.as_ref().unwrap_or(&absent);
    let (name, namespace) = (pod.name().to_owned(), pod.namespace().to_owned());
    labels.insert("io.kubernetes.pod.name".into(), name.clone());
    labels.insert("io.kubernetes.pod.namespace".into(), namespace.clone());
    let containers = || asked.containers.iter().chain(asked.init_containers.iter().flatten());
    let contexts = containers().map(|container| &container.security_context);
    let contexts = contexts.chain(asked.ephemeral_containers.iter().flatten().map(|it| &it.security_context));
    let security = SandboxSecurity {
        namespaces: Some(namespaces(asked)),
        privileged: contexts.flatten().any(|context| context.privileged == Some(true)),
    };
    let sysctls = asked.security_context.iter().flat_map(|context| context.sysctls.iter().flatten());
    let Dns { servers, searches, options } = Dns::of(asked, asked.host_network != Some(true));
    SandboxConfig {
        metadata: Some(SandboxMetadata { name, uid: pod.uid().to_owned(), namespace, attempt }),
        // On the node's network a pod has the node's name too.
        hostname: if asked.host_network == Some(true) { String::new() } else { spec.hostname.clone() },
        log_directory: spec.dir.display().to_string(),
        dns: DnsConfig { servers, searches, options },
        port_mappings: containers().flat_map(|it| it.ports.iter().flatten()).filter_map(port_mapping).collect(),
        labels,
        annotations: pod.metadata.annotations.clone().unwrap_or_default(),
        linux: Some(LinuxSandbox {
            cgroup_parent: cgroup_parent.to_owned(),
            security: Some(security),
            sysctls: sysctls.map(|sysctl| (sysctl.name.clone(), sysctl.value.clone())).collect(),
        }),
    }
}

fn port_mapping(port: &ContainerPort) -> Option<PortMapping> {
    let protocol = ["TCP", "UDP", "SCTP"].iter().position(|name| port.protocol.as_deref() == Some(name));
    Some(PortMapping {
        protocol: protocol.unwrap_or_default() as i32,
        container_port: port.container_port,
        host_port: port.host_port.filter(|port| *port > 0)?,
        host_ip: port.host_ip.clone().unwrap_or_default(),
    })
}

fn namespaces(pod: &PodSpec) -> Namespaces {
    let mode = |of_node: Option<bool>, otherwise| if of_node == Some(true) { OF_NODE } else { otherwise };
    let processes = if pod.share_process_namespace == Some(true) { OF_POD } else { OF_CONTAINER };
    Namespaces {
        network: mode(pod.host_network, OF_POD),
        pid: mode(pod.host_pid, processes),
        ipc: mode(pod.host_ipc, OF_POD),
        target_id: String::new(),
    }
}

/// `others` are the pod's containers so far, of which a debugging one may want to see one's processes.
pub(super) fn container(
    sandbox: &SandboxSpec,
    spec: &ContainerSpec,
    mut labels: Map,
    others: &[Container],
) -> ContainerConfig {
    let mut namespaces = sandbox.pod.spec.as_ref().map(namespaces).unwrap_or_default();
    let mut ephemeral = sandbox.pod.spec.iter().flat_map(|pod| pod.ephemeral_containers.iter().flatten());
    let target = ephemeral.find(|it| it.name == spec.name).and_then(|it| it.target_container_name.as_ref());
    let target = others.iter().rfind(|other| Some(&other.metadata.name) == target);
    if let Some(target) = target.filter(|_| namespaces.pid == OF_CONTAINER) {
        (namespaces.pid, namespaces.target_id) = (OF_TARGET, target.id.clone());
    }
    labels.insert("io.kubernetes.container.name".into(), spec.name.clone());
    let mounts = spec.mounts.iter().map(|mount| Mount {
        container_path: mount.container.clone(),
        host_path: mount.host.display().to_string(),
        readonly: mount.read_only,
    });
    let images = [(IMAGE_NAME, &spec.image_name), (IMAGE_DIGEST, &spec.image.digest)];
    ContainerConfig {
        metadata: ContainerMetadata { name: spec.name.clone(), attempt: spec.attempt.unsigned_abs() },
        image: ImageSpec { image: spec.image.id.clone() },
        command: spec.command.clone(),
        args: spec.args.clone(),
        working_dir: spec.working_dir.clone().unwrap_or_default(),
        envs: spec.env.iter().cloned().map(|(key, value)| Variable { key, value }).collect(),
        mounts: mounts.collect(),
        labels,
        annotations: images.map(|(key, value)| (key.to_owned(), value.clone())).into(),
        log_path: spec.log.strip_prefix(&sandbox.dir).unwrap_or(&spec.log).display().to_string(),
        stdin: spec.stdin,
        stdin_once: spec.stdin_once,
        tty: spec.tty,
        linux: LinuxContainer { resources: resources(&spec.limits), security: security(spec, namespaces) },
    }
}

fn resources(limits: &Limits) -> Resources {
    const PERIOD_MICROS: i64 = 100_000;
    let quota = limits.cpu_limit_millis.filter(|millis| *millis > 0);
    let quota = quota.map(|millis| millis.saturating_mul(PERIOD_MICROS / 1000).max(1000));
    Resources {
        cpu_period: quota.map_or(0, |_| PERIOD_MICROS),
        cpu_quota: quota.unwrap_or_default(),
        cpu_shares: (limits.cpu_request_millis.unwrap_or_default().saturating_mul(1024) / 1000).clamp(2, 1 << 18),
        memory_limit: limits.memory_bytes.unwrap_or_default(),
    }
}

fn security(spec: &ContainerSpec, namespaces: Namespaces) -> ContainerSecurity {
    const RUNTIME_DEFAULT: i32 = 0;
    const UNCONFINED: i32 = 1;
    let (asked, image_user) = (&spec.security, &spec.image.user);
    let (user, username) = match (asked.user, asked.group) {
        // CRI takes no group without a user.
        (None, Some(_)) if image_user.is_empty() => (Some(0), String::new()),
        (None, Some(_)) => {
            image_user.parse().map_or_else(|_| (None, image_user.clone()), |id| (Some(id), String::new()))
        }
        (user, _) => (user, String::new()),
    };
    let owned = |paths: &[&str]| paths.iter().map(|path| (*path).to_owned()).collect();
    ContainerSecurity {
        capabilities: Capabilities { add: asked.add_capabilities.clone(), drop: asked.drop_capabilities.clone() },
        privileged: asked.privileged,
        namespaces,
        user: user.map(|value| Number { value }),
        username,
        group: asked.group.map(|value| Number { value }),
        supplemental_groups: asked.supplemental_groups.clone(),
        readonly_rootfs: asked.read_only_root,
        no_new_privs: asked.no_new_privileges,
        masked_paths: owned(MASKED_PATHS),
        readonly_paths: owned(READ_ONLY_PATHS),
        seccomp: SecurityProfile { kind: if asked.default_seccomp { RUNTIME_DEFAULT } else { UNCONFINED } },
    }
}
