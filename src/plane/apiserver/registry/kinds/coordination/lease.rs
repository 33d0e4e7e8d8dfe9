use jiff::Timestamp;
use k8s_openapi::api::coordination::v1::Lease;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("Holder"), column("Age")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<Lease>(Rules { defaults, validate, cells, ..Rules::NONE })
        .made_by_put()
        .columns(COLUMNS)
        .needing_versions()
}

fn defaults(lease: &mut Value) {
    lease.default_to("spec", json!({}));
    // Behind a feature gate that is off.
    ["strategy", "preferredHolder"].into_iter().for_each(|field| lease["spec"].set(field, Value::Null));
}

fn validate(lease: Field) {
    lease.at("spec.leaseDurationSeconds").at_least(1);
    lease.at("spec.leaseTransitions").at_least(0);
}

fn cells(lease: &Value, now: Timestamp) -> Vec<Value> {
    row![cell::name(lease), lease["spec"].text("holderIdentity"), cell::age(lease, now)]
}
