//! Validation of a pod's spec, alone or in a template.

pub(super) mod claim;
mod container;
mod environment;
mod network;
pub(super) mod placement;
mod probes;
pub(super) mod resources;
mod security;
pub(super) mod volume_sources;
mod volumes;
pub(super) mod warnings;

use std::collections::HashSet;

use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::common;

pub(super) const ALL_CONTAINER_LISTS: [&str; 3] = ["containers", "initContainers", "ephemeralContainers"];

/// Every container of a spec.
pub(super) fn containers<'a>(spec: &'a Field<'a>) -> impl Iterator<Item = Field<'a>> {
    ALL_CONTAINER_LISTS.into_iter().flat_map(|list| spec.each(list))
}

pub(super) fn validate(spec: Field) {
    let volumes = volumes::validate(spec);
    container::validate_all(spec, &volumes);
    resources::validate_for_pod(spec);
    network::validate(spec);
    placement::validate(spec);
    security::validate_for_pod(spec);
    spec.at("restartPolicy").one_of(&["Always", "OnFailure", "Never"]);
    spec.at("preemptionPolicy").one_of(common::PREEMPTION_POLICIES);
    spec.at("activeDeadlineSeconds").between(1, common::LARGEST_INT32);
    for name in spec.find_all(&["serviceAccountName", "nodeName", "priorityClassName", "runtimeClassName"]) {
        name.check(names::dns_subdomain);
    }
    spec.each("readinessGates").for_each(|gate| gate.at("conditionType").must_pass(names::qualified_name));
    let mut claims = HashSet::new();
    for claim in spec.each("resourceClaims") {
        claim.at("name").require(names::dns_label);
        claim.at("name").unique(&mut claims);
        let sources = ["resourceClaimName", "resourceClaimTemplateName"];
        claim.invalid_if(
            claim.find_all(&sources).count() != 1,
            "must specify one of `resourceClaimName` and `resourceClaimTemplateName`",
        );
        claim.find_all(&sources).for_each(|name| name.check(names::dns_subdomain));
    }
}

/// The annotations that a pod's own machinery reads.
pub(super) fn validate_annotations(annotations: Field, spec: Field) {
    let cost = annotations.key("controller.kubernetes.io/pod-deletion-cost");
    let is_plain = |text: &str| text.parse::<i32>().is_ok_and(|number| number.to_string() == text);
    cost.invalid_if(cost.given() && !is_plain(cost.text()), "must be a 32bit integer");
    let mirror = annotations.key("kubernetes.io/config.mirror");
    mirror
        .invalid_if(mirror.given() && !spec.has("nodeName"), "must set spec.nodeName if mirror pod annotation is set");
}

/// Drops the fields whose feature gates are off in a default cluster.
pub(super) fn drop_gated(spec: &mut Value) {
    spec.set("hostnameOverride", Value::Null);
    let images = spec.items("volumes").iter().filter(|volume| volume.get("image").is_some());
    let images: Vec<Value> = images.map(|volume| volume["name"].clone()).collect();
    spec.keep("volumes", |volume| volume.get("image").is_none());
    for list in ALL_CONTAINER_LISTS {
        for container in spec.items_mut(list) {
            container.keep("volumeMounts", |mount| !images.contains(&mount["name"]));
            if list != "initContainers" || container.text("restartPolicy") != "Always" {
                container.set("restartPolicy", Value::Null);
            }
            container.set("restartPolicyRules", Value::Null);
            container.get_mut("lifecycle").into_iter().for_each(|hooks| hooks.set("stopSignal", Value::Null));
            for source in container.items_mut("env").iter_mut().filter_map(|variable| variable.get_mut("valueFrom")) {
                source.set("fileKeyRef", Value::Null);
            }
        }
    }
}
