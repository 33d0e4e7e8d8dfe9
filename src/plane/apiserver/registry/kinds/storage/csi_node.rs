use std::collections::HashSet;

use jiff::Timestamp;
use k8s_openapi::api::storage::v1::CSINode;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::{column, count};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), count("Drivers"), column("Age")];

const IDLE: &str = "does not limit a node's volumes";

pub(super) fn kind() -> Kind {
    Kind::built_in::<CSINode>(Rules { defaults, validate, cells, idle: IDLE, ..Rules::NONE })
        .cluster_scoped()
        .returning_deleted()
        .columns(COLUMNS)
        .needing_versions()
}

fn defaults(node: &mut Value) {
    node.default_to("spec", json!({}));
}

fn validate(node: Field) {
    let mut seen = HashSet::new();
    for driver in node.each("spec.drivers") {
        common::driver_name(driver.at("name"));
        driver.at("name").unique(&mut seen);
        driver.at("nodeID").need();
        driver.at("allocatable.count").at_least(0);
    }
}

fn cells(node: &Value, now: Timestamp) -> Vec<Value> {
    row![cell::name(node), node["spec"].items("drivers").len(), cell::age(node, now)]
}
