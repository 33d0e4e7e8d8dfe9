use jiff::Timestamp;
use k8s_openapi::api::core::v1::PodTemplate;
use serde_json::Value;

use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, pod_spec, row, workload};
use crate::plane::apiserver::registry::update::next_generation;
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("Containers"), column("Images"), column("Pod Labels")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<PodTemplate>(Rules { defaults, on_update, validate, warnings, cells, ..Rules::NONE })
        .counting_generations()
        .returning_deleted()
        .columns(COLUMNS)
}

fn defaults(object: &mut Value) {
    workload::template_defaults(&mut object["template"]);
}

fn on_update(new: &mut Value, old: &Value) {
    if new["template"] != old["template"] {
        next_generation(new);
    }
}

fn validate(object: Field) {
    workload::validate_template(object.at("template"));
}

fn warnings(object: Field) {
    pod_spec::warnings::advise(object.at("template"));
}

fn cells(object: &Value, _: Timestamp) -> Vec<Value> {
    let template = &object["template"];
    row![
        cell::name(object),
        cell::containers(template),
        cell::images(template),
        cell::labels(&template["metadata"]["labels"])
    ]
}
