use std::collections::HashSet;

use jiff::Timestamp;
use k8s_openapi::api::storage::v1::StorageClass;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Provisioner"),
    column("ReclaimPolicy"),
    column("VolumeBindingMode"),
    column("AllowVolumeExpansion"),
    column("Age"),
];

pub(super) fn kind() -> Kind {
    Kind::built_in::<StorageClass>(Rules { defaults, validate, cells, ..Rules::NONE })
        .cluster_scoped()
        .short_names(&["sc"])
        .returning_deleted()
        .columns(COLUMNS)
}

fn defaults(class: &mut Value) {
    class.default_to("reclaimPolicy", "Delete");
    class.default_to("volumeBindingMode", "Immediate");
}

pub(crate) fn is_default(class: &Value) -> bool {
    let annotations = &class["metadata"]["annotations"];
    ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"]
        .iter()
        .any(|key| annotations[key] == "true")
}

fn validate(class: Field) {
    class.at("provisioner").require(|name| names::qualified_name(&name.to_lowercase()));
    class.at("parameters").invalid_if(class.at("parameters").key("").given(), "field can not be empty.");
    class.at("reclaimPolicy").one_of(&["Delete", "Retain"]);
    class.at("volumeBindingMode").one_of(&["Immediate", "WaitForFirstConsumer"]);
    for term in class.each("allowedTopologies") {
        let mut keys = HashSet::new();
        for expression in term.each("matchLabelExpressions") {
            expression.at("key").must_pass(names::qualified_name);
            expression.at("key").unique(&mut keys);
            expression.at("values").need();
        }
    }
    for field in ["parameters", "provisioner", "reclaimPolicy"] {
        class.at(field).forbidden_if(class.at(field).changed(), &format!("updates to {field} are forbidden."));
    }
    class.at("volumeBindingMode").immutable();
}

fn cells(class: &Value, now: Timestamp) -> Vec<Value> {
    let name = format!("{}{}", cell::name(class), if is_default(class) { " (default)" } else { "" });
    row![
        name,
        class["provisioner"],
        class["reclaimPolicy"],
        class["volumeBindingMode"],
        class["allowVolumeExpansion"] == true,
        cell::age(class, now)
    ]
}
