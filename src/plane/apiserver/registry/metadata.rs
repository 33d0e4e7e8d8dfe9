//! The rules for `metadata`, which are the same for every kind.

use std::collections::HashSet;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, ObjectMeta};
use serde::Deserialize;
use serde_json::Value;

use super::{FOREGROUND, Kind, ORPHAN, Path, Problems};
use crate::model::kube::edit::Edit;
use crate::model::kube::names::{self, NAME_ALPHABET, SUFFIX_LENGTH};
use crate::model::kube::selector::Labels;
use crate::plane::apiserver::ApiResult;

const LONGEST_PREFIX: usize = 63 - SUFFIX_LENGTH;
const LARGEST_ANNOTATIONS: usize = 256 << 10;

/// Set by the server alone.
pub(super) const OWNED: [&str; 4] =
    ["creationTimestamp", "generation", "deletionTimestamp", "deletionGracePeriodSeconds"];

pub(crate) fn generate_name(prefix: &str) -> String {
    prefix.chars().take(LONGEST_PREFIX).chain(names::random_suffix().chars()).collect()
}

/// A hash in the letters of generated names.
pub(crate) fn spell(hash: u32) -> String {
    hash.to_string().bytes().map(|digit| char::from(NAME_ALPHABET[usize::from(digit) % NAME_ALPHABET.len()])).collect()
}

pub(super) fn validate(kind: &Kind, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
    let (metadata, path) = (ObjectMeta::deserialize(new)?, Path::Root("metadata"));
    if let Some(prefix) = metadata.generate_name.as_deref()
        && let Err(fault) =
            (kind.name_check)(&prefix.strip_suffix('-').map_or(prefix.to_owned(), |stem| format!("{stem}a")))
    {
        problems.invalid(path.at("generateName"), prefix, &fault);
    }
    match metadata.name.as_deref() {
        None => problems.required(path.at("name"), "name or generateName is required"),
        name => problems.check(path.at("name"), name, kind.name_check),
    }
    validate_maps(&metadata, path, problems);

    let owners = path.at("ownerReferences");
    for owner in metadata.owner_references.iter().flatten() {
        for (field, value) in
            [("apiVersion", &owner.api_version), ("kind", &owner.kind), ("name", &owner.name), ("uid", &owner.uid)]
        {
            if value.is_empty() {
                problems.invalid(owners.at(field), "", "must not be empty");
            }
        }
    }
    if metadata.owner_references.iter().flatten().filter(|owner| owner.controller == Some(true)).count() > 1 {
        problems.invalid(owners, new["ownerReferences"].clone(), "Only one reference can have Controller set to true");
    }
    for finalizer in metadata.finalizers.iter().flatten() {
        problems.check(path.at("finalizers"), finalizer.as_str(), names::qualified_name);
    }
    let known: HashSet<_> = old.iter().flat_map(|old| old.items("finalizers")).filter_map(Value::as_str).collect();
    if [ORPHAN, FOREGROUND].iter().all(|policy| new.items("finalizers").iter().any(|found| found == policy)) {
        problems.invalid(
            path.at("finalizers"),
            new["finalizers"].clone(),
            "finalizer orphan and foregroundDeletion cannot be both set",
        );
    }
    if kind.group.is_empty() || ["apps", "batch"].contains(&kind.group.as_str()) {
        for (path, finalizer) in path.each("finalizers", metadata.finalizers.iter().flatten()) {
            if !known.contains(finalizer.as_str())
                && !finalizer.contains('/')
                && ![ORPHAN, FOREGROUND, "kubernetes"].contains(&finalizer.as_str())
            {
                problems.invalid(
                    path,
                    finalizer.as_str(),
                    "name is neither a standard finalizer name nor is it fully qualified",
                );
            }
        }
    }
    if old.is_some_and(|old| old.get("deletionTimestamp").is_some())
        && metadata.finalizers.iter().flatten().any(|finalizer| !known.contains(finalizer.as_str()))
    {
        problems.forbidden(path.at("finalizers"), "no new finalizers can be added if the object is being deleted");
    }
    Ok(())
}

/// Labels and annotations, which a pod template has too.
pub(crate) fn validate_maps(metadata: &ObjectMeta, path: Path<'_>, problems: &mut Problems) {
    validate_labels(metadata.labels.as_ref(), path.at("labels"), problems);
    let mut size = 0;
    for (key, value) in metadata.annotations.iter().flatten() {
        problems.check(path.at("annotations"), key.to_lowercase().as_str(), names::qualified_name);
        size += key.len() + value.len();
    }
    problems.at_most(path.at("annotations"), size, LARGEST_ANNOTATIONS);
}

pub(super) fn validate_labels(labels: Option<&Labels>, path: Path<'_>, problems: &mut Problems) {
    for (key, value) in labels.into_iter().flatten() {
        problems.check(path, key.as_str(), names::qualified_name);
        problems.check(path, value.as_str(), names::label_value);
    }
}

pub(super) fn validate_selector(selector: &LabelSelector, path: Path<'_>, problems: &mut Problems) {
    validate_labels(selector.match_labels.as_ref(), path.at("matchLabels"), problems);
    for (path, expression) in path.each("matchExpressions", selector.match_expressions.iter().flatten()) {
        match (expression.operator.as_str(), expression.values.is_some()) {
            ("In" | "NotIn", false) => {
                problems.required(path.at("values"), "must be specified when `operator` is 'In' or 'NotIn'")
            }
            ("Exists" | "DoesNotExist", true) => {
                problems
                    .forbidden(path.at("values"), "may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
            }
            ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => {}
            (other, _) => problems.invalid(path.at("operator"), other, "not a valid selector operator"),
        }
        problems.check(path.at("key"), expression.key.as_str(), names::qualified_name);
        for (path, value) in path.each("values", expression.values.iter().flatten()) {
            problems.check(path, value.as_str(), names::label_value);
        }
    }
}
