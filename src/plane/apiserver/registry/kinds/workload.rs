//! What the kinds with a pod template share.

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::loose::Loose;
use crate::model::kube::names;
use crate::model::kube::pod::defaults;
use crate::model::kube::script;
use crate::model::kube::selector::Selector;
use crate::model::kube::share::Share;
use crate::plane::apiserver::registry::kind::{Column, column, count, wide};

use crate::plane::apiserver::registry::kinds::{cell, pod_spec, row};
use crate::plane::apiserver::registry::{Field, Kind, Subresource};

/// Those of a ReplicaSet or a ReplicationController.
pub(super) const SET_COLUMNS: &[Column] = &[
    column("Name"),
    count("Desired"),
    count("Current"),
    count("Ready"),
    column("Age"),
    wide("Containers"),
    wide("Images"),
    wide("Selector"),
];

pub(super) fn kind(plain: Kind) -> Kind {
    plain.category("all").subresources(&[Subresource::Scale, Subresource::Status]).counting_generations()
}

pub(super) fn defaults(object: &mut Value) {
    let spec = &mut object["spec"];
    spec.default_to("replicas", 1);
    template_defaults(&mut spec["template"]);
}

pub(super) fn template_defaults(template: &mut Value) {
    template.default_to("metadata", json!({}));
    defaults::template_spec(&mut template["spec"]);
    pod_spec::drop_gated(&mut template["spec"]);
}

pub(super) fn warnings(object: Field) {
    pod_spec::warnings::advise(object.at("spec.template"));
    for (key, _) in script::annotations(object.value) {
        object.at("metadata.annotations").key(key).warn("scripts no pod here: it belongs in the pod template");
    }
}

/// For a kind whose name becomes part of its pods' host names.
pub(super) fn advise_on_name(object: Field, lead: &str) {
    let name = object.at("metadata.name");
    if let Err(fault) = names::dns_label(name.text()) {
        let fault = if name.text().len() <= 63 { "must not contain dots" } else { &fault };
        name.warn(&format!(
            "this is used in {lead}, which can result in surprising behavior; a DNS label is recommended: [{fault}]"
        ));
    }
}

pub(super) fn validate_template(template: Field) {
    let spec = template.at("spec");
    template.at("metadata").shown_as(template).metadata_maps();
    pod_spec::validate_annotations(template.at("metadata.annotations").shown_as(template.at("annotations")), spec);
    pod_spec::validate(spec);
    spec.at("ephemeralContainers").forbid("ephemeral containers not allowed in pod template");
}

/// The template of pods that are meant to run for ever.
pub(super) fn validate_lasting(spec: Field) {
    spec.none_negative(&["replicas", "minReadySeconds"]);
    spec.at("template.spec.restartPolicy").one_of(&["Always"]);
    spec.at("template.spec.activeDeadlineSeconds")
        .forbid("activeDeadlineSeconds is not supported for pods that are replaced");
}

pub(super) fn require_match(spec: Field, selector: &Selector) {
    let labels = spec.at("template.metadata.labels");
    labels.invalid_if(!selector.matches(Some(&labels.value.texts())), "`selector` does not match template `labels`");
}

/// A spec's selector, which must pick the pods of its template and not all pods. Says whether it can be read.
pub(super) fn validate_selector(spec: Field) -> bool {
    let field = spec.at("selector");
    match field.selector() {
        Some(selector) => {
            field.invalid_if(selector.is_empty(), "empty selector is invalid");
            require_match(spec, &selector);
        }
        None if field.given() => return false,
        None => spec.at("template.metadata.labels").invalid("`selector` does not match template `labels`"),
    }
    true
}

/// The spec of a Deployment or a ReplicaSet.
pub(super) fn validate_replicated(spec: Field) {
    spec.at("selector").need();
    spec.at("selector").immutable();
    if validate_selector(spec) {
        validate_template(spec.at("template"));
        validate_lasting(spec);
    } else {
        spec.at("selector").invalid("invalid label selector");
    }
}

/// `parts` count some of the status's `replicas`, and `others` are counts of their own.
pub(super) fn validate_counts(status: Field, parts: &[&str], others: &[&str]) {
    status.none_negative(&["replicas", "observedGeneration"]);
    status.none_negative(parts);
    status.none_negative(others);
    let count = |name: &str| status.int_at(name).unwrap_or(0);
    for part in parts {
        status.at(part).invalid_if(count(part) > count("replicas"), "cannot be greater than status.replicas");
    }
    status
        .at("availableReplicas")
        .invalid_if(count("availableReplicas") > count("readyReplicas"), "cannot be greater than readyReplicas");
}

pub(super) fn validate_collisions(status: Field) {
    let count = status.at("collisionCount");
    count.at_least(0);
    count.invalid_if(count.value.as_i64() < count.old.as_i64(), "cannot be decremented");
}

/// The status of a ReplicaSet or a ReplicationController.
pub(super) fn validate_set_status(set: Field) {
    validate_counts(set.at("status"), &["fullyLabeledReplicas", "readyReplicas", "availableReplicas"], &[]);
}

/// The row of a ReplicaSet or a ReplicationController.
pub(super) fn set_cells(set: &Value, selector: &str, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&set["spec"], &set["status"]);
    row![
        set.name(),
        spec["replicas"],
        status["replicas"].number(),
        status["readyReplicas"].number(),
        cell::age(set, now),
        cell::containers(&spec["template"]),
        cell::images(&spec["template"]),
        selector
    ]
}

pub(super) fn is_zero(share: Option<Share>) -> bool {
    matches!(share, Some(Share::Count(0) | Share::Percent(0)))
}
