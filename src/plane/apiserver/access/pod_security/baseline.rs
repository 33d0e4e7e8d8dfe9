//! The checks that keep a pod from the known ways out of its containers.

use serde_json::Value;

use super::subject::{Offence, Subject, Violation, named, outside, plural, quoted, setting, uses};
use crate::model::kube::edit::Edit;

/// The types of AppArmor and seccomp profile that confine.
pub(super) const CONFINING: [&str; 2] = ["RuntimeDefault", "Localhost"];
#[rustfmt::skip]
const DEFAULT_CAPABILITIES: [&str; 13] = [
    "AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE", "SETFCAP",
    "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
];
/// Each with the release that first allowed it.
const SAFE_SYSCTLS: [(&str, u32); 12] = [
    ("kernel.shm_rmid_forced", 0),
    ("net.ipv4.ip_local_port_range", 0),
    ("net.ipv4.ip_unprivileged_port_start", 0),
    ("net.ipv4.ping_group_range", 0),
    ("net.ipv4.tcp_syncookies", 0),
    ("net.ipv4.ip_local_reserved_ports", 27),
    ("net.ipv4.tcp_fin_timeout", 29),
    ("net.ipv4.tcp_keepalive_intvl", 29),
    ("net.ipv4.tcp_keepalive_probes", 29),
    ("net.ipv4.tcp_keepalive_time", 29),
    ("net.ipv4.tcp_rmem", 32),
    ("net.ipv4.tcp_wmem", 32),
];
const SAFE_SELINUX_TYPES: [(&str, u32); 4] =
    [("container_t", 0), ("container_init_t", 0), ("container_kvm_t", 0), ("container_engine_t", 31)];

fn is_safe(table: &[(&str, u32)], value: &str, pod: &Subject<'_>) -> bool {
    table.iter().any(|(safe, since)| *safe == value && pod.minor >= *since)
}

fn confines(annotation: &str) -> bool {
    annotation == "runtime/default" || annotation.starts_with("localhost/")
}

pub(super) fn app_armor(pod: &Subject<'_>) -> Option<Violation> {
    let fields = pod.in_all_contexts("appArmorProfile.type", |kind| outside(kind, &CONFINING));
    let annotations = pod.annotations(|key, value| {
        key.starts_with("container.apparmor.security.beta.kubernetes.io/") && !value.is_empty() && !confines(value)
    });
    let values: Vec<_> = fields.values.iter().chain(&annotations).collect();
    let reason = match values.len() {
        0 => return None,
        1 => "forbidden AppArmor profile",
        _ => "forbidden AppArmor profiles",
    };
    let by_annotation = (!annotations.is_empty()).then(|| plural("annotation", annotations.len()));
    let who: Vec<_> = Some(fields.who()).filter(|who| !who.is_empty()).into_iter().chain(by_annotation).collect();
    let detail = format!("{} must not set AppArmor profile type to {}", who.join(" and "), quoted(values));
    Some(Violation { reason, detail })
}

/// Says which containers add capabilities beyond `allowed`.
pub(super) fn added_capabilities(pod: &Subject<'_>, allowed: &[&str]) -> Option<String> {
    let beyond =
        |container| setting(container, "capabilities").items("add").iter().filter(|name| outside(name, allowed));
    let added = pod.in_containers(beyond).found()?;
    Some(format!("{} must not include {} in securityContext.capabilities.add", added.who(), quoted(&added.values)))
}

pub(super) fn capabilities(pod: &Subject<'_>) -> Option<Violation> {
    Some(Violation { reason: "non-default capabilities", detail: added_capabilities(pod, &DEFAULT_CAPABILITIES)? })
}

pub(super) fn host_namespaces(pod: &Subject<'_>) -> Option<Violation> {
    let shared = ["hostNetwork", "hostPID", "hostIPC"].into_iter().filter(|field| pod.spec[field] == true);
    let shared: Vec<_> = shared.map(|field| format!("{field}=true")).collect();
    (!shared.is_empty()).then(|| Violation { reason: "host namespaces", detail: shared.join(", ") })
}

pub(super) fn host_paths(pod: &Subject<'_>) -> Option<Violation> {
    let volumes = pod.spec.items("volumes").iter().filter(|volume| volume.get("hostPath").is_some());
    let names: Vec<_> = volumes.map(|volume| volume.text("name")).collect();
    (!names.is_empty()).then(|| Violation { reason: "hostPath volumes", detail: named("volume", names) })
}

pub(super) fn host_ports(pod: &Subject<'_>) -> Option<Violation> {
    let ports = pod.in_containers(|container| {
        container.items("ports").iter().filter_map(|port| port.get("hostPort")).filter(|number| **number != 0)
    });
    let ports = ports.found()?;
    let (who, verb, noun) = (ports.who(), uses(ports.containers.len()), plural("hostPort", ports.values.len()));
    Some(Violation {
        reason: "hostPort",
        detail: format!("{who} {verb} {noun} {}", Vec::from_iter(ports.values).join(", ")),
    })
}

pub(super) fn probe_hosts(pod: &Subject<'_>) -> Option<Violation> {
    const REASON: &str = "probe or lifecycle host";
    let hosts = pod.in_containers(|container| {
        let probes = ["livenessProbe", "readinessProbe", "startupProbe"].map(|probe| &container[probe]);
        let hooks = ["postStart", "preStop"].map(|hook| &container["lifecycle"][hook]);
        let actions = probes.into_iter().chain(hooks).flat_map(|handler| [&handler["httpGet"], &handler["tcpSocket"]]);
        actions.map(|action| &action["host"]).filter(|host| outside(host, &[""]))
    });
    let mut hosts = hosts.found()?;
    hosts.containers.sort_unstable();
    let detail = format!("{} {} {}", hosts.who(), uses(hosts.containers.len()), named(REASON, &hosts.values));
    Some(Violation { reason: REASON, detail })
}

pub(super) fn privileged(pod: &Subject<'_>) -> Option<Violation> {
    pod.in_container_contexts("privileged", |on| on == true)
        .must("privileged", "not set securityContext.privileged=true")
}

pub(super) fn proc_mount(pod: &Subject<'_>) -> Option<Violation> {
    not_set_to("procMount", "procMount", pod.in_container_contexts("procMount", |kind| outside(kind, &["Default"])))
}

pub(super) fn se_linux(pod: &Subject<'_>) -> Option<Violation> {
    let unsafe_type = |kind: &Value| kind.as_str().is_some_and(|kind| !is_safe(&SAFE_SELINUX_TYPES, kind, pod));
    let is_set = |value: &Value| outside(value, &[""]);
    let all = pod.in_all_contexts("seLinuxOptions", |options| {
        unsafe_type(&options["type"]) || is_set(&options["user"]) || is_set(&options["role"])
    });
    let who = all.found()?.who();
    let types =
        pod.in_all_contexts("seLinuxOptions.type", unsafe_type).found().map(|types| named("type", types.values));
    let others = ["user", "role"].map(|field| {
        pod.in_all_contexts(&format!("seLinuxOptions.{field}"), is_set)
            .found()
            .map(|_| format!("{field} may not be set"))
    });
    let faults: Vec<_> = [types].into_iter().chain(others).flatten().collect();
    let detail = format!("{who} set forbidden securityContext.seLinuxOptions: {}", faults.join("; "));
    Some(Violation { reason: "seLinuxOptions", detail })
}

pub(super) fn seccomp(pod: &Subject<'_>) -> Option<Violation> {
    const FIELD: &str = "seccompProfile.type";
    if pod.minor >= 19 {
        return not_set_to("seccompProfile", FIELD, pod.in_all_contexts(FIELD, |kind| outside(kind, &CONFINING)));
    }
    let annotations = pod.annotations(|key, value| {
        let container = key.strip_prefix("container.seccomp.security.alpha.kubernetes.io/");
        let applies =
            key == "seccomp.security.alpha.kubernetes.io/pod" || container.is_some_and(|name| pod.has_container(name));
        applies && value != "docker/default" && !confines(value)
    });
    let detail = format!("forbidden {} {}", plural("annotation", annotations.len()), annotations.join(", "));
    (!annotations.is_empty()).then_some(Violation { reason: "seccompProfile", detail })
}

pub(super) fn sysctls(pod: &Subject<'_>) -> Option<Violation> {
    let names = pod.spec["securityContext"].items("sysctls").iter().map(|sysctl| sysctl.text("name"));
    let names: Vec<_> = names.filter(|name| !is_safe(&SAFE_SYSCTLS, name, pod)).collect();
    (!names.is_empty()).then(|| Violation { reason: "forbidden sysctls", detail: names.join(", ") })
}

pub(super) fn host_process(pod: &Subject<'_>) -> Option<Violation> {
    let set = pod.in_all_contexts("windowsOptions.hostProcess", |on| on == true);
    set.must("hostProcess", "not set securityContext.windowsOptions.hostProcess=true")
}

fn not_set_to(reason: &'static str, field: &str, offence: Offence<'_>) -> Option<Violation> {
    let rule = format!("not set securityContext.{field} to {}", quoted(&offence.values));
    offence.must(reason, &rule)
}
