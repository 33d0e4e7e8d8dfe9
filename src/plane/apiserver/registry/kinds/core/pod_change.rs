//! The little that may change in a pod once it exists, and through which subresource.

use std::collections::HashSet;

use k8s_openapi::api::core::v1::PodSpec;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::model::kube::pod::defaults::CONTAINER_LISTS;
use crate::model::kube::pod::resources;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::{cell, common};

const NODE_TERMS: &str = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

fn same_containers(spec: Field, list: &str) -> bool {
    spec.value.items(list).len() == spec.old.items(list).len()
}

pub(super) fn validate(pod: Field) {
    let spec = pod.at("spec");
    if let Some(list) = CONTAINER_LISTS.into_iter().rev().find(|list| !same_containers(spec, list)) {
        return spec.at(list).forbidden("pod updates may not add or remove containers");
    }
    let deadline = spec.at("activeDeadlineSeconds");
    if let Some(before) = deadline.old.as_i64()
        && deadline.value.as_i64().is_none_or(|now| now > before)
    {
        return deadline.invalid("may only be lowered once it is set");
    }
    let timeless =
        |toleration: &Value| ["key", "operator", "value", "effect"].map(|field| toleration.text(field).to_owned());
    let kept: HashSet<_> = spec.list_at("tolerations").iter().map(timeless).collect();
    let lost = spec.old.items("tolerations").iter().any(|before| !kept.contains(&timeless(before)));
    spec.at("tolerations").forbidden_if(lost, "existing toleration can not be modified except its tolerationSeconds");
    for gate in spec.each("schedulingGates") {
        gate.at("name")
            .forbidden_if(!spec.old.items("schedulingGates").contains(gate.value), "only deletion is allowed");
    }
    let gated = !spec.old.items("schedulingGates").is_empty();
    if gated {
        validate_narrowing(spec);
    }
    spec.forbidden_if(
        fixed_part(spec.value, gated) != fixed_part(spec.old, gated),
        "pod updates may not change fields other than the containers' images, activeDeadlineSeconds, \
         tolerations (only additions) and schedulingGates (only removals)",
    );
}

/// A gated pod's choice of nodes may get narrower, and never wider.
fn validate_narrowing(spec: Field) {
    let (selector, terms) = (spec.at("nodeSelector"), spec.at(NODE_TERMS));
    let mut before = selector.old.as_object().into_iter().flatten();
    selector.invalid_if(
        before.any(|(key, value)| selector.value[key] != *value),
        "only additions to spec.nodeSelector are allowed",
    );
    let Some(before) = terms.old.as_array() else { return };
    if before.len() != spec.list_at(NODE_TERMS).len() {
        return terms.invalid("no additions or deletions of terms are allowed");
    }
    for term in spec.each(NODE_TERMS) {
        let extends = |list: &&str| term.value.items(list).starts_with(term.old.items(list));
        term.invalid_if(!["matchExpressions", "matchFields"].iter().all(extends), "only additions are allowed");
    }
}

/// A spec without what an update may change.
fn fixed_part(spec: &Value, gated: bool) -> Value {
    let mut spec = spec.clone();
    ["activeDeadlineSeconds", "tolerations", "schedulingGates"]
        .into_iter()
        .for_each(|field| spec.set(field, Value::Null));
    if gated {
        spec.set("nodeSelector", Value::Null);
        spec.default_to("affinity", json!({}));
        spec["affinity"].set("nodeAffinity", Value::Null);
    }
    for list in CONTAINER_LISTS {
        spec.items_mut(list).iter_mut().for_each(|container| container.set("image", Value::Null));
    }
    spec
}

/// Leaves of `new` only its ephemeral containers.
pub(super) fn take_ephemeral(new: &mut Value, old: &Value) {
    let mut sent = std::mem::replace(new, old.clone());
    new["spec"].set("ephemeralContainers", sent["spec"]["ephemeralContainers"].take());
}

pub(super) fn validate_ephemeral(pod: Field) {
    let list = pod.at("spec.ephemeralContainers");
    for before in pod.old["spec"].items("ephemeralContainers") {
        let kept = pod.list_at("spec.ephemeralContainers").contains(before);
        list.forbidden_if(
            !kept,
            &format!("existing ephemeral containers {} may not be changed or removed", before["name"]),
        );
    }
}

/// Leaves of `new` only its containers' resources, or what validation must refuse.
pub(super) fn take_resources(new: &mut Value, old: &Value) {
    let sent = std::mem::replace(new, old.clone())["spec"].take();
    new["spec"].set("resources", sent["resources"].clone());
    for list in CONTAINER_LISTS {
        let names = |spec: &Value| cell::joined(spec.items(list), "name");
        if names(&sent) != names(&old["spec"]) {
            new["spec"].set(list, sent[list].clone());
        }
        for (container, sent) in new["spec"].items_mut(list).iter_mut().zip(sent.items(list)) {
            ["resources", "resizePolicy"].into_iter().for_each(|field| container.set(field, sent[field].clone()));
        }
    }
}

pub(super) fn validate_resize(pod: Field) {
    let spec = pod.at("spec");
    if spec.has("resources") || spec.at("resources").changed() {
        return spec.forbidden("pods with pod-level resources cannot be resized");
    }
    let class = resources::qos_class(&PodSpec::deserialize(spec.value).unwrap_or_default());
    spec.at("resources")
        .shown_as(spec)
        .invalid_if(pod.text_at("status.qosClass") != class, "Pod QOS Class may not change as a result of resizing");
    for list in CONTAINER_LISTS {
        spec.at(list).forbidden_if(!same_containers(spec, list), "containers may not be added or removed on resize");
        for container in spec.each(list).filter(|_| same_containers(spec, list)) {
            container
                .at("name")
                .forbidden_if(container.at("name").changed(), "containers may not be renamed or reordered on resize");
            let runs_once = list == "initContainers" && !container.has("restartPolicy");
            spec.forbidden_if(
                runs_once && container.at("resources").changed(),
                "resources for non-sidecar init containers are immutable",
            );
            for amounts in ["resources.requests", "resources.limits"].map(|name| container.at(name)) {
                let before = || amounts.old.as_object().into_iter().flatten().map(|(name, _)| name.as_str());
                amounts.forbidden_if(before().any(|name| !amounts.key(name).given()), "resources cannot be removed");
                let mut others = before()
                    .chain(amounts.entries().map(|(name, _)| name))
                    .filter(|name| !["cpu", "memory"].contains(name));
                spec.forbidden_if(
                    others.any(|name| amounts.key(name).changed()),
                    "only cpu and memory resources are mutable",
                );
            }
        }
    }
}

pub(super) fn validate_status(pod: Field) {
    let status = pod.at("status");
    status.at("qosClass").immutable();
    status.at("observedGeneration").at_least(0);
    status.at("nominatedNodeName").check(names::dns_subdomain);
    status
        .each("conditions")
        .for_each(|condition| condition.at("type").shown_as(condition.at("Type")).must_pass(names::qualified_name));
    for address in ["podIPs", "hostIPs"].into_iter().flat_map(|list| status.each(list)) {
        address.at("ip").shown_as(address).must_pass(common::ip);
    }
}
