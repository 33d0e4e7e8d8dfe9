//! What the kubelet asks a runtime to make.

use std::path::PathBuf;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Pod;

use super::Image;
use crate::model::secret::Secret;

pub(in crate::plane::node) struct SandboxSpec {
    pub(in crate::plane::node) pod: Arc<Pod>,
    pub(in crate::plane::node) hostname: String,
    /// The kubelet makes and removes it. Logs go to `logs/CONTAINER/ATTEMPT.log` in it.
    pub(in crate::plane::node) dir: PathBuf,
}

#[derive(Default)]
pub(in crate::plane::node) struct ContainerSpec {
    pub(in crate::plane::node) name: String,
    /// How many runs came before.
    pub(in crate::plane::node) attempt: i32,
    pub(in crate::plane::node) image: Image,
    /// As the pod wrote it.
    pub(in crate::plane::node) image_name: String,
    /// With `$(VAR)` expanded, like `args`. Empty means the image's, by CRI's rules.
    pub(in crate::plane::node) command: Vec<String>,
    pub(in crate::plane::node) args: Vec<String>,
    pub(in crate::plane::node) working_dir: Option<String>,
    pub(in crate::plane::node) env: Vec<(String, String)>,
    /// Volumes, `/etc/hosts` and the termination log, parents first.
    pub(in crate::plane::node) mounts: Vec<Mount>,
    pub(in crate::plane::node) stdin: bool,
    pub(in crate::plane::node) stdin_once: bool,
    pub(in crate::plane::node) tty: bool,
    /// To be appended to (`O_APPEND`) in CRI's format: `TIME stdout|stderr F|P text`. Its folder exists.
    pub(in crate::plane::node) log: PathBuf,
    pub(in crate::plane::node) security: Security,
    pub(in crate::plane::node) limits: Limits,
}

pub(in crate::plane::node) struct Mount {
    pub(in crate::plane::node) host: PathBuf,
    pub(in crate::plane::node) container: String,
    pub(in crate::plane::node) read_only: bool,
    /// A `subPath`: `host` had no link in it when it was checked, but a container may be changing it.
    pub(in crate::plane::node) is_part: bool,
}

#[derive(Default)]
pub(in crate::plane::node) struct Security {
    pub(in crate::plane::node) user: Option<i64>,
    pub(in crate::plane::node) group: Option<i64>,
    pub(in crate::plane::node) supplemental_groups: Vec<i64>,
    pub(in crate::plane::node) privileged: bool,
    pub(in crate::plane::node) read_only_root: bool,
    pub(in crate::plane::node) no_new_privileges: bool,
    pub(in crate::plane::node) add_capabilities: Vec<String>,
    pub(in crate::plane::node) drop_capabilities: Vec<String>,
    pub(in crate::plane::node) default_seccomp: bool,
}

#[derive(Default)]
pub(in crate::plane::node) struct Limits {
    pub(in crate::plane::node) cpu_request_millis: Option<i64>,
    pub(in crate::plane::node) cpu_limit_millis: Option<i64>,
    pub(in crate::plane::node) memory_bytes: Option<i64>,
}

/// Where an image is pulled from.
pub(in crate::plane::node) struct ImageSource {
    pub(in crate::plane::node) reference: String,
    pub(in crate::plane::node) login: Option<(String, Secret)>,
}

/// What the kubelet hides from a container that is not privileged.
pub(super) const MASKED_PATHS: &[&str] = &[
    "/proc/acpi",
    "/proc/asound",
    "/proc/interrupts",
    "/proc/kcore",
    "/proc/keys",
    "/proc/latency_stats",
    "/proc/sched_debug",
    "/proc/scsi",
    "/proc/timer_list",
    "/proc/timer_stats",
    "/sys/devices/virtual/powercap",
    "/sys/firmware",
];
pub(super) const READ_ONLY_PATHS: &[&str] = &["/proc/bus", "/proc/fs", "/proc/irq", "/proc/sys", "/proc/sysrq-trigger"];
