use jiff::Timestamp;
use k8s_openapi::api::storage::v1::CSIDriver;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::{column, typed_column};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[
    column("Name"),
    typed_column("AttachRequired", "boolean", 0),
    typed_column("PodInfoOnMount", "boolean", 0),
    typed_column("StorageCapacity", "boolean", 0),
    column("TokenRequests"),
    typed_column("RequiresRepublish", "boolean", 0),
    column("Modes"),
    column("Age"),
];

pub(super) fn kind() -> Kind {
    Kind::built_in::<CSIDriver>(Rules { defaults, on_update, validate, cells, ..Rules::NONE })
        .cluster_scoped()
        .returning_deleted()
        .columns(COLUMNS)
        .needing_versions()
}

fn defaults(driver: &mut Value) {
    let spec = &mut driver["spec"];
    spec.default_to("attachRequired", true);
    for flag in ["podInfoOnMount", "storageCapacity", "requiresRepublish", "seLinuxMount"] {
        spec.default_to(flag, false);
    }
    spec.default_to("fsGroupPolicy", "ReadWriteOnceWithFSType");
    spec.default_to("volumeLifecycleModes", json!(["Persistent"]));
}

fn on_update(new: &mut Value, old: &Value) {
    if new["spec"] != old["spec"] {
        new["metadata"].set("generation", cell::number(&old["metadata"]["generation"]) + 1);
    }
}

fn validate(driver: Field) {
    let spec = driver.at("spec");
    spec.at("fsGroupPolicy").one_of(&["File", "None", "ReadWriteOnceWithFSType"]);
    spec.each("volumeLifecycleModes")
        .for_each(|mode| mode.shown_as(spec.at("volumeLifecycleModes")).one_of(&["Persistent", "Ephemeral"]));
    spec.each("tokenRequests").for_each(|token| token.at("expirationSeconds").between(600, 1 << 32));
    spec.at("attachRequired").shown_as(spec.at("attachedRequired")).immutable();
    spec.at("volumeLifecycleModes").immutable();
}

fn cells(driver: &Value, now: Timestamp) -> Vec<Value> {
    let spec = &driver["spec"];
    let audiences = spec
        .get("tokenRequests")
        .map_or("<unset>".to_owned(), |_| cell::joined(spec.items("tokenRequests"), "audience"));
    let modes: Vec<_> = spec.items("volumeLifecycleModes").iter().filter_map(Value::as_str).collect();
    row![
        cell::name(driver),
        spec["attachRequired"],
        spec["podInfoOnMount"],
        spec["storageCapacity"],
        audiences,
        spec["requiresRepublish"],
        modes.join(","),
        cell::age(driver, now)
    ]
}
