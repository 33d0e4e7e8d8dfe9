use k8s_openapi::api::apps::v1::DaemonSet;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::workload;
use crate::plane::apiserver::registry::{Kind, Subresource};

const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";
const REQUIRED_COUNTS: [&str; 4] =
    ["currentNumberScheduled", "numberMisscheduled", "desiredNumberScheduled", "numberReady"];

pub(super) fn kind() -> Kind {
    Kind::built_in::<DaemonSet>(Rules { defaults, on_create, on_update, ..Rules::NONE })
        .short_names(&["ds"])
        .category("all")
        .subresources(&[Subresource::Status])
        .counting_generations()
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
