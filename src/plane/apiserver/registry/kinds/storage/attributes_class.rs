use jiff::Timestamp;
use k8s_openapi::api::storage::v1::VolumeAttributesClass;
use serde_json::Value;

use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("DriverName"), column("Age")];

const IDLE: &str = "modifies no volume";

pub(super) fn kind() -> Kind {
    Kind::built_in::<VolumeAttributesClass>(Rules { validate, cells, idle: IDLE, ..Rules::NONE })
        .cluster_scoped()
        .short_names(&["vac"])
        .returning_deleted()
        .columns(COLUMNS)
}

fn validate(class: Field) {
    class.at("driverName").require(|name| names::qualified_name(&name.to_lowercase()));
    class.at("parameters").need();
    for field in ["driverName", "parameters"] {
        class.at(field).forbidden_if(class.at(field).changed(), &format!("updates to {field} are forbidden."));
    }
}

fn cells(class: &Value, now: Timestamp) -> Vec<Value> {
    row![cell::name(class), class["driverName"], cell::age(class, now)]
}
