use jiff::Timestamp;
use k8s_openapi::api::networking::v1::IngressClass;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::{column, or_none};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("Controller"), column("Parameters"), column("Age")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<IngressClass>(Rules { defaults, validate, cells, ..Rules::NONE })
        .cluster_scoped()
        .counting_generations()
        .columns(COLUMNS)
}

fn defaults(class: &mut Value) {
    class.default_to("spec", json!({}));
    class["spec"].get_mut("parameters").into_iter().for_each(|parameters| parameters.default_to("scope", "Cluster"));
}

fn validate(class: Field) {
    let controller = class.at("spec.controller");
    controller.require(common::domain_prefixed);
    controller.at_most_bytes(250);
    controller.immutable();
    if let Some(parameters) = class.find("spec.parameters") {
        common::typed_reference(parameters);
        match parameters.text_at("scope") {
            "Namespace" => parameters.at("namespace").require(names::dns_label),
            "Cluster" => parameters.at("namespace").forbid("`parameters.scope` is set to 'Cluster'"),
            _ => parameters.at("scope").one_of(&["Cluster", "Namespace"]),
        }
    }
}

fn cells(class: &Value, now: Timestamp) -> Vec<Value> {
    let parameters = class["spec"].get("parameters").map(|given| {
        let group = given["apiGroup"].as_str().map(|group| format!(".{group}")).unwrap_or_default();
        format!("{}{group}/{}", given.text("kind"), given.text("name"))
    });
    row![cell::name(class), class["spec"]["controller"], or_none(parameters.as_deref()), cell::age(class, now)]
}
