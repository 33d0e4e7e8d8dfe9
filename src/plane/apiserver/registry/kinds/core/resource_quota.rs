use std::collections::BTreeMap;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::ResourceQuota;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::pod_spec::resources;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] = &[column("Name"), column("Request"), column("Limit"), column("Age")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<ResourceQuota>(Rules { defaults, on_create, validate, validate_status, cells, ..Rules::NONE })
        .short_names(&["quota"])
        .subresources(&[Subresource::Status])
        .returning_deleted()
        .columns(COLUMNS)
}

fn defaults(quota: &mut Value) {
    quota.default_to("spec", json!({}));
}

fn on_create(quota: &mut Value) {
    quota.set("status", json!({}));
}

const SCOPES: [&str; 7] = [
    "Terminating",
    "NotTerminating",
    "BestEffort",
    "NotBestEffort",
    "CrossNamespacePodAffinity",
    "PriorityClass",
    "VolumeAttributesClass",
];
/// The scopes from this place on have values to select by.
const FIRST_WITH_VALUES: usize = 5;

fn amount_name(name: &str) -> &str {
    name.strip_prefix("requests.").or(name.strip_prefix("limits.")).unwrap_or(name)
}

fn is_standard(name: &str) -> bool {
    resources::is_compute(amount_name(name)) || name == "requests.storage" || resources::COUNTED.contains(&name)
}

fn resource_name(name: &str) -> Result<(), String> {
    names::qualified_name(name)?;
    if is_standard(name) || name.contains('/') {
        Ok(())
    } else {
        Err("must be a standard resource for quota".to_owned())
    }
}

fn can_track(scope: &str, name: &str) -> bool {
    match scope {
        _ if !is_standard(name) => true,
        "BestEffort" => name == "pods",
        "VolumeAttributesClass" => ["persistentvolumeclaims", "requests.storage"].contains(&name),
        _ => name == "pods" || ["cpu", "memory"].contains(&amount_name(name)),
    }
}

fn validate(quota: Field) {
    let spec = quota.at("spec");
    resources::validate_list(spec.at("hard"), resource_name);
    let (scopes, expressions) = (spec.at("scopes"), spec.at("scopeSelector.matchExpressions"));
    scopes.immutable();
    validate_scopes(&Vec::from_iter(spec.each("scopes").map(Field::text)), scopes, scopes, spec);
    let selected = Vec::from_iter(spec.each("scopeSelector.matchExpressions").map(|term| term.text_at("scopeName")));
    validate_scopes(&selected, expressions.at("scopeName"), expressions, spec);
    for term in spec.each("scopeSelector.matchExpressions").map(|term| term.shown_as(expressions)) {
        let (operator, values) = (term.at("operator"), term.at("values"));
        let valueless = SCOPES[..FIRST_WITH_VALUES].contains(&term.text_at("scopeName"));
        operator.invalid_if(valueless && operator.text() != "Exists", "must be 'Exists' for this scope");
        match operator.text() {
            "In" | "NotIn" => {
                values.required_if(!values.given(), "must be at least one value when `operator` is 'In' or 'NotIn'")
            }
            "Exists" | "DoesNotExist" => {
                values.invalid_if(values.given(), "must be no value when `operator` is 'Exists' or 'DoesNotExist'")
            }
            _ => operator.invalid("not a valid selector operator"),
        }
    }
}

fn validate_scopes(scopes: &[&str], each: Field, all: Field, spec: Field) {
    each.invalid_if(scopes.iter().any(|scope| !SCOPES.contains(scope)), "unsupported scope");
    let untracked = spec
        .at("hard")
        .entries()
        .any(|(name, _)| scopes.iter().any(|scope| SCOPES.contains(scope) && !can_track(scope, name)));
    all.invalid_if(untracked, "unsupported scope applied to resource");
    all.invalid_if(
        SCOPES[..4].chunks(2).any(|opposites| opposites.iter().all(|scope| scopes.contains(scope))),
        "conflicting scopes",
    );
}

fn validate_status(quota: Field) {
    quota.find_all(&["status.hard", "status.used"]).for_each(|list| resources::validate_list(list, resource_name));
}

fn cells(quota: &Value, now: Timestamp) -> Vec<Value> {
    let status = &quota["status"];
    let usage = |of_limits: bool| {
        let hard = BTreeMap::from_iter(status["hard"].as_object().into_iter().flatten());
        let shown = hard.into_iter().filter(|(name, _)| name.starts_with("limits.") == of_limits);
        let shown = shown
            .map(|(name, most)| format!("{name}: {}/{}", cell::or(&status["used"][name], "0"), cell::or(most, "0")));
        shown.collect::<Vec<_>>().join(", ")
    };
    row![cell::name(quota), usage(false), usage(true), cell::age(quota, now)]
}
