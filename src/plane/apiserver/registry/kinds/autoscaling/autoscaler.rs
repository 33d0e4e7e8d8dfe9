use jiff::Timestamp;
use k8s_openapi::api::autoscaling::v2::HorizontalPodAutoscaler;
use serde_json::{Value, json};

use super::metrics;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Reference"),
    column("Targets"),
    column("MinPods"),
    column("MaxPods"),
    column("Replicas"),
    column("Age"),
];

const IDLE: &str = "scales nothing by it";

pub(super) fn kind() -> Kind {
    Kind::built_in::<HorizontalPodAutoscaler>(Rules {
        defaults,
        on_create,
        validate,
        validate_status,
        cells,
        idle: IDLE,
        ..Rules::NONE
    })
    .short_names(&["hpa"])
    .category("all")
    .subresources(&[Subresource::Status])
    .columns(COLUMNS)
}

fn defaults(autoscaler: &mut Value) {
    let spec = &mut autoscaler["spec"];
    spec.default_to("minReplicas", 1);
    let target = json!({"type": "Utilization", "averageUtilization": 80});
    spec.default_to("metrics", json!([{"type": "Resource", "resource": {"name": "cpu", "target": target}}]));
    if let Some(behavior) = spec.get_mut("behavior") {
        let policy = |unit: &str, value: i32| json!({"type": unit, "value": value, "periodSeconds": 15});
        behavior["scaleUp"].default_to("stabilizationWindowSeconds", 0);
        behavior["scaleUp"].default_to("policies", json!([policy("Pods", 4), policy("Percent", 100)]));
        behavior["scaleDown"].default_to("policies", json!([policy("Percent", 100)]));
        for direction in ["scaleUp", "scaleDown"] {
            behavior[direction].default_to("selectPolicy", "Max");
            // Behind a feature gate that is off.
            behavior[direction].set("tolerance", Value::Null);
        }
    }
}

fn on_create(autoscaler: &mut Value) {
    autoscaler.set("status", json!({"desiredReplicas": 0}));
}

fn validate(autoscaler: Field) {
    let (spec, target) = (autoscaler.at("spec"), autoscaler.at("spec.scaleTargetRef"));
    spec.at("minReplicas").at_least(1);
    let most = spec.int_at("maxReplicas").unwrap_or(0);
    spec.at("maxReplicas").invalid_if(
        most < 1 || Some(most) < spec.int_at("minReplicas"),
        "must be greater than 0, and greater than or equal to `minReplicas`",
    );
    common::typed_reference(target);
    let groupless = !target.text_at("apiVersion").contains('/') && target.text_at("kind") != "ReplicationController";
    target.at("apiVersion").invalid_if(groupless, "apiVersion must specify API group");
    spec.each("metrics").for_each(metrics::validate);
    let from_outside = spec.each("metrics").any(|metric| metric.has("object") || metric.has("external"));
    spec.at("metrics").forbidden_if(
        spec.int_at("minReplicas") == Some(0) && !from_outside,
        "scaling to zero needs an Object or External metric",
    );
    for rules in spec.find_all(&["behavior.scaleUp", "behavior.scaleDown"]) {
        rules.at("stabilizationWindowSeconds").between(0, 3600);
        rules.at("selectPolicy").one_of(&["Disabled", "Max", "Min"]);
        for policy in rules.each("policies") {
            policy.at("type").must_be_one_of(&["Percent", "Pods"]);
            policy.at("value").must_be_between(1, common::LARGEST_INT32);
            policy.at("periodSeconds").must_be_between(1, 1800);
        }
    }
}

fn validate_status(autoscaler: Field) {
    autoscaler.at("status").none_negative(&["currentReplicas", "desiredReplicas"]);
}

fn cells(autoscaler: &Value, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&autoscaler["spec"], &autoscaler["status"]);
    let target = &spec["scaleTargetRef"];
    row![
        cell::name(autoscaler),
        format!("{}/{}", target.text("kind"), target.text("name")),
        metrics::summary(spec, status),
        spec["minReplicas"].to_string(),
        spec["maxReplicas"],
        cell::number(&status["currentReplicas"]),
        cell::age(autoscaler, now)
    ]
}
