//! Validation of a pod's spec, alone or in a template.

use std::collections::HashSet;

use k8s_openapi::api::core::v1::{Container, EnvVar, PodSpec, Probe, ResourceRequirements, Toleration};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::model::kube::quantity::Quantity;
use crate::plane::apiserver::registry::metadata::validate_labels;
use crate::plane::apiserver::registry::{Path, Problems};

pub(super) const PROTOCOLS: &[&str] = &["SCTP", "TCP", "UDP"];
pub(super) const TAINT_EFFECTS: &[&str] = &["NoSchedule", "PreferNoSchedule", "NoExecute"];

/// What would decide where or whether a pod runs on a real cluster, and is not acted on here.
const ONLY_STORED: [&str; 6] = [
    "affinity.podAffinity",
    "affinity.podAntiAffinity",
    "topologySpreadConstraints",
    "resourceClaims",
    "runtimeClassName",
    "activeDeadlineSeconds",
];

pub(super) fn only_stored(spec: &Value, path: &str) -> Vec<String> {
    let given =
        ONLY_STORED.into_iter().filter(|field| !field.split('.').fold(spec, |value, key| &value[key]).is_null());
    let claims = spec.items("volumes").iter().any(|volume| volume.get("persistentVolumeClaim").is_some());
    let fields = given.chain(claims.then_some("volumes[*].persistentVolumeClaim"));
    fields.map(|field| format!("{path}.{field} is only stored: the local plane does not act on it")).collect()
}

pub(super) fn validate(spec: &PodSpec, path: Path<'_>, problems: &mut Problems) {
    let mut volumes = HashSet::new();
    for (path, volume) in path.each("volumes", spec.volumes.iter().flatten()) {
        unique_label(&volume.name, &mut volumes, path.at("name"), problems);
    }
    if spec.containers.is_empty() {
        problems.required(path.at("containers"), "");
    }
    let mut seen = HashSet::new();
    let mains = path.each("containers", &spec.containers);
    for (path, container) in mains.chain(path.each("initContainers", spec.init_containers.iter().flatten())) {
        unique_label(&container.name, &mut seen, path.at("name"), problems);
        validate_container(container, &volumes, path, problems);
    }
    if spec.ephemeral_containers.is_some() {
        problems.forbidden(path.at("ephemeralContainers"), "cannot be set on create");
    }
    problems.one_of(path.at("restartPolicy"), spec.restart_policy.as_deref(), &["Always", "OnFailure", "Never"]);
    problems.one_of(
        path.at("dnsPolicy"),
        spec.dns_policy.as_deref(),
        &["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"],
    );
    validate_labels(spec.node_selector.as_ref(), path.at("nodeSelector"), problems);
    problems.check(path.at("serviceAccountName"), spec.service_account_name.as_deref(), names::dns_subdomain);
    problems.check(path.at("nodeName"), spec.node_name.as_deref(), names::dns_subdomain);
    problems.check(path.at("hostname"), spec.hostname.as_deref(), names::dns_label);
    problems.check(path.at("subdomain"), spec.subdomain.as_deref(), names::dns_label);
    for (path, toleration) in path.each("tolerations", spec.tolerations.iter().flatten()) {
        validate_toleration(toleration, path, problems);
    }
}

fn unique_label<'a>(name: &'a str, seen: &mut HashSet<&'a str>, path: Path<'_>, problems: &mut Problems) {
    problems.require(path, name, names::dns_label);
    if !name.is_empty() && !seen.insert(name) {
        problems.duplicate(path, name);
    }
}

fn validate_container(container: &Container, volumes: &HashSet<&str>, path: Path<'_>, problems: &mut Problems) {
    if container.image.is_none() {
        problems.required(path.at("image"), "");
    }
    let mut port_names = HashSet::new();
    for (path, port) in path.each("ports", container.ports.iter().flatten()) {
        problems.check(path.at("name"), port.name.as_deref(), names::port_name);
        if let Some(name) = port.name.as_deref().filter(|name| !port_names.insert(*name)) {
            problems.duplicate(path.at("name"), name);
        }
        match port.container_port {
            0 => problems.required(path.at("containerPort"), ""),
            number => problems.port(path.at("containerPort"), number),
        }
        port.host_port.into_iter().for_each(|number| problems.port(path.at("hostPort"), number));
        problems.one_of(path.at("protocol"), port.protocol.as_deref(), PROTOCOLS);
    }
    for (path, variable) in path.each("env", container.env.iter().flatten()) {
        validate_variable(variable, path, problems);
    }
    let mut mount_paths = HashSet::new();
    for (path, mount) in path.each("volumeMounts", container.volume_mounts.iter().flatten()) {
        if !volumes.contains(mount.name.as_str()) {
            problems.not_found(path.at("name"), &mount.name);
        }
        if mount.mount_path.is_empty() {
            problems.required(path.at("mountPath"), "");
        } else if !mount_paths.insert(&mount.mount_path) {
            problems.invalid(path.at("mountPath"), mount.mount_path.as_str(), "must be unique");
        }
    }
    problems.one_of(
        path.at("imagePullPolicy"),
        container.image_pull_policy.as_deref(),
        &["Always", "IfNotPresent", "Never"],
    );
    if let Some(resources) = &container.resources {
        validate_resources(resources, path.at("resources"), problems);
    }
    let probes = [
        ("livenessProbe", &container.liveness_probe),
        ("readinessProbe", &container.readiness_probe),
        ("startupProbe", &container.startup_probe),
    ];
    for (name, probe) in probes {
        probe.iter().for_each(|probe| validate_probe(probe, path.at(name), problems));
    }
}

fn validate_variable(variable: &EnvVar, path: Path<'_>, problems: &mut Problems) {
    problems.require(path.at("name"), &variable.name, |name| {
        let printable = name.chars().all(|c| (' '..='~').contains(&c) && c != '=');
        if printable { Ok(()) } else { Err("must consist of printable ASCII characters other than '='".to_owned()) }
    });
    if variable.value.is_some() && variable.value_from.is_some() {
        problems.invalid(path.at("valueFrom"), "", "may not be specified when `value` is not empty");
    }
}

fn validate_resources(resources: &ResourceRequirements, path: Path<'_>, problems: &mut Problems) {
    let nanos = |text: &str| text.parse().map_or(0, Quantity::nanos);
    for (list, amounts) in [(path.at("limits"), &resources.limits), (path.at("requests"), &resources.requests)] {
        for (name, amount) in amounts.iter().flatten() {
            let standard =
                ["cpu", "memory", "ephemeral-storage"].contains(&name.as_str()) || name.starts_with("hugepages-");
            if !standard && !name.contains('/') {
                problems.invalid(list.key(name), name.as_str(), "must be a standard resource type or fully qualified");
            }
            if nanos(&amount.0) < 0 {
                problems.invalid(list.key(name), amount.0.as_str(), "must be greater than or equal to 0");
            }
        }
    }
    for (name, request) in resources.requests.iter().flatten() {
        if let Some(limit) = resources.limits.as_ref().and_then(|limits| limits.get(name))
            && nanos(&request.0) > nanos(&limit.0)
        {
            let detail = format!("must be less than or equal to {name} limit of {}", limit.0);
            problems.invalid(path.at("requests"), request.0.as_str(), &detail);
        }
    }
}

fn validate_probe(probe: &Probe, path: Path<'_>, problems: &mut Problems) {
    let handlers = [
        ("exec", probe.exec.is_some()),
        ("httpGet", probe.http_get.is_some()),
        ("tcpSocket", probe.tcp_socket.is_some()),
        ("grpc", probe.grpc.is_some()),
    ];
    let mut given = handlers.into_iter().filter_map(|(name, given)| given.then_some(name));
    if given.next().is_none() {
        problems.required(path, "must specify a handler type");
    }
    given.for_each(|name| problems.forbidden(path.at(name), "may not specify more than 1 handler type"));
    if let Some(get) = &probe.http_get {
        validate_port_or_name(&get.port, path.at("httpGet.port"), problems);
    }
    if let Some(socket) = &probe.tcp_socket {
        validate_port_or_name(&socket.port, path.at("tcpSocket.port"), problems);
    }
}

pub(super) fn validate_port_or_name(port: &IntOrString, path: Path<'_>, problems: &mut Problems) {
    match port {
        IntOrString::Int(number) => problems.port(path, *number),
        IntOrString::String(name) => problems.check(path, name.as_str(), names::port_name),
    }
}

fn validate_toleration(toleration: &Toleration, path: Path<'_>, problems: &mut Problems) {
    let (operator, exists) = (toleration.operator.as_deref(), toleration.operator.as_deref() == Some("Exists"));
    problems.check(path.at("key"), toleration.key.as_deref(), names::qualified_name);
    if toleration.key.is_none() && !exists {
        problems.invalid(
            path.at("operator"),
            operator.unwrap_or_default(),
            "operator must be Exists when `key` is empty",
        );
    }
    if exists && toleration.value.is_some() {
        problems.invalid(path.at("operator"), operator, "value must be empty when `operator` is 'Exists'");
    }
    problems.one_of(path.at("operator"), operator, &["Equal", "Exists"]);
    problems.one_of(path.at("effect"), toleration.effect.as_deref(), TAINT_EFFECTS);
}
