use jiff::Timestamp;
use k8s_openapi::api::node::v1::RuntimeClass;
use serde_json::Value;

use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, pod_spec, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("Handler"), column("Age")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<RuntimeClass>(Rules { validate, cells, ..Rules::NONE })
        .made_by_put()
        .cluster_scoped()
        .columns(COLUMNS)
        .needing_versions()
}

fn validate(class: Field) {
    class.at("handler").must_pass(names::dns_label);
    class.at("handler").immutable();
    pod_spec::resources::validate_overhead(class.at("overhead.podFixed").shown_as(class.at("overhead")));
    class.at("scheduling.nodeSelector").labels();
    pod_spec::placement::validate_tolerations(class.at("scheduling").shown_as(class.at("scheduling.tolerations")));
}

fn cells(class: &Value, now: Timestamp) -> Vec<Value> {
    row![cell::name(class), class["handler"], cell::age(class, now)]
}
