//! Makes the objects of `defaults.txt`, and at each later start gives them back what they have lost.

use std::sync::Arc;

use futures_util::future::join_all;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{GROUP, Role, Rule};
use crate::model::kube::edit::Edit;
use crate::model::kube::loose::Loose;
use crate::plane::apiserver::registry::{Part, Registry, Target, Write, stored};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::journal;

const TABLE: &str = include_str!("defaults.txt");
/// With the value `false`, an object is left as its admin made it.
const AUTOUPDATE: &str = "rbac.authorization.kubernetes.io/autoupdate";

/// A failure is only reported: a webhook that refuses one of these must not keep the plane from starting.
pub(crate) async fn ensure(registry: &Registry) {
    let outcomes = join_all(objects().into_iter().map(|object| reconcile(registry, object))).await;
    for failure in outcomes.into_iter().filter_map(Result::err) {
        journal::error(format_args!("cannot restore a default role or binding: {failure}"));
    }
}

async fn reconcile(registry: &Registry, wanted: Value) -> ApiResult<()> {
    let kind = registry.kind_named(&format!("{GROUP}/v1"), Loose::text(&wanted["kind"]));
    let kind = &kind.ok_or_else(ApiError::no_such_route)?;
    let target = Target { kind, namespace: wanted.namespace(), name: wanted.name() };
    if let Ok(entry) = registry.get(target) {
        let found = stored::json(&entry)?;
        let uid = Loose::text(&found["metadata"]["uid"]);
        if found["metadata"]["annotations"][AUTOUPDATE] == "false" {
            return Ok(());
        }
        if found["roleRef"] == wanted["roleRef"] {
            let mut restored = found.clone();
            restore(&mut restored, &wanted);
            if restored != found {
                registry.edit(target, uid, Part::Main, &mut |object| restore(object, &wanted)).await?;
            }
            return Ok(());
        }
        registry.delete_exactly(target, (uid, None), DeleteOptions::default()).await?;
    }
    registry.create(kind, target.namespace, wanted.clone(), &mut Write::default()).await.map(drop)
}

/// Adds what `object` lacks of `wanted`, and takes nothing away.
fn restore(object: &mut Value, wanted: &Value) {
    for map in ["labels", "annotations"] {
        for (key, value) in wanted["metadata"][map].entries() {
            object["metadata"][map].default_to(key, value.clone());
        }
    }
    let add_missing = |to: &mut Value, from: &Value, list: &str| {
        let missing: Vec<_> = from.items(list).iter().filter(|item| !to.items(list).contains(item)).collect();
        missing.into_iter().for_each(|item| to.append(list, item.clone()));
    };
    add_missing(object, wanted, "subjects");
    if let Some(aggregation) = wanted.get("aggregationRule") {
        return add_missing(&mut object["aggregationRule"], aggregation, "clusterRoleSelectors");
    }
    if object["rules"] != wanted["rules"] {
        let rules = |role: &Value| Role::deserialize(role).unwrap_or_default().rules;
        let held = rules(object);
        let lost = rules(wanted).into_iter().filter(|rule| !rule.atoms().all(|atom| atom.is_among(&held)));
        lost.for_each(|rule| object.append("rules", json!(rule)));
    }
}

fn objects() -> Vec<Value> {
    let (mut roles, mut bindings) = (Vec::<Value>::new(), Vec::new());
    for line in TABLE.lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<_> = line.split_whitespace().collect();
        let label = |to: &str| format!("{GROUP}/aggregate-to-{to}");
        match (&words[..], roles.last_mut()) {
            (["role", name], _) => {
                let (namespace, name) = name.split_once('/').unwrap_or(("", name));
                roles.push(object("Role", namespace, name));
            }
            (["feeds", to], Some(role)) => role["metadata"]["labels"].set(&label(to), "true"),
            (["gathers", to], Some(role)) => {
                role.set("aggregationRule", json!({"clusterRoleSelectors": [{"matchLabels": {label(to): "true"}}]}));
            }
            ([first, subjects @ ..], Some(role)) if first.starts_with("bound") => {
                bindings.push(binding(role, first.strip_prefix("bound=").unwrap_or(role.name()), subjects));
            }
            ([verbs, groups, rest @ ..], Some(role)) => role.append("rules", json!(rule(verbs, groups, rest))),
            _ => {}
        }
    }
    // Aggregated here and not by the controller, so that the first request already finds the rules.
    roles.sort_by(|one, other| one.name().cmp(other.name()));
    let decoded: Vec<_> = roles.iter().map(|role| Arc::new(Role::deserialize(role).unwrap_or_default())).collect();
    for (object, role) in roles.iter_mut().zip(&decoded) {
        if let Some(rules) = role.aggregated(&decoded) {
            object.set("rules", json!(rules));
        }
    }
    roles.extend(bindings);
    roles
}

fn object(kind: &str, namespace: &str, name: &str) -> Value {
    let mut metadata = json!({"name": name, "labels": {"kubernetes.io/bootstrapping": "rbac-defaults"},
        "annotations": {AUTOUPDATE: "true"}});
    metadata.set("namespace", (!namespace.is_empty()).then_some(namespace));
    json!({"kind": format!("{}{kind}", if namespace.is_empty() { "Cluster" } else { "" }), "metadata": metadata})
}

fn binding(role: &Value, name: &str, subjects: &[&str]) -> Value {
    let mut binding = object("RoleBinding", role.namespace(), name);
    binding.set("roleRef", json!({"apiGroup": GROUP, "kind": role["kind"], "name": role.name()}));
    for (kind, name) in subjects.iter().filter_map(|subject| subject.split_once(':')) {
        let (key, value) = if kind == "ServiceAccount" { ("namespace", role.namespace()) } else { ("apiGroup", GROUP) };
        binding.append("subjects", json!({"kind": kind, "name": name, key: value}));
    }
    binding
}

fn rule(verbs: &str, groups: &str, rest: &[&str]) -> Rule {
    let verbs = verbs.replace("read", "get,list,watch").replace("write", "create,delete,deletecollection,patch,update");
    let mut verbs: Vec<_> = verbs.split(',').map(str::to_owned).collect();
    verbs.sort();
    let listed = rest.iter().filter(|word| !word.starts_with('=')).map(ToString::to_string).collect();
    match groups.trim_end_matches(':') {
        "url" => Rule { verbs, urls: listed, ..Rule::default() },
        groups => Rule {
            verbs,
            api_groups: groups.split(',').map(|group| if group == "core" { "" } else { group }.to_owned()).collect(),
            resources: listed,
            resource_names: rest.iter().filter_map(|word| word.strip_prefix('=')).map(str::to_owned).collect(),
            urls: Vec::new(),
        },
    }
}
