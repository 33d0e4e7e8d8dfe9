use jiff::Timestamp;
use k8s_openapi::api::apps::v1::DaemonSet;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::{column, count, wide};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row, workload};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";
const REQUIRED_COUNTS: [&str; 4] =
    ["currentNumberScheduled", "numberMisscheduled", "desiredNumberScheduled", "numberReady"];

const COLUMNS: &[Column] = &[
    column("Name"),
    count("Desired"),
    count("Current"),
    count("Ready"),
    count("Up-to-date"),
    count("Available"),
    column("Node Selector"),
    column("Age"),
    wide("Containers"),
    wide("Images"),
    wide("Selector"),
];

pub(super) fn kind() -> Kind {
    Kind::built_in::<DaemonSet>(Rules {
        defaults,
        on_create,
        on_update,
        validate,
        validate_status,
        warnings,
        cells,
        ..Rules::NONE
    })
    .short_names(&["ds"])
    .category("all")
    .subresources(&[Subresource::Status])
    .counting_generations()
    .columns(COLUMNS)
}

fn defaults(set: &mut Value) {
    let spec = &mut set["spec"];
    workload::template_defaults(&mut spec["template"]);
    spec.default_to("revisionHistoryLimit", 10);
    let strategy = &mut spec["updateStrategy"];
    strategy.default_to("type", "RollingUpdate");
    if strategy["type"] == "RollingUpdate" {
        strategy["rollingUpdate"].default_to("maxUnavailable", 1);
        strategy["rollingUpdate"].default_to("maxSurge", 0);
    }
    for count in REQUIRED_COUNTS {
        set["status"].default_to(count, 0);
    }
}

fn on_create(set: &mut Value) {
    set.set("status", Value::from_iter(REQUIRED_COUNTS.map(|count| (count, 0))));
    count_template(set, template_generation(set).max(1));
}

fn on_update(new: &mut Value, old: &Value) {
    let changed = new["spec"]["template"] != old["spec"]["template"];
    count_template(new, template_generation(old).saturating_add(changed.into()));
}

fn template_generation(set: &Value) -> i64 {
    set["metadata"]["annotations"].text(TEMPLATE_GENERATION).parse().unwrap_or(0)
}

fn count_template(set: &mut Value, generation: i64) {
    set["metadata"]["annotations"].set(TEMPLATE_GENERATION, generation.to_string());
}

fn validate(set: Field) {
    let spec = set.at("spec");
    workload::validate_selector(spec);
    spec.at("selector").immutable();
    workload::validate_template(spec.at("template"));
    workload::validate_lasting(spec);
    spec.at("revisionHistoryLimit").at_least(0);
    let strategy = spec.at("updateStrategy");
    strategy.supported(strategy.text_at("type"), &["RollingUpdate", "OnDelete"]);
    if strategy.text_at("type") == "RollingUpdate" {
        let (unavailable, surge) = (strategy.at("rollingUpdate.maxUnavailable"), strategy.at("rollingUpdate.maxSurge"));
        let [none_down, none_extra] =
            [unavailable, surge].map(|bound| bound.share_of_whole().is_none_or(|share| share.rounded_up(100) == 0));
        surge.invalid_if(!none_down && !none_extra, "may not be set when maxUnavailable is non-zero");
        unavailable.required_if(none_down && none_extra, "cannot be 0 when maxSurge is 0");
    }
}

fn validate_status(set: Field) {
    let status = set.at("status");
    status.none_negative(&REQUIRED_COUNTS);
    status.none_negative(&["observedGeneration", "updatedNumberScheduled", "numberAvailable", "numberUnavailable"]);
    workload::validate_collisions(status);
}

fn warnings(object: Field) {
    workload::warnings(object);
}

fn cells(set: &Value, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&set["spec"], &set["status"]);
    row![
        cell::name(set),
        cell::number(&status["desiredNumberScheduled"]),
        cell::number(&status["currentNumberScheduled"]),
        cell::number(&status["numberReady"]),
        cell::number(&status["updatedNumberScheduled"]),
        cell::number(&status["numberAvailable"]),
        cell::labels(&spec["template"]["spec"]["nodeSelector"]),
        cell::age(set, now),
        cell::containers(&spec["template"]),
        cell::images(&spec["template"]),
        cell::selector(&spec["selector"])
    ]
}
