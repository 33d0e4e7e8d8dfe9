//! The rules for a definition as a whole. Paths are those of the real server's inner form of it.

use std::collections::HashSet;

use serde_json::Value;

use super::{APPROVAL, Approval, version};
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::outbound;
use crate::plane::apiserver::registry::{Path, Problems, stored};

const SPEC: Path<'static> = Path::Root("spec");
const STATUS: Path<'static> = Path::Root("status");

pub(super) fn validate(new: &Value, old: Option<&Value>, problems: &mut Problems) {
    let (spec, name) = (&new["spec"], new["metadata"].text("name"));
    let group = spec.text("group");
    if old.is_none() && !name.is_empty() && name != format!("{}.{group}", spec["names"].text("plural")) {
        problems.invalid(Path::Root("metadata.name"), name, r#"must be spec.names.plural+"."+spec.group"#);
    }
    problems.require(SPEC.at("group"), group, |group| {
        let has_dot = group.contains('.').then_some(()).ok_or("should be a domain with at least one dot".to_owned());
        names::dns_subdomain(group).and(has_dot)
    });
    match spec.text("scope") {
        "" => problems.required(SPEC.at("scope"), ""),
        scope => problems.one_of(SPEC.at("scope"), Some(scope), &["Cluster", "Namespaced"]),
    }
    for field in ["plural", "singular", "kind", "listKind"] {
        if spec["names"].text(field).is_empty() {
            problems.required(SPEC.at("names").at(field), "");
        }
    }
    validate_names(&spec["names"], SPEC.at("names"), problems);
    if spec["preserveUnknownFields"] == true {
        let detail =
            "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead";
        problems.invalid(SPEC.at("preserveUnknownFields"), true, detail);
    }
    // Big schemas take a while, and a write of the metadata alone need not wait for them.
    if old.is_none_or(|old| old["spec"]["versions"] != spec["versions"]) {
        validate_versions(spec.items("versions"), problems);
    }
    validate_conversion(&spec["conversion"], problems);
    validate_stored_versions(new, problems);
    validate_approval(new, old, problems);
    old.into_iter().for_each(|old| validate_change(spec, old, problems));
}

pub(super) fn validate_status(definition: &Value, problems: &mut Problems) {
    validate_names(&definition["status"]["acceptedNames"], STATUS.at("acceptedNames"), problems);
}

fn validate_change(spec: &Value, old: &Value, problems: &mut Problems) {
    let is_established = |found: &Value| found["type"] == "Established" && found["status"] == "True";
    let in_use = old["status"].items("conditions").iter().any(is_established);
    for (field, fixed) in [("scope", in_use), ("names.kind", in_use), ("group", true), ("names.plural", true)] {
        let [new, old] = [spec, &old["spec"]].map(|side| stored::at(side, field));
        if fixed {
            problems.immutable(SPEC.at(field), new, old);
        }
    }
}

fn validate_names(given: &Value, path: Path<'_>, problems: &mut Problems) {
    let kind_form: names::Check = |kind| {
        let fault = |fault| format!("may have mixed case, but should otherwise match: {fault}");
        names::dns_1035_label(&kind.to_lowercase()).map_err(fault)
    };
    let label: names::Check = names::dns_1035_label;
    for (field, check) in [("plural", label), ("singular", label), ("kind", kind_form), ("listKind", kind_form)] {
        problems.check(path.at(field), Some(given.text(field)).filter(|name| !name.is_empty()), check);
    }
    for list in ["shortNames", "categories"] {
        path.each(list, given.items(list)).for_each(|(path, name)| problems.check(path, name.as_str(), label));
    }
    if !given.text("kind").is_empty() && given["kind"] == given["listKind"] {
        problems.invalid(path.at("listKind"), given.text("kind"), "kind and listKind may not be the same");
    }
}

fn validate_versions(versions: &[Value], problems: &mut Problems) {
    let names: Vec<_> = versions.iter().map(|version| version.text("name")).collect();
    if names.iter().collect::<HashSet<_>>().len() < names.len() {
        problems.invalid(SPEC.at("versions"), names.clone(), "must contain unique version names");
    }
    if versions.iter().filter(|version| version["storage"] == true).count() != 1 {
        problems.invalid(SPEC.at("versions"), names.clone(), "must have exactly one version marked as storage version");
    }
    problems.check(SPEC.at("version"), names.first().copied().filter(|name| !name.is_empty()), names::dns_1035_label);
    version::validate(versions, problems);
}

fn validate_conversion(conversion: &Value, problems: &mut Problems) {
    let path = SPEC.at("conversion");
    let (config_path, versions_path) = (path.at("webhookClientConfig"), path.at("conversionReviewVersions"));
    let (config, versions) =
        (conversion["webhook"].get("clientConfig"), conversion["webhook"].items("conversionReviewVersions"));
    match conversion.text("strategy") {
        "Webhook" => {}
        strategy => {
            match strategy {
                "" => problems.required(path.at("strategy"), ""),
                _ => problems.one_of(path.at("strategy"), Some(strategy), &["None", "Webhook"]),
            }
            for (path, _) in
                [(config_path, config.is_some()), (versions_path, !versions.is_empty())].iter().filter(|(_, set)| *set)
            {
                problems.forbidden(*path, "should not be set when strategy is not set to Webhook");
            }
            return;
        }
    }
    match config {
        None => problems.required(config_path, "required when strategy is set to Webhook"),
        Some(config) => outbound::validate_client_config(config, config_path, problems),
    }
    outbound::validate_review_versions(versions, versions_path, problems);
}

fn validate_stored_versions(definition: &Value, problems: &mut Problems) {
    let (stored, versions) = (definition["status"].items("storedVersions"), definition["spec"].items("versions"));
    if stored.is_empty() {
        return problems.invalid(STATUS.at("storedVersions"), Value::Null, "must have at least one stored version");
    }
    for version in versions.iter().filter(|version| version["storage"] == true && !stored.contains(&version["name"])) {
        let detail = format!("must have the storage version {}", version.text("name"));
        problems.invalid(STATUS.at("storedVersions"), stored, &detail);
    }
    for (path, name) in STATUS.each("storedVersions", stored) {
        if versions.iter().all(|version| version["name"] != *name) {
            let detail = "missing from spec.versions; it stays there until its objects are migrated and it is taken \
                          out of status.storedVersions";
            problems.invalid(path, name.clone(), detail);
        }
    }
}

fn validate_approval(new: &Value, old: Option<&Value>, problems: &mut Problems) {
    let annotation = |definition: &Value| definition["metadata"]["annotations"][APPROVAL].as_str().map(str::to_owned);
    let approval =
        |definition: &Value| Approval::of(definition["spec"].text("group"), annotation(definition).as_deref());
    let annotations = Path::Root("metadata.annotations");
    let detail = format!("protected groups must have approval annotation {APPROVAL:?}");
    match approval(new).filter(|now| old.and_then(approval) != Some(*now)) {
        Some(Approval::Missing) => problems.required(annotations.key(APPROVAL), &detail),
        Some(Approval::Unreadable) => {
            let detail = format!(r#"{detail} with either a URL or a reason starting with "unapproved""#);
            problems.invalid(annotations.key(APPROVAL), annotation(new), &detail);
        }
        _ => {}
    }
}
