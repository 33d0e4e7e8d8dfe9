//! A pod's containers, of all three sorts.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{environment, probes, resources, security, volumes};
use crate::model::kube::names;
use crate::model::kube::pod::defaults::CONTAINER_LISTS;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::common;

const NOT_FOR_EPHEMERAL: &[&str] =
    &["ports", "resizePolicy", "livenessProbe", "readinessProbe", "startupProbe", "lifecycle"];

/// `volumes` has the pod's sound volumes by name.
pub(super) fn validate_all(spec: Field, volumes: &HashMap<&str, &Value>) {
    spec.at("containers").need();
    let (mut seen, mut host_ports) = (HashSet::new(), HashSet::new());
    for container in super::containers(&spec) {
        container.at("name").unique(&mut seen);
        validate(container, spec);
        volumes::validate_mounts(container, volumes);
    }
    for container in spec.each("containers") {
        probes::validate(container, spec);
        claim_host_ports(container, &mut host_ports);
    }
    for container in spec.each("initContainers") {
        // They run one at a time, so only a container's own ports can clash.
        claim_host_ports(container, &mut HashSet::new());

        if container.text_at("restartPolicy") == "Always" {
            probes::validate(container, spec);
        } else {
            for field in container.find_all(&["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"]) {
                field.forbidden("may not be set for init containers without restartPolicy=Always");
            }
        }
    }
    spec.each("ephemeralContainers").for_each(|container| validate_ephemeral(container, spec));
}

fn validate(container: Field, spec: Field) {
    container.at("name").require(names::dns_label);
    container.at("image").need();
    container.at("imagePullPolicy").one_of(&["Always", "IfNotPresent", "Never"]);
    container.at("terminationMessagePolicy").one_of(&["File", "FallbackToLogsOnError"]);
    let mut port_names = HashSet::new();
    for port in container.each("ports") {
        port.at("name").check(names::port_name);
        port.at("name").unique(&mut port_names);
        match port.int_at("containerPort") {
            None | Some(0) => port.at("containerPort").required(""),
            Some(_) => port.at("containerPort").port(),
        }
        port.find("hostPort").into_iter().for_each(Field::port);
        port.at("protocol").one_of(common::PROTOCOLS);
    }
    environment::validate(container);
    resources::validate_for_container(container, spec);
    security::validate_for_container(container.at("securityContext"), spec);
}

fn claim_host_ports(container: Field, taken: &mut HashSet<String>) {
    for port in container.each("ports") {
        if let Some(number) = port.int_at("hostPort")
            && !taken.insert(format!("{}/{}/{number}", port.text_at("protocol"), port.text_at("hostIP")))
        {
            port.at("hostPort").duplicate();
        }
    }
}

fn validate_ephemeral(container: Field, spec: Field) {
    let detail = "cannot be set for an Ephemeral Container";
    if let Some(target) = container.find("targetContainerName")
        && !CONTAINER_LISTS.iter().flat_map(|list| spec.list_at(list)).any(|other| other["name"] == *target.value)
    {
        target.not_found();
    }
    container.find_all(NOT_FOR_EPHEMERAL).for_each(|field| field.forbidden(detail));
    let resources = container.at("resources");
    resources.forbidden_if(resources.entries().next().is_some(), detail);
    for mount in container.each("volumeMounts") {
        mount.find_all(&["subPath", "subPathExpr"]).for_each(|field| field.forbidden(detail));
    }
}
