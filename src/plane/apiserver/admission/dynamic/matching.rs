//! Which writes a webhook, a policy or a binding is for.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Namespace;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use serde::Deserialize;
use serde_json::Value;

use super::review;
use crate::model::kube::edit::Edit;
use crate::model::kube::selector::{Labels, Selector};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::admission::Request;
use crate::plane::apiserver::registry::{Facets, Kind, Target};

pub(super) struct Matcher {
    namespaces: Selector,
    objects: Selector,
    /// `None` is every resource.
    rules: Option<Vec<Value>>,
    exceptions: Vec<Value>,
    /// Whether a rule for one version of a resource holds for its others too.
    across_versions: bool,
}

/// The spec was validated, so it reads.
pub(super) fn selector(spec: &Value) -> Selector {
    LabelSelector::deserialize(spec).ok().and_then(|spec| Selector::from_spec(&spec).ok()).unwrap_or_default()
}

impl Matcher {
    pub(super) fn of_webhook(hook: &Value) -> Self {
        Self { rules: Some(hook.items("rules").to_vec()), ..Self::of_resources(hook) }
    }

    pub(super) fn of_resources(spec: &Value) -> Self {
        Self {
            namespaces: selector(&spec["namespaceSelector"]),
            objects: selector(&spec["objectSelector"]),
            rules: spec["resourceRules"].as_array().cloned(),
            exceptions: spec.items("excludeResourceRules").to_vec(),
            across_versions: spec["matchPolicy"] != "Exact",
        }
    }

    /// If the write is one of ours, the version of its kind that the rules are written for.
    pub(super) fn matches(&self, request: &Request<'_>, object: &Value) -> ApiResult<Option<Arc<Kind>>> {
        let asked = request.target.kind;
        let found = match &self.rules {
            None => request.registry.kind_at(&asked.group, &asked.version, &asked.plural),
            Some(rules) => self.version_under(rules, request),
        };
        if found.is_none() || self.version_under(&self.exceptions, request).is_some() {
            return Ok(None);
        }
        let is_selected = |side: &Value| !side.is_null() && self.objects.matches(labels(side).as_ref());
        let selected = self.objects.is_empty() || is_selected(object) || request.old.is_some_and(is_selected);
        Ok(if selected && self.holds_in_namespace(request, object)? { found } else { None })
    }

    fn version_under(&self, rules: &[Value], request: &Request<'_>) -> Option<Arc<Kind>> {
        let (registry, asked) = (request.registry, request.target.kind);
        let rules = || rules.iter().filter(|rule| covers(rule, request));
        let holds_for = |kind: &Kind| {
            rules().any(|rule| lists(rule, "apiGroups", &kind.group) && lists(rule, "apiVersions", &kind.version))
        };
        rules().next()?;
        if holds_for(asked) {
            return registry.kind_at(&asked.group, &asked.version, &asked.plural);
        }
        let kinds = self.across_versions.then(|| registry.kinds())?;
        kinds
            .iter()
            .find(|kind| kind.plural == asked.plural && kind.prefix("") == asked.prefix("") && holds_for(kind))
            .cloned()
    }

    fn holds_in_namespace(&self, request: &Request<'_>, object: &Value) -> ApiResult<bool> {
        let (Target { kind, namespace, .. }, namespaces) = (request.target, request.registry.built_in::<Namespace>());
        if kind.is("namespaces") {
            let itself = request.old.filter(|_| object.is_null()).unwrap_or(object);
            return Ok(self.namespaces.matches(labels(itself).as_ref()));
        }
        if self.namespaces.is_empty() || !kind.namespaced {
            return Ok(true);
        }
        let entry = request.registry.get(Target { kind: namespaces, namespace: "", name: namespace })?;
        Ok(self.namespaces.matches(Facets::of(&entry, namespaces)?.labels.as_deref()))
    }
}

fn labels(object: &Value) -> Option<Labels> {
    Labels::deserialize(&object["metadata"]["labels"]).ok()
}

fn lists(rule: &Value, list: &str, wanted: &str) -> bool {
    rule.items(list).iter().any(|item| item == "*" || item == wanted)
}

/// Everything in a rule but its groups and versions.
fn covers(rule: &Value, request: &Request<'_>) -> bool {
    let Target { kind, name, .. } = request.target;
    let is_resource = |pattern: &str| {
        let (resource, subresource) = pattern.split_once('/').unwrap_or((pattern, ""));
        ["*", &kind.plural].contains(&resource) && ["*", request.subresource].contains(&subresource)
    };
    rule.items("resources").iter().filter_map(Value::as_str).any(is_resource)
        && lists(rule, "operations", &review::operation(request).to_uppercase())
        && rule["scope"] != if kind.namespaced { "Cluster" } else { "Namespaced" }
        && (rule.get("resourceNames").is_none() || rule.items("resourceNames").iter().any(|listed| listed == name))
}
