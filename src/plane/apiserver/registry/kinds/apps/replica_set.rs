use jiff::Timestamp;
use k8s_openapi::api::apps::v1::ReplicaSet;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, workload};
use crate::plane::apiserver::registry::{Field, Kind};

pub(super) fn kind() -> Kind {
    workload::kind(Kind::built_in::<ReplicaSet>(Rules {
        defaults,
        on_create,
        validate,
        validate_status,
        warnings,
        cells,
        ..Rules::NONE
    }))
    .short_names(&["rs"])
    .columns(workload::SET_COLUMNS)
}

fn defaults(set: &mut Value) {
    workload::defaults(set);
    set["status"].default_to("replicas", 0);
}

fn on_create(set: &mut Value) {
    set.set("status", json!({"replicas": 0}));
}

fn validate(set: Field) {
    workload::validate_replicated(set.at("spec"));
}

fn validate_status(set: Field) {
    workload::validate_set_status(set);
}

fn warnings(set: Field) {
    workload::advise_on_name(set, "Pod names and hostnames");
    workload::warnings(set);
}

fn cells(set: &Value, now: Timestamp) -> Vec<Value> {
    workload::set_cells(set, &cell::selector(&set["spec"]["selector"]), now)
}
