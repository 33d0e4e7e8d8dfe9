use std::net::IpAddr;

use jiff::Timestamp;
use k8s_openapi::api::networking::v1::IPAddress;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("ParentRef")];

const IDLE: &str = "does not keep Services off this address";

pub(super) fn kind() -> Kind {
    Kind::built_in::<IPAddress>(Rules { defaults, validate, cells, idle: IDLE, ..Rules::NONE })
        .cluster_scoped()
        .short_names(&["ip"])
        .named_by(canonical_ip)
        .columns(COLUMNS)
}

fn defaults(address: &mut Value) {
    address.default_to("spec", json!({}));
}

fn canonical_ip(name: &str) -> Result<(), String> {
    let canonical = name.parse().is_ok_and(|address: IpAddr| address.to_string() == name);
    if canonical { Ok(()) } else { Err("must be an IP address in canonical form".to_owned()) }
}

fn validate(address: Field) {
    let parent = address.at("spec.parentRef");
    parent.immutable();
    if parent.need() {
        parent.at("group").check(names::dns_subdomain);
        parent.at("resource").require(names::path_segment);
        parent.at("name").require(names::path_segment);
    }
}

fn cells(address: &Value, _: Timestamp) -> Vec<Value> {
    let parent = &address["spec"]["parentRef"];
    let joined = |parts: &[&str], separator| {
        Vec::from_iter(parts.iter().copied().filter(|part| !part.is_empty())).join(separator)
    };
    let resource = joined(&[parent.text("resource"), parent.text("group")], ".").to_lowercase();
    row![cell::name(address), joined(&[&resource, parent.text("namespace"), parent.text("name")], "/")]
}
