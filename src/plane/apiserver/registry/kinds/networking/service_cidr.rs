use std::collections::HashSet;

use jiff::Timestamp;
use k8s_openapi::api::networking::v1::ServiceCIDR;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] = &[column("Name"), column("CIDRs"), column("Age")];

const IDLE: &str = "gives Services addresses from 10.96.0.0/16 alone";

pub(super) fn kind() -> Kind {
    Kind::built_in::<ServiceCIDR>(Rules { defaults, on_create, validate, cells, idle: IDLE, ..Rules::NONE })
        .cluster_scoped()
        .subresources(&[Subresource::Status])
        .columns(COLUMNS)
}

fn defaults(range: &mut Value) {
    range.default_to("spec", json!({}));
}

fn on_create(range: &mut Value) {
    range.set("status", json!({}));
}

fn validate(range: Field) {
    let (cidrs, given) = (range.at("spec.cidrs"), range.list_at("spec.cidrs"));
    cidrs.need();
    let families = HashSet::<_>::from_iter(range.each("spec.cidrs").map(|cidr| cidr.text().contains(':')));
    cidrs.invalid_if(families.len() < given.len(), "may specify no more than one CIDR for each IP family");
    for cidr in range.each("spec.cidrs") {
        cidr.check(common::cidr);
        cidr.invalid_if(!cidr.old.is_null() && cidr.changed(), "field is immutable");
    }
    cidrs.invalid_if(given.len() < range.old["spec"].items("cidrs").len(), "field is immutable");
}

fn cells(range: &Value, now: Timestamp) -> Vec<Value> {
    let cidrs: Vec<_> = range["spec"].items("cidrs").iter().filter_map(Value::as_str).collect();
    row![cell::name(range), cidrs.join(","), cell::age(range, now)]
}
