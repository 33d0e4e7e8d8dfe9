//! What a container may do: its capabilities, and the default seccomp filter that follows from them.

use std::io;

use rustix::thread::CapabilitySet as Set;
use serde_json::{Value, json};

use crate::plane::node::runtime::Security;

/// The set that images expect from Docker and containerd.
const USUAL: Set = Set::AUDIT_WRITE
    .union(Set::CHOWN)
    .union(Set::DAC_OVERRIDE)
    .union(Set::FOWNER)
    .union(Set::FSETID)
    .union(Set::KILL)
    .union(Set::MKNOD)
    .union(Set::NET_BIND_SERVICE)
    .union(Set::NET_RAW)
    .union(Set::SETFCAP)
    .union(Set::SETGID)
    .union(Set::SETPCAP)
    .union(Set::SETUID)
    .union(Set::SYS_CHROOT);

/// System calls that the filter refuses, unless the container has the capability beside them.
const GUARDED: [(Option<Set>, &str); 12] = [
    (
        None,
        "add_key keyctl request_key kexec_load kexec_file_load swapon swapoff pivot_root userfaultfd uselib ustat \
         sysfs _sysctl nfsservctl vm86 vm86old io_uring_setup io_uring_enter io_uring_register",
    ),
    (
        Some(Set::SYS_ADMIN),
        "mount umount umount2 mount_setattr move_mount open_tree fsopen fsconfig fsmount fspick setns unshare \
         sethostname setdomainname quotactl quotactl_fd fanotify_init lookup_dcookie",
    ),
    (Some(Set::SYS_ADMIN.union(Set::BPF)), "bpf"),
    (Some(Set::SYS_ADMIN.union(Set::PERFMON)), "perf_event_open"),
    (Some(Set::SYS_ADMIN.union(Set::SYSLOG)), "syslog"),
    (Some(Set::SYS_BOOT), "reboot"),
    (Some(Set::SYS_MODULE), "init_module finit_module delete_module"),
    (Some(Set::SYS_PACCT), "acct"),
    (Some(Set::SYS_PTRACE), "kcmp pidfd_getfd process_madvise"),
    (Some(Set::SYS_RAWIO), "iopl ioperm"),
    (Some(Set::SYS_TIME), "settimeofday stime clock_settime clock_settime64"),
    (Some(Set::DAC_READ_SEARCH), "open_by_handle_at"),
];

/// `withheld` leaves the usual set, but may be asked for. `available` is all that runc has to give.
pub(super) fn capabilities(security: &Security, withheld: Set, available: Set) -> io::Result<Set> {
    let is_all = |name: &String| name.eq_ignore_ascii_case("ALL");
    let named = |names: &[String]| -> io::Result<Set> {
        let parse = |name: &String| {
            Set::from_name(name.to_uppercase().trim_start_matches("CAP_"))
                .ok_or_else(|| io::Error::other(format!("there is no capability {name:?}")))
        };
        names.iter().filter(|name| !is_all(name)).map(parse).collect()
    };
    let (added, dropped) = (named(&security.add_capabilities)?, named(&security.drop_capabilities)?);
    let base = match () {
        () if security.privileged => return Ok(available),
        () if security.drop_capabilities.iter().any(is_all) => Set::empty(),
        () if security.add_capabilities.iter().any(is_all) => available,
        () => (USUAL - withheld) & available,
    };
    match names(added - dropped - available).first() {
        Some(name) => Err(io::Error::other(format!("the plane itself lacks {name}"))),
        None => Ok((base | added) - dropped),
    }
}

/// A new user namespace gives every capability, whatever the plane has.
pub(super) fn available(rootless: bool) -> Set {
    let is_held = |one: &Set| rustix::thread::capability_is_in_bounding_set(*one).is_ok_and(|held| held || rootless);
    Set::all().iter_names().map(|(_, one)| one).filter(is_held).collect()
}

pub(super) fn names(capabilities: Set) -> Vec<String> {
    capabilities.iter_names().map(|(name, _)| format!("CAP_{name}")).collect()
}

pub(super) fn seccomp(capabilities: Set) -> Value {
    const NO_SUCH_CALL: u32 = 38;
    /// The flags of `clone` for mount, cgroup, UTS, IPC, user, process and network namespaces.
    const NEW_NAMESPACE_BITS: [u32; 7] = [17, 25, 26, 27, 28, 29, 30];
    let refused = GUARDED.iter().filter(|(key, _)| !key.is_some_and(|key| key.intersects(capabilities)));
    let names: Vec<_> = refused.flat_map(|(_, calls)| calls.split_whitespace()).collect();
    let mut rules = vec![json!({"names": names, "action": "SCMP_ACT_ERRNO"})];
    if !capabilities.contains(Set::SYS_ADMIN) {
        rules.extend(NEW_NAMESPACE_BITS.map(|bit| {
            let index = u8::from(cfg!(target_arch = "s390x"));
            let is_set = json!({"index": index, "op": "SCMP_CMP_MASKED_EQ", "value": 1 << bit, "valueTwo": 1 << bit});
            json!({"names": ["clone"], "action": "SCMP_ACT_ERRNO", "args": [is_set]})
        }));
        // A filter cannot see its flags. On this answer, C libraries fall back to `clone`.
        rules.push(json!({"names": ["clone3"], "action": "SCMP_ACT_ERRNO", "errnoRet": NO_SUCH_CALL}));
    }
    let architectures: &[&str] = match std::env::consts::ARCH {
        "x86_64" => &["SCMP_ARCH_X86_64", "SCMP_ARCH_X86"],
        "aarch64" => &["SCMP_ARCH_AARCH64", "SCMP_ARCH_ARM"],
        _ => &[],
    };
    json!({"defaultAction": "SCMP_ACT_ALLOW", "architectures": architectures, "syscalls": rules})
}
