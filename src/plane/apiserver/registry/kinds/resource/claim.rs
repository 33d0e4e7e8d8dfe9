use std::collections::HashSet;

use jiff::Timestamp;
use k8s_openapi::api::resource::v1::ResourceClaim;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] = &[column("Name"), column("State"), column("Age")];

const IDLE: &str = "allocates no devices";

pub(super) fn kind() -> Kind {
    Kind::built_in::<ResourceClaim>(Rules { defaults, on_create, validate, cells, idle: IDLE, ..Rules::NONE })
        .subresources(&[Subresource::Status])
        .returning_deleted()
        .columns(COLUMNS)
}

fn defaults(claim: &mut Value) {
    spec_defaults(&mut claim["spec"]);
}

pub(super) fn spec_defaults(spec: &mut Value) {
    let amount = |request: &mut Value| {
        request.default_to("allocationMode", "ExactCount");
        if request["allocationMode"] == "ExactCount" {
            request.default_to("count", 1);
        }
    };
    spec.default_to("devices", json!({}));
    for request in spec["devices"].items_mut("requests") {
        request.get_mut("exactly").into_iter().for_each(amount);
        request.items_mut("firstAvailable").iter_mut().for_each(amount);
    }
}

fn on_create(claim: &mut Value) {
    claim.set("status", json!({}));
}

pub(super) fn validate_spec(spec: Field) {
    let mut seen = HashSet::new();
    spec.at("devices.requests").at_most_items(32);
    for request in spec.each("devices.requests") {
        request.at("name").require(names::dns_label);
        request.at("name").unique(&mut seen);
        let ways = request.find_all(&["exactly", "firstAvailable"]).count();
        request.required_if(ways == 0, "exactly one of `exactly` or `firstAvailable` is required");
        request.invalid_if(
            ways > 1,
            "exactly one of `exactly` or `firstAvailable` is required, but multiple fields are set",
        );
        request.find("exactly").into_iter().chain(request.each("firstAvailable")).for_each(validate_request);
    }
    for constraint in spec.each("devices.constraints") {
        for name in constraint.each("requests") {
            let request = name.text().split('/').next().unwrap_or_default();
            name.invalid_if(
                !spec.list_at("devices.requests").iter().any(|known| known["name"] == request),
                "must be the name of a request in the claim",
            );
        }
    }
}

fn validate_request(request: Field) {
    request.at("deviceClassName").require(names::dns_subdomain);
    validate_selectors(request);
    request.at("allocationMode").one_of(&["All", "ExactCount"]);
    let count = request.at("count");
    count.at_least(1);
    count.invalid_if(
        count.given() && request.text_at("allocationMode") == "All",
        "must not be specified when allocationMode is 'All'",
    );
}

pub(super) fn validate_selectors(holder: Field) {
    holder.at("selectors").at_most_items(32);
    for selector in holder.each("selectors") {
        if selector.at("cel").need() {
            selector.need_all(&["cel.expression"]);
        }
    }
}

fn validate(claim: Field) {
    validate_spec(claim.at("spec"));
    claim.at("spec").immutable();
}

fn cells(claim: &Value, now: Timestamp) -> Vec<Value> {
    let marks = [
        ("/metadata/deletionTimestamp", "deleted"),
        ("/status/allocation", "allocated"),
        ("/status/reservedFor", "reserved"),
    ];
    let state =
        Vec::from_iter(marks.into_iter().filter_map(|(field, word)| claim.pointer(field).map(|_| word))).join(",");
    let or_pending = if state.is_empty() { "pending" } else { &state };
    row![cell::name(claim), or_pending, cell::age(claim, now)]
}
