use std::collections::BTreeMap;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::ReplicationController;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::registry::kind::{Selectable, selectable};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, workload};
use crate::plane::apiserver::registry::{Field, Kind};

const SELECTABLE: &[Selectable] = &[selectable("status.replicas")];

pub(super) fn kind() -> Kind {
    workload::kind(Kind::built_in::<ReplicationController>(Rules {
        defaults,
        on_create,
        validate,
        validate_status,
        warnings,
        cells,
        orphans_by_default: true,
        ..Rules::NONE
    }))
    .short_names(&["rc"])
    .selectable(SELECTABLE)
    .columns(workload::SET_COLUMNS)
}

fn defaults(controller: &mut Value) {
    controller["spec"].default_to("replicas", 1);
    let Some(template) = controller["spec"].get_mut("template") else { return };
    workload::template_defaults(template);
    let labels = controller["spec"]["template"]["metadata"].get("labels").cloned();
    controller["spec"].default_to("selector", labels.clone());
    controller["metadata"].default_to("labels", labels);
    controller["status"].default_to("replicas", 0);
}

fn on_create(controller: &mut Value) {
    controller.set("status", json!({"replicas": 0}));
}

fn validate(controller: Field) {
    let spec = controller.at("spec");
    if spec.at("selector").need() {
        workload::require_match(
            spec,
            &Selector::from_labels(&BTreeMap::deserialize(&spec.value["selector"]).unwrap_or_default()),
        );
    }
    if spec.at("template").need() {
        workload::validate_template(spec.at("template"));
    }
    workload::validate_lasting(spec);
}

fn validate_status(controller: Field) {
    workload::validate_set_status(controller);
}

fn warnings(object: Field) {
    workload::warnings(object);
}

fn cells(controller: &Value, now: Timestamp) -> Vec<Value> {
    workload::set_cells(controller, &cell::labels(&controller["spec"]["selector"]), now)
}
