//! What decides a pod's node: selectors, affinity, spreading, tolerations and gates.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::common;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
const POD_AFFINITIES: &[&str] = &["podAffinity", "podAntiAffinity"];
const LABEL_KEYS: [(&str, &str); 2] = [("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn")];

pub(super) fn validate(spec: Field) {
    spec.at("nodeSelector").labels();
    let (affinity, nodes) = (spec.at("affinity"), spec.at("affinity.nodeAffinity"));
    nodes.find(REQUIRED).into_iter().for_each(validate_node_selector);
    for term in nodes.each(PREFERRED) {
        term.at("weight").must_be_between(1, 100);
        validate_node_term(term.at("preference"));
    }
    for pods in affinity.find_all(POD_AFFINITIES) {
        pods.each(REQUIRED).for_each(validate_pod_term);
        for term in pods.each(PREFERRED) {
            term.at("weight").must_be_between(1, 100);
            validate_pod_term(term.at("podAffinityTerm"));
        }
    }
    validate_spread(spec);
    validate_tolerations(spec);
    let mut gates = HashSet::new();
    for gate in spec.each("schedulingGates") {
        gate.at("name").shown_as(gate).must_pass(names::qualified_name);
        gate.at("name").shown_as(gate).unique(&mut gates);
    }
}

pub(crate) fn validate_node_selector(selector: Field) {
    selector
        .at("nodeSelectorTerms")
        .required_if(selector.list_at("nodeSelectorTerms").is_empty(), "must have at least one node selector term");
    for term in selector.each("nodeSelectorTerms") {
        validate_node_term(term);
        for expression in term.each("matchExpressions") {
            expression.each("values").for_each(|value| value.check(names::label_value));
        }
    }
}

fn validate_node_term(term: Field) {
    for expression in term.each("matchExpressions") {
        let (values, count) = (expression.at("values"), expression.list_at("values").len());
        match expression.text_at("operator") {
            "In" | "NotIn" => values.required_if(count == 0, "must be specified when `operator` is 'In' or 'NotIn'"),
            "Exists" | "DoesNotExist" => {
                values.forbid("may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
            }
            "Gt" | "Lt" => {
                values.required_if(count != 1, "must be specified single value when `operator` is 'Lt' or 'Gt'")
            }
            _ => expression.at("operator").invalid("not a valid selector operator"),
        }
        expression.at("key").must_pass(names::qualified_name);
    }
    for field in term.each("matchFields") {
        match field.text_at("operator") {
            "In" | "NotIn" => {
                field.at("values").required_if(field.list_at("values").len() != 1, "must be only one value")
            }
            _ => field.at("operator").invalid("not a valid selector operator"),
        }
        match field.text_at("key") {
            "metadata.name" => field.each("values").for_each(|name| name.check(names::dns_subdomain)),
            _ => field.at("key").invalid("not a valid field selector key"),
        }
    }
}

fn validate_pod_term(term: Field) {
    term.at("labelSelector").selector();
    term.at("namespaceSelector").selector();
    term.each("namespaces").for_each(|name| name.shown_as(term.at("namespace")).check(names::dns_label));
    validate_label_keys(term);
    for key in term.each("matchLabelKeys") {
        key.invalid_if(
            term.list_at("mismatchLabelKeys").contains(key.value),
            "exists in both matchLabelKeys and mismatchLabelKeys",
        );
    }
    term.at("topologyKey").need();
    term.at("topologyKey").must_pass(names::qualified_name);
}

fn validate_label_keys(term: Field) {
    // By now a pod's selector has one expression for each key, so only a second mention is its author's.
    for (index, key) in term.each("matchLabelKeys").enumerate() {
        let expressions = term.list_at("labelSelector.matchExpressions").iter();
        let mentions = expressions.filter(|expression| expression["key"] == *key.value).count();
        let matched = term.value["labelSelector"]["matchLabels"].get(key.text()).is_some();
        key.shown_as(term.key(&index.to_string()))
            .invalid_if(mentions + usize::from(matched) > 1, "exists in both matchLabelKeys and labelSelector");
    }
    for (list, _) in LABEL_KEYS {
        if term.has("labelSelector") {
            term.each(list).for_each(|key| key.check(names::qualified_name));
        } else {
            term.at(list).forbid("must not be specified when labelSelector is not set");
        }
    }
}

fn validate_spread(spec: Field) {
    let constraints = spec.list_at("topologySpreadConstraints");
    let pair = |constraint: &Value| json!([constraint["topologyKey"], constraint["whenUnsatisfiable"]]).to_string();
    let last: HashMap<_, _> =
        constraints.iter().enumerate().map(|(index, constraint)| (pair(constraint), index)).collect();
    for (index, constraint) in spec.each("topologySpreadConstraints").enumerate() {
        constraint.at("maxSkew").invalid_if(constraint.int_at("maxSkew") < Some(1), "must be greater than zero");
        constraint.at("topologyKey").need();
        constraint.at("whenUnsatisfiable").must_be_one_of(&["DoNotSchedule", "ScheduleAnyway"]);
        if last.get(&pair(constraint.value)) != Some(&index) {
            constraint.at("topologyKey").shown_as(constraint.at("{topologyKey, whenUnsatisfiable}")).duplicate();
        }
        let domains = constraint.at("minDomains");
        domains.at_least(1);
        domains.invalid_if(
            domains.given() && constraint.text_at("whenUnsatisfiable") != "DoNotSchedule",
            "can only be used if whenUnsatisfiable is DoNotSchedule",
        );
        constraint
            .find_all(&["nodeAffinityPolicy", "nodeTaintsPolicy"])
            .for_each(|policy| policy.one_of(&["Honor", "Ignore"]));
        validate_label_keys(constraint);
        constraint.at("labelSelector").selector();
    }
}

pub(crate) fn validate_tolerations(holder: Field) {
    for toleration in holder.each("tolerations") {
        let (operator, effect) = (toleration.at("operator"), toleration.at("effect"));
        let value = toleration.at("value").shown_as(operator);
        toleration.at("key").check(names::qualified_name);
        operator.invalid_if(
            !toleration.has("key") && operator.text() != "Exists",
            "operator must be Exists when `key` is empty",
        );
        effect.invalid_if(
            toleration.has("tolerationSeconds") && effect.text() != "NoExecute",
            "effect must be 'NoExecute' when `tolerationSeconds` is set",
        );
        match operator.text() {
            "" | "Equal" => value.check(names::label_value),
            "Exists" => value.invalid_if(value.given(), "value must be empty when `operator` is 'Exists'"),
            _ => operator.one_of(&["Equal", "Exists"]),
        }
        effect.one_of(common::TAINT_EFFECTS);
    }
}

/// Writes a new pod's own values of `matchLabelKeys` and `mismatchLabelKeys` into the selectors beside them.
pub(crate) fn merge_label_keys(spec: &mut Value, labels: &Value) {
    let merge = |term: &mut Value| {
        for (list, operator) in LABEL_KEYS {
            for key in term.items(list).to_vec() {
                if let (Some(selector), Some(value)) =
                    (term.get_mut("labelSelector"), key.as_str().and_then(|key| labels.get(key)))
                {
                    selector.append("matchExpressions", json!({"key": key, "operator": operator, "values": [value]}));
                }
            }
        }
    };
    spec.items_mut("topologySpreadConstraints").iter_mut().for_each(merge);
    for name in POD_AFFINITIES {
        let Some(pods) = spec.get_mut("affinity").and_then(|affinity| affinity.get_mut(name)) else { continue };
        pods.items_mut(REQUIRED).iter_mut().for_each(merge);
        pods.items_mut(PREFERRED).iter_mut().filter_map(|term| term.get_mut("podAffinityTerm")).for_each(merge);
    }
}
