use jiff::Timestamp;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::{column, count};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COUNTS: [&str; 4] = ["disruptionsAllowed", "currentHealthy", "desiredHealthy", "expectedPods"];

const COLUMNS: &[Column] =
    &[column("Name"), column("Min Available"), column("Max Unavailable"), count("Allowed Disruptions"), column("Age")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<PodDisruptionBudget>(Rules {
        defaults,
        on_create,
        validate,
        validate_status,
        cells,
        ..Rules::NONE
    })
    .short_names(&["pdb"])
    .subresources(&[Subresource::Status])
    .counting_generations()
    .named_by(names::path_segment)
    .columns(COLUMNS)
    .needing_versions()
}

fn defaults(budget: &mut Value) {
    budget.default_to("spec", json!({}));
    COUNTS.iter().for_each(|count| budget["status"].default_to(count, 0));
}

fn on_create(budget: &mut Value) {
    budget.set("status", Value::from_iter(COUNTS.map(|count| (count, 0))));
}

fn validate(budget: Field) {
    let spec = budget.at("spec");
    spec.invalid_if(
        spec.has("minAvailable") && spec.has("maxUnavailable"),
        "minAvailable and maxUnavailable cannot be both set",
    );
    for bound in spec.find_all(&["minAvailable", "maxUnavailable"]) {
        bound.share_of_whole();
    }
    spec.at("selector").selector();
    spec.at("unhealthyPodEvictionPolicy").one_of(&["AlwaysAllow", "IfHealthyBudget"]);
}

fn validate_status(budget: Field) {
    budget.at("status").none_negative(&COUNTS);
    common::conditions(budget.at("status"));
}

fn cells(budget: &Value, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&budget["spec"], &budget["status"]);
    row![
        cell::name(budget),
        cell::or(&spec["minAvailable"], "N/A"),
        cell::or(&spec["maxUnavailable"], "N/A"),
        status["disruptionsAllowed"],
        cell::age(budget, now)
    ]
}
