use jiff::Timestamp;
use k8s_openapi::api::resource::v1::DeviceClass;
use serde_json::{Value, json};

use super::claim;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("Age")];

const IDLE: &str = "allocates no devices";

pub(super) fn kind() -> Kind {
    Kind::built_in::<DeviceClass>(Rules { defaults, validate, cells, idle: IDLE, ..Rules::NONE })
        .cluster_scoped()
        .counting_generations()
        .returning_deleted()
        .columns(COLUMNS)
}

fn defaults(class: &mut Value) {
    class.default_to("spec", json!({}));
}

fn validate(class: Field) {
    claim::validate_selectors(class.at("spec"));
}

fn cells(class: &Value, now: Timestamp) -> Vec<Value> {
    row![cell::name(class), cell::age(class, now)]
}
