//! What is mounted in a container, and the files that a pod's containers share.

use std::fs;
use std::io;
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use k8s_openapi::api::core::v1::PodSpec;
use rustix::fs::StatVfsMountFlags;
use serde_json::{Value, json};

use super::bundle::Plan;
use super::namespaces::Kind;
use crate::plane::node::runtime::ContainerSpec;
use crate::plane::node::runtime::dns::Dns;

const SHARED_MEMORY: &str = "shm";
const HOSTNAME: &str = "hostname";
const RESOLVER: &str = "resolv.conf";

pub(super) fn write_shared_files(folder: &Path, pod: &PodSpec, hostname: &str, own_network: bool) -> io::Result<()> {
    fs::create_dir_all(folder.join(SHARED_MEMORY))?;
    fs::write(folder.join(HOSTNAME), format!("{hostname}\n"))?;
    fs::write(folder.join(RESOLVER), resolver(pod, own_network))?;
    let modes = [(SHARED_MEMORY, 0o1777), (HOSTNAME, 0o644), (RESOLVER, 0o644)];
    modes.iter().try_for_each(|(name, mode)| fs::set_permissions(folder.join(name), PermissionsExt::from_mode(*mode)))
}

fn resolver(pod: &PodSpec, own_network: bool) -> String {
    let Dns { servers, searches, options } = Dns::of(pod, own_network);
    let lists = [("search", searches), ("options", options)];
    let lists =
        lists.iter().filter(|(_, words)| !words.is_empty()).map(|(key, words)| format!("{key} {}\n", words.join(" ")));
    servers.iter().map(|server| format!("nameserver {server}\n")).chain(lists).collect()
}

pub(super) fn of(plan: &Plan) -> Vec<Value> {
    let special = |kind: &str, at: &str, options: &str| json!({"destination": at, "type": kind, "source": kind, "options": options.split(',').collect::<Vec<_>>()});
    let (security, rootless, own_ipc) = (&plan.spec.security, plan.host.rootless, plan.has(Kind::Ipc));
    let kernel = if security.privileged { "nosuid,noexec,nodev" } else { "nosuid,noexec,nodev,ro" };
    let terminal_group = if rootless { "" } else { ",gid=5" };
    let mut mounts = vec![
        special("proc", "/proc", "nosuid,noexec,nodev"),
        special("tmpfs", "/dev", "nosuid,strictatime,mode=755,size=65536k"),
        special("devpts", "/dev/pts", &format!("nosuid,noexec,newinstance,ptmxmode=0666,mode=0620{terminal_group}")),
        // Only the owner of the network may mount a sysfs of its own.
        if rootless { bind(Path::new("/sys"), "/sys", "rro") } else { special("sysfs", "/sys", kernel) },
    ];
    mounts.extend(plan.host.runc.has_cgroups.then(|| special("cgroup", "/sys/fs/cgroup", kernel)));
    mounts.extend((own_ipc || !rootless).then(|| special("mqueue", "/dev/mqueue", "nosuid,noexec,nodev")));
    let shared_memory = if own_ipc { plan.pod_folder.join(SHARED_MEMORY) } else { "/dev/shm".into() };
    mounts.push(bind(&shared_memory, "/dev/shm", "rw"));
    let access = |read_only| if read_only { "ro" } else { "rw" };
    for name in [HOSTNAME, RESOLVER] {
        mounts.push(bind(&plan.pod_folder.join(name), &format!("/etc/{name}"), access(security.read_only_root)));
    }
    // A volume replaces what it would hide.
    let is_hidden = |ours: &Value| {
        let at = Path::new(ours["destination"].as_str().unwrap_or_default());
        plan.spec.mounts.iter().any(|volume| at.starts_with(&volume.container))
    };
    mounts.retain(|ours| !is_hidden(ours));
    mounts.extend(plan.spec.mounts.iter().enumerate().map(|(index, volume)| {
        let mut mount = bind(&volume.host, &volume.container, access(volume.read_only));
        if volume.is_part {
            mount["source"] = json!(place_of_part(index));
        }
        mount
    }));
    mounts
}

/// Each `subPath`, with its place in the bundle.
pub(super) fn parts(spec: &ContainerSpec) -> Vec<(PathBuf, PathBuf)> {
    let parts = spec.mounts.iter().enumerate().filter(|(_, volume)| volume.is_part);
    parts.map(|(index, volume)| (volume.host.clone(), place_of_part(index))).collect()
}

fn place_of_part(index: usize) -> PathBuf {
    format!("part-{index}").into()
}

fn bind(source: &Path, at: &str, access: &str) -> Value {
    // A user namespace may not lift these, so a remount must repeat them.
    const KEPT: [(StatVfsMountFlags, &str); 3] = [
        (StatVfsMountFlags::NOSUID, "nosuid"),
        (StatVfsMountFlags::NODEV, "nodev"),
        (StatVfsMountFlags::NOEXEC, "noexec"),
    ];
    let flags = rustix::fs::statvfs(source).map_or(StatVfsMountFlags::empty(), |found| found.f_flag);
    let kept = KEPT.iter().filter(|(flag, _)| access == "ro" && flags.contains(*flag)).map(|(_, name)| *name);
    let options: Vec<_> = ["rbind", "rprivate", access].into_iter().chain(kept).collect();
    json!({"destination": Path::new("/").join(at), "type": "bind", "source": source.to_string_lossy(), "options": options})
}

/// For a privileged container, which has terminals of its own.
pub(super) fn host_devices(folder: &Path) -> Vec<Value> {
    const OWN: [&str; 6] = ["pts", "ptmx", "console", "shm", "mqueue", "fd"];
    let mut devices = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Some(found) = entry.metadata().ok().filter(|_| !OWN.iter().any(|own| entry.file_name() == *own)) else {
            continue;
        };
        let kind = found.file_type();
        if kind.is_dir() {
            devices.extend(host_devices(&entry.path()));
        } else if kind.is_block_device() || kind.is_char_device() {
            devices.push(json!({
                "path": entry.path().to_string_lossy(),
                "type": if kind.is_block_device() { "b" } else { "c" },
                "major": rustix::fs::major(found.rdev()),
                "minor": rustix::fs::minor(found.rdev()),
                "fileMode": found.mode() & 0o777,
                "uid": found.uid(),
                "gid": found.gid(),
            }));
        }
    }
    devices
}
