//! Requests and limits.

use std::collections::HashSet;

use k8s_openapi::api::core::v1::PodSpec;
use serde::Deserialize;

use crate::model::kube::names;
use crate::model::kube::names::Check;
use crate::model::kube::pod::resources;
use crate::model::kube::quantity::Quantity;
use crate::plane::apiserver::registry::Field;

const UNIT: i128 = 1_000_000_000;
const COMPUTE: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];
/// What a quota can count, beside compute resources and those with a domain.
pub(crate) const COUNTED: [&str; 9] = [
    "pods",
    "services",
    "replicationcontrollers",
    "resourcequotas",
    "secrets",
    "configmaps",
    "persistentvolumeclaims",
    "services.nodeports",
    "services.loadbalancers",
];

pub(crate) fn is_compute(name: &str) -> bool {
    COMPUTE.contains(&name) || name.starts_with("hugepages-")
}

fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/")
}

/// Whether a request may be less than its limit.
pub(crate) fn can_overcommit(name: &str) -> bool {
    !is_extended(name) && !name.starts_with("hugepages-")
}

pub(crate) fn container_resource(name: &str) -> Result<(), String> {
    names::qualified_name(name)?;
    let sound = is_compute(name) || (name.contains('/') && !name.starts_with("requests."));
    if sound { Ok(()) } else { Err("must be a standard resource type or fully qualified".to_owned()) }
}

/// A map from resource names to amounts.
pub(crate) fn validate_list(list: Field, name_check: Check) {
    for (name, amount) in list.entries() {
        amount.check_text(name, name_check);
        amount.not_negative_amount();
        let whole = COUNTED.contains(&name) || (is_extended(name) && !name.starts_with("requests."));
        amount.invalid_if(whole && amount.amount() % UNIT != 0, "must be an integer");
        if let Some(size) = name.strip_prefix("hugepages-") {
            let rest = size.parse().ok().and_then(|size: Quantity| amount.amount().checked_rem(size.nanos()));
            amount.invalid_if(rest != Some(0), "must be a whole number of pages");
        }
    }
}

fn validate_requirements(resources: Field, name_check: Check) {
    let (limits, requests) = (resources.at("limits"), resources.at("requests"));
    validate_list(limits, name_check);
    validate_list(requests, name_check);
    for (name, request) in requests.entries() {
        let (limit, request) = (limits.key(name), request.shown_as(requests));
        if !limit.given() {
            limits.required_if(!can_overcommit(name), "Limit must be set for non overcommitable resources");
        } else if !can_overcommit(name) && request.amount() != limit.amount() {
            request.invalid(&format!("must be equal to {name} limit of {}", limit.text()));
        } else if request.amount() > limit.amount() {
            request.invalid(&format!("must be less than or equal to {name} limit of {}", limit.text()));
        }
    }
    let named = |test: fn(&str) -> bool| limits.entries().chain(requests.entries()).any(|(name, _)| test(name));
    let only_pages = named(|name| name.starts_with("hugepages-")) && !named(|name| name == "cpu" || name == "memory");
    resources.forbidden_if(only_pages, "HugePages require cpu or memory");
}

pub(super) fn validate_for_container(container: Field, spec: Field) {
    validate_requirements(container.at("resources"), container_resource);
    let mut seen = HashSet::new();
    for claim in container.each("resources.claims") {
        claim.required_if(claim.text_at("name").is_empty(), "");
        claim.unique(&mut seen);
        claim.at("request").check(names::dns_label);
        if !claim.text_at("name").is_empty()
            && !spec.list_at("resourceClaims").iter().any(|known| known["name"] == claim.value["name"])
        {
            claim.at("name").shown_as(claim).not_found();
        }
    }
    let (mut seen, list) = (HashSet::new(), container.at("resizePolicy"));
    for policy in container.each("resizePolicy") {
        let restart = policy.at("restartPolicy").shown_as(list);
        policy.at("resourceName").shown_as(policy).unique(&mut seen);
        policy.at("resourceName").shown_as(list).require_one_of(&["cpu", "memory"]);
        restart.require_one_of(&["NotRequired", "RestartContainer"]);
        let futile = spec.text_at("restartPolicy") == "Never" && restart.text() != "NotRequired";
        restart.invalid_if(futile, "must be 'NotRequired' when `restartPolicy` is 'Never'");
    }
}

pub(super) fn validate_for_pod(spec: Field) {
    validate_overhead(spec.at("overhead"));
    let Some(own) = spec.find("resources") else { return };
    own.at("claims").forbid("claims may not be set for Resources at pod-level");
    validate_requirements(own, names::qualified_name);
    for list in own.find_all(&["limits", "requests"]) {
        for (name, amount) in list.entries().filter(|(name, _)| !name.starts_with("hugepages-")) {
            amount.supported(name, &["cpu", "memory"]);
        }
    }
    let containers =
        PodSpec { resources: None, overhead: None, ..PodSpec::deserialize(spec.value).unwrap_or_default() };
    let (needed, requests, limits) = (resources::requests(&containers, &[]), own.at("requests"), own.at("limits"));
    for (name, request) in requests.entries() {
        let unit = if name == "cpu" { UNIT / 1000 } else { UNIT };
        request.invalid_if(
            request.amount() < i128::from(needed.get(name)) * unit,
            "must be greater than or equal to aggregate container requests",
        );
    }
    for (index, container) in spec.each("containers").enumerate() {
        let place = format!("containers[{index}]");
        for (name, limit) in container.at("resources.limits").entries() {
            let above = limits.key(name).given() && limit.amount() > limits.key(name).amount();
            limit
                .shown_as(own.at(&place).key(name).at("limits"))
                .invalid_if(above, "must be less than or equal to pod limits");
        }
    }
}

/// What a runtime needs for itself, which is judged as a list of limits.
pub(crate) fn validate_overhead(overhead: Field) {
    validate_list(overhead.shown_as(overhead.at("limits")), container_resource);
}
