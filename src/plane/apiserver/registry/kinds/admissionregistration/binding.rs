use std::collections::HashSet;

use jiff::Timestamp;
use k8s_openapi::api::admissionregistration::v1::ValidatingAdmissionPolicyBinding;
use serde_json::Value;

use super::matching;
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("PolicyName"), column("ParamRef"), column("Age")];

pub(super) fn kind() -> Kind {
    let defaults =
        |binding: &mut Value| binding["spec"].get_mut("matchResources").into_iter().for_each(matching::defaults);
    Kind::built_in::<ValidatingAdmissionPolicyBinding>(Rules { defaults, validate, warnings, cells, ..Rules::NONE })
        .columns(COLUMNS)
}

fn validate(binding: Field) {
    let spec = binding.at("spec");
    spec.at("policyName").require(names::dns_subdomain);
    matching::validate(spec.at("matchResources"));
    if let Some(reference) = spec.find("paramRef") {
        for member in reference.find_all(&["name", "selector"]) {
            member.forbidden_if(
                reference.has("name") && reference.has("selector"),
                "name and selector are mutually exclusive",
            );
        }
        reference.required_if(
            !reference.has("name") && !reference.has("selector"),
            "one of name or selector must be specified",
        );
        reference.at("name").check(names::path_segment);
        reference.at("selector").selector();
        reference.at("parameterNotFoundAction").require_one_of(&["Deny", "Allow"]);
    }
    let (actions, mut seen) = (spec.at("validationActions"), HashSet::new());
    actions.need();
    for action in spec.each("validationActions") {
        action.one_of(&["Audit", "Deny", "Warn"]);
        action.unique(&mut seen);
    }
    let has = |wanted| spec.each("validationActions").any(|action| action.text() == wanted);
    actions.invalid_if(has("Deny") && has("Warn"), "must not contain both Deny and Warn");
}

fn warnings(binding: Field) {
    for action in binding.each("spec.validationActions").filter(|action| action.text() == "Audit") {
        action.warn("only stored: the local plane does not log a policy's failures");
    }
}

fn cells(binding: &Value, now: Timestamp) -> Vec<Value> {
    let reference = &binding["spec"]["paramRef"];
    let params = match (reference.text("namespace"), reference.text("name")) {
        _ if reference.is_null() => "<unset>".to_owned(),
        (_, "") => cell::selector(&reference["selector"]),
        ("", name) => format!("*/{name}"),
        (namespace, name) => format!("{namespace}/{name}"),
    };
    row![cell::name(binding), binding["spec"]["policyName"], params, cell::age(binding, now)]
}
