use jiff::Timestamp;
use k8s_openapi::api::apps::v1::Deployment;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::{column, wide};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row, workload};
use crate::plane::apiserver::registry::update::next_generation;
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Ready"),
    column("Up-to-date"),
    column("Available"),
    column("Age"),
    wide("Containers"),
    wide("Images"),
    wide("Selector"),
];

pub(super) fn kind() -> Kind {
    workload::kind(Kind::built_in::<Deployment>(Rules {
        defaults,
        on_create,
        on_update,
        validate,
        validate_status,
        warnings,
        cells,
        ..Rules::NONE
    }))
    .short_names(&["deploy"])
    .columns(COLUMNS)
}

fn defaults(deployment: &mut Value) {
    workload::defaults(deployment);
    let spec = &mut deployment["spec"];
    spec.default_to("revisionHistoryLimit", 10);
    spec.default_to("progressDeadlineSeconds", 600);
    let strategy = &mut spec["strategy"];
    strategy.default_to("type", "RollingUpdate");
    if strategy["type"] == "RollingUpdate" {
        strategy["rollingUpdate"].default_to("maxUnavailable", "25%");
        strategy["rollingUpdate"].default_to("maxSurge", "25%");
    }
}

fn on_create(deployment: &mut Value) {
    deployment.set("status", json!({}));
}

/// Annotations are copied to the ReplicaSet, so changing them alone is a new generation too.
fn on_update(new: &mut Value, old: &Value) {
    if new["spec"] == old["spec"] && new["metadata"].get("annotations") != old["metadata"].get("annotations") {
        next_generation(new);
    }
}

fn validate(deployment: Field) {
    let spec = deployment.at("spec");
    workload::validate_replicated(spec);
    spec.at("revisionHistoryLimit").at_least(0);
    let hasty = spec.int_at("progressDeadlineSeconds") <= spec.int_at("minReadySeconds").or(Some(0));
    spec.at("progressDeadlineSeconds").invalid_if(hasty, "must be greater than minReadySeconds");
    let rolling = spec.at("strategy.rollingUpdate");
    match spec.text_at("strategy.type") {
        "Recreate" => rolling.forbid("may not be specified when strategy `type` is 'Recreate'"),
        "RollingUpdate" => {
            let (unavailable, surge) = (rolling.at("maxUnavailable"), rolling.at("maxSurge"));
            let stuck = workload::is_zero(unavailable.share_of_whole()) & workload::is_zero(surge.share());
            unavailable.invalid_if(stuck, "may not be 0 when `maxSurge` is 0");
        }
        other => spec.at("strategy").supported(other, &["Recreate", "RollingUpdate"]),
    }
}

fn validate_status(deployment: Field) {
    let status = deployment.at("status");
    workload::validate_counts(
        status,
        &["updatedReplicas", "readyReplicas", "availableReplicas"],
        &["unavailableReplicas"],
    );
    workload::validate_collisions(status);
}

fn warnings(deployment: Field) {
    workload::advise_on_name(deployment, "Pod names and hostnames");
    workload::warnings(deployment);
}

fn cells(deployment: &Value, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&deployment["spec"], &deployment["status"]);
    row![
        cell::name(deployment),
        format!("{}/{}", cell::number(&status["readyReplicas"]), spec["replicas"]),
        cell::number(&status["updatedReplicas"]),
        cell::number(&status["availableReplicas"]),
        cell::age(deployment, now),
        cell::containers(&spec["template"]),
        cell::images(&spec["template"]),
        cell::selector(&spec["selector"])
    ]
}
