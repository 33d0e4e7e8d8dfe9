use jiff::Timestamp;
use k8s_openapi::api::resource::v1::ResourceClaimTemplate;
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
    Kind::built_in::<ResourceClaimTemplate>(Rules { defaults, validate, cells, idle: IDLE, ..Rules::NONE })
        .returning_deleted()
        .columns(COLUMNS)
}

fn defaults(template: &mut Value) {
    template["spec"].default_to("metadata", json!({}));
    claim::spec_defaults(&mut template["spec"]["spec"]);
}

fn validate(template: Field) {
    template.at("spec.metadata").metadata_maps();
    claim::validate_spec(template.at("spec.spec"));
    template.at("spec").immutable();
}

fn cells(template: &Value, now: Timestamp) -> Vec<Value> {
    row![cell::name(template), cell::age(template, now)]
}
