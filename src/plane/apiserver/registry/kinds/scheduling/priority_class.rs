use jiff::Timestamp;
use k8s_openapi::api::scheduling::v1::PriorityClass;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::{column, count, typed_column};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

pub(crate) const SYSTEM_CLASSES: [(&str, i64); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

const COLUMNS: &[Column] = &[
    column("Name"),
    count("Value"),
    typed_column("Global-Default", "boolean", 0),
    column("Age"),
    column("PreemptionPolicy"),
];

pub(super) fn kind() -> Kind {
    Kind::built_in::<PriorityClass>(Rules { defaults, validate, cells, ..Rules::NONE })
        .cluster_scoped()
        .short_names(&["pc"])
        .counting_generations()
        .columns(COLUMNS)
}

fn defaults(class: &mut Value) {
    class.default_to("value", 0);
    class.default_to("preemptionPolicy", "PreemptLowerPriority");
}

fn validate(class: Field) {
    let (name, value) = (class.at("metadata.name"), class.at("value"));
    class.at("preemptionPolicy").one_of(common::PREEMPTION_POLICIES);
    class.at("preemptionPolicy").immutable();
    if class.is_update() {
        value.forbidden_if(value.changed(), "may not be changed in an update.");
    } else if name.text().starts_with("system-") {
        let known = SYSTEM_CLASSES.contains(&(name.text(), cell::number(value.value))) && !class.has("globalDefault");
        name.forbidden_if(!known, "priority class names with 'system-' prefix are reserved for system use only");
    } else {
        value.forbidden_if(
            class.int_at("value") > Some(1_000_000_000),
            "maximum allowed value of a user defined priority is 1000000000",
        );
    }
}

fn cells(class: &Value, now: Timestamp) -> Vec<Value> {
    row![
        cell::name(class),
        class["value"],
        class["globalDefault"] == true,
        cell::age(class, now),
        class["preemptionPolicy"]
    ]
}
