use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use k8s_openapi::api::admissionregistration::v1::ValidatingAdmissionPolicy;
use serde_json::{Value, json};

use super::{expressions, matching};
use crate::model::cel::Type;
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::admission::POLICY_REASONS;
use crate::plane::apiserver::registry::kind::{column, count};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] = &[column("Name"), count("Validations"), column("ParamKind"), column("Age")];

pub(super) fn kind() -> Kind {
    let on_create = |policy: &mut Value| policy.set("status", json!({}));
    let rules = Rules { defaults, on_create, validate, warnings, cells, ..Rules::NONE };
    Kind::built_in::<ValidatingAdmissionPolicy>(rules).subresources(&[Subresource::Status]).columns(COLUMNS)
}

fn defaults(policy: &mut Value) {
    policy["spec"].default_to("failurePolicy", "Fail");
    policy["spec"].get_mut("matchConstraints").into_iter().for_each(matching::defaults);
}

fn validate(policy: Field) {
    let spec = policy.at("spec");
    spec.at("failurePolicy").one_of(&["Fail", "Ignore"]);
    if spec.at("matchConstraints").need() {
        matching::validate(spec.at("matchConstraints"));
        spec.at("matchConstraints.resourceRules").need();
    }
    let mut variables = expressions::common();
    variables.push(("namespaceObject", Type::Dyn));
    if let Some(kind) = spec.find("paramKind") {
        kind.need_all(&["apiVersion", "kind"]);
        variables.push(("params", Type::Dyn));
    }
    expressions::validate_conditions(spec, &variables);

    let mut declared = BTreeMap::new();
    let with = |declared: &BTreeMap<_, _>| {
        [&variables[..], &[("variables", Type::Object(Arc::new(declared.clone())))]].concat()
    };
    for variable in spec.each("variables") {
        variable.at("name").require(identifier);
        let found = expressions::validate(variable.at("expression"), &with(&declared), None);
        declared.insert(variable.text_at("name").to_owned(), found);
    }
    let variables = with(&declared);
    for list in ["validations", "auditAnnotations"] {
        let lacks_both = !spec.has("validations") && !spec.has("auditAnnotations");
        spec.at(list).required_if(lacks_both, "validations or auditAnnotations must contain at least one item");
    }
    for validation in spec.each("validations") {
        expressions::validate(validation.at("expression"), &variables, Some(Type::Bool));
        if let Some(expression) = validation.find("messageExpression") {
            expressions::validate(expression, &variables, Some(Type::String(0)));
        }
        let message = validation.text_at("message").trim();
        let is_unfit = validation.has("message") && (message.is_empty() || message.contains('\n'));
        validation.at("message").invalid_if(is_unfit, "must be one line of text");
        validation.at("reason").one_of(&POLICY_REASONS.map(|(reason, _)| reason));
    }
    let mut keys = HashSet::new();
    for annotation in spec.each("auditAnnotations") {
        annotation.at("key").must_pass(names::qualified_name);
        annotation.at("key").unique(&mut keys);
        expressions::validate(annotation.at("valueExpression"), &variables, Some(Type::String(0)));
    }
}

fn identifier(name: &str) -> Result<(), String> {
    let holds = !name.starts_with(|first: char| first.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if holds { Ok(()) } else { Err("must be a valid CEL identifier".to_owned()) }
}

fn warnings(policy: Field) {
    policy.find("spec.auditAnnotations").inspect(|list| list.warn("only stored: the local plane does not log them"));
}

fn cells(policy: &Value, now: Timestamp) -> Vec<Value> {
    let spec = &policy["spec"];
    let params = spec.get("paramKind").map(|kind| format!("{}/{}", kind.text("apiVersion"), kind.text("kind")));
    row![
        cell::name(policy),
        spec.items("validations").len(),
        params.as_deref().unwrap_or("<unset>"),
        cell::age(policy, now)
    ]
}
