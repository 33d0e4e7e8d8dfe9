//! A container's limits and what it uses: from its cgroups, or without them from its processes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustix::fs::Access;
use serde::Deserialize;
use serde_json::{Value, json};

use super::process::Process;
use crate::plane::node::runtime::Limits;
use crate::sys::process::stat_fields;

const CPU_PERIOD_MICROSECONDS: i64 = 100_000;
/// `/proc` counts in hundredths of a second.
const TICK_NANOSECONDS: u64 = 10_000_000;

pub(super) fn is_unified() -> bool {
    Path::new("/sys/fs/cgroup/cgroup.controllers").exists()
}

pub(super) fn cgroups_are_writable() -> bool {
    rustix::fs::access(if is_unified() { "/sys/fs/cgroup" } else { "/sys/fs/cgroup/memory" }, Access::WRITE_OK).is_ok()
}

pub(super) fn resources(limits: &Limits, privileged: bool) -> Value {
    // runc adds the harmless devices to this rule.
    let mut resources = json!({"devices": [{"allow": privileged, "access": "rwm"}]});
    if let Some(bytes) = limits.memory_bytes.filter(|bytes| *bytes > 0) {
        let counts_swap = is_unified() || Path::new("/sys/fs/cgroup/memory/memory.memsw.limit_in_bytes").exists();
        resources["memory"] = json!({"limit": bytes, "swap": counts_swap.then_some(bytes)});
    }
    if let Some(millis) = limits.cpu_request_millis {
        resources["cpu"]["shares"] = json!((millis.saturating_mul(1024) / 1000).clamp(2, 262_144));
    }
    if let Some(millis) = limits.cpu_limit_millis.filter(|millis| *millis > 0) {
        resources["cpu"]["period"] = json!(CPU_PERIOD_MICROSECONDS);
        resources["cpu"]["quota"] = json!((millis.saturating_mul(CPU_PERIOD_MICROSECONDS) / 1000).max(1000));
    }
    resources
}

/// The part of runc's state that names a container's cgroups. Version 2's has the empty name.
#[derive(Default, Deserialize)]
pub(super) struct Cgroups {
    cgroup_paths: BTreeMap<String, PathBuf>,
}

impl Cgroups {
    pub(super) fn of(runc_root: &Path, id: &str) -> Self {
        let state = std::fs::read(runc_root.join(id).join("state.json")).unwrap_or_default();
        serde_json::from_slice(&state).unwrap_or_default()
    }

    /// The number after `key` in one of their files.
    fn number(&self, controller: &str, file: &str, key: &str) -> Option<u64> {
        number_after(&std::fs::read_to_string(self.cgroup_paths.get(controller)?.join(file)).ok()?, key)
    }

    pub(super) fn ran_out_of_memory(&self) -> bool {
        let old = || self.number("memory", "memory.oom_control", "oom_kill ");
        self.number("", "memory.events", "oom_kill ").or_else(old).is_some_and(|kills| kills > 0)
    }

    /// Nanoseconds of processor time, and the bytes of the working set.
    pub(super) fn usage(&self) -> Option<(u64, u64)> {
        let working_set = |controller, total, idle| {
            Some(self.number(controller, total, "")?.saturating_sub(self.number(controller, "memory.stat", idle)?))
        };
        let memory = working_set("memory", "memory.usage_in_bytes", "total_inactive_file ")
            .or_else(|| working_set("", "memory.current", "inactive_file "))?;
        let cpu = self.number("cpuacct", "cpuacct.usage", "");
        Some((cpu.or_else(|| Some(self.number("", "cpu.stat", "usage_usec ")? * 1000))?, memory))
    }
}

/// The same figures, summed over the processes that share a mount namespace with `first`.
pub(super) fn usage_of_processes(first: &Process) -> Option<(u64, u64)> {
    let mounts = |process: &Path| std::fs::read_link(process.join("ns/mnt")).ok();
    let own = mounts(Path::new(&format!("/proc/{}", first.id.as_raw_nonzero())))?;
    let usage = |process: PathBuf| {
        // Its own user and system time, and those of the children that it has reaped.
        let times = stat_fields(&process)?.into_iter().skip(11).take(4);
        let ticks: u64 = times.filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
        let kibibytes = number_after(&std::fs::read_to_string(process.join("status")).ok()?, "VmRSS:")?;
        Some((ticks * TICK_NANOSECONDS, kibibytes * 1024))
    };
    let processes = std::fs::read_dir("/proc").ok()?.flatten().map(|entry| entry.path());
    let members = processes.filter(|process| mounts(process).is_some_and(|theirs| theirs == own));
    members.filter_map(usage).reduce(|sum, one| (sum.0 + one.0, sum.1 + one.1))
}

fn number_after(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}
