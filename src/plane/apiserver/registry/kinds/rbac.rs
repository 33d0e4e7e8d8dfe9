//! Roles, ClusterRoles and the bindings of both.

use jiff::Timestamp;
use k8s_openapi::api::rbac::v1::{ClusterRole, ClusterRoleBinding, Role, RoleBinding};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, ObjectMeta};
use serde::Deserialize;
use serde_json::Value;

use super::row;
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::access::rbac::GROUP;
use crate::plane::apiserver::registry::kind::{Column, Kind, Strategy, age, column, typed_column, wide};
use crate::plane::apiserver::registry::{Path, Problems, metadata, stored};
use crate::plane::store::Entry;

const ROLE_COLUMNS: &[Column] = &[column("Name"), typed_column("Created At", "date", 0)];
const BINDING_COLUMNS: &[Column] =
    &[column("Name"), column("Role"), column("Age"), wide("Users"), wide("Groups"), wide("ServiceAccounts")];
const SUBJECT_KINDS: [&str; 3] = ["ServiceAccount", "User", "Group"];

pub(super) fn kinds() -> [Kind; 4] {
    [
        Kind::built_in::<ClusterRoleBinding>(Bindings).cluster_scoped().columns(BINDING_COLUMNS),
        Kind::built_in::<ClusterRole>(Roles).cluster_scoped().columns(ROLE_COLUMNS),
        Kind::built_in::<RoleBinding>(Bindings).columns(BINDING_COLUMNS),
        Kind::built_in::<Role>(Roles).columns(ROLE_COLUMNS),
    ]
    .map(|kind| kind.named_by(names::path_segment).made_by_put())
}

fn is_namespaced(object: &Value) -> bool {
    object["metadata"].get("namespace").is_some()
}

struct Roles;

impl Strategy for Roles {
    fn validate(&self, role: &Value, _: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        for (index, rule) in role.items("rules").iter().enumerate() {
            validate_rule(rule, is_namespaced(role), Path::Root(&format!("rules[{index}]")), problems);
        }
        if let Some(aggregation) = role.get("aggregationRule") {
            let (path, selectors) = (Path::Root("aggregationRule"), aggregation.items("clusterRoleSelectors"));
            if selectors.is_empty() {
                let detail = "at least one clusterRoleSelector required if aggregationRule is non-nil";
                problems.required(path.at("clusterRoleSelectors"), detail);
            }
            for (path, selector) in path.each("clusterRoleSelectors", selectors) {
                let decoded = LabelSelector::deserialize(selector)?;
                metadata::validate_selector(&decoded, path, problems);
                if Selector::from_spec(&decoded).is_err() {
                    problems.invalid(path, selector.clone(), "invalid label selector.");
                }
            }
        }
        Ok(())
    }

    fn cells(&self, entry: &Entry, _: Timestamp) -> ApiResult<Vec<Value>> {
        let metadata = &stored::json(entry)?["metadata"];
        Ok(row![metadata["name"], metadata["creationTimestamp"]])
    }
}

fn validate_rule(rule: &Value, namespaced: bool, path: Path<'_>, problems: &mut Problems) {
    let has = |list: &str| !rule.items(list).is_empty();
    if !has("verbs") {
        problems.required(path.at("verbs"), "verbs must contain at least one value");
    }
    if has("nonResourceURLs") {
        let mut refuse = |why| problems.invalid(path.at("nonResourceURLs"), rule["nonResourceURLs"].clone(), why);
        if namespaced {
            refuse("namespaced rules cannot apply to non-resource URLs");
        }
        if has("apiGroups") || has("resources") || has("resourceNames") {
            refuse("rules cannot apply to both regular resources and non-resource URLs");
        }
        return;
    }
    for (list, one) in [("apiGroups", "api group"), ("resources", "resource")] {
        if !has(list) {
            problems.required(path.at(list), &format!("resource rules must supply at least one {one}"));
        }
    }
}

struct Bindings;

impl Strategy for Bindings {
    fn defaults(&self, binding: &mut Value) {
        if binding["roleRef"].text("apiGroup").is_empty() {
            binding["roleRef"].set("apiGroup", GROUP);
        }
        for subject in binding.items_mut("subjects") {
            if matches!(subject.text("kind"), "User" | "Group") && subject.text("apiGroup").is_empty() {
                subject.set("apiGroup", GROUP);
            }
        }
    }

    fn validate(&self, binding: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        let (role, path, namespaced) = (&binding["roleRef"], Path::Root("roleRef"), is_namespaced(binding));
        problems.one_of(path.at("apiGroup"), Some(role.text("apiGroup")), &[GROUP]);
        let kinds: &[&str] = if namespaced { &["Role", "ClusterRole"] } else { &["ClusterRole"] };
        problems.one_of(path.at("kind"), Some(role.text("kind")), kinds);
        problems.require(path.at("name"), role.text("name"), names::path_segment);
        for (index, subject) in binding.items("subjects").iter().enumerate() {
            validate_subject(subject, namespaced, Path::Root(&format!("subjects[{index}]")), problems);
        }
        if old.is_some_and(|old| old["roleRef"] != *role) {
            problems.invalid(path, role.clone(), "cannot change roleRef");
        }
        Ok(())
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let binding = stored::json(entry)?;
        let [accounts, users, groups] = SUBJECT_KINDS.map(|kind| {
            let shown = |subject: &Value| match kind {
                "ServiceAccount" => format!("{}/{}", subject.text("namespace"), subject.text("name")),
                _ => subject.text("name").to_owned(),
            };
            let subjects = binding.items("subjects").iter().filter(|subject| subject["kind"] == kind);
            subjects.map(shown).collect::<Vec<_>>().join(", ")
        });
        let (metadata, role) = (ObjectMeta::deserialize(&binding["metadata"])?, &binding["roleRef"]);
        let role = format!("{}/{}", role.text("kind"), role.text("name"));
        Ok(row![metadata.name, role, age(&metadata, now), users, groups, accounts])
    }
}

fn validate_subject(subject: &Value, namespaced: bool, path: Path<'_>, problems: &mut Problems) {
    let (kind, name, group) = (subject.text("kind"), subject.text("name"), Some(subject.text("apiGroup")));
    let is_account = kind == "ServiceAccount";
    problems.require(path.at("name"), name, if is_account { names::dns_subdomain } else { |_| Ok(()) });
    problems.one_of(path.at("kind"), Some(kind), &SUBJECT_KINDS);
    if SUBJECT_KINDS.contains(&kind) {
        problems.one_of(path.at("apiGroup"), group, &[if is_account { "" } else { GROUP }]);
    }
    if is_account && !namespaced && subject.text("namespace").is_empty() {
        problems.required(path.at("namespace"), "");
    }
}
