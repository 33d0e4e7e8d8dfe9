use jiff::Timestamp;
use k8s_openapi::api::storage::v1::CSIStorageCapacity;
use serde_json::Value;

use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::{column, typed_column};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), typed_column("Created At", "date", 0)];

const IDLE: &str = "does not schedule by storage capacity";

pub(super) fn kind() -> Kind {
    Kind::built_in::<CSIStorageCapacity>(Rules { validate, cells, idle: IDLE, ..Rules::NONE })
        .columns(COLUMNS)
        .needing_versions()
}

fn validate(capacity: Field) {
    capacity.at("storageClassName").must_pass(names::dns_subdomain);
    capacity.at("nodeTopology").selector();
    capacity.at("capacity").not_negative_amount();
    capacity.all_immutable(&["nodeTopology", "storageClassName"]);
}

fn cells(capacity: &Value, _: Timestamp) -> Vec<Value> {
    row![cell::name(capacity), capacity["metadata"]["creationTimestamp"]]
}
