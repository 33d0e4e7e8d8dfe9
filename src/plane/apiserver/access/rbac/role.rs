//! A Role or ClusterRole, and the reference to one.

use std::collections::HashSet;
use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use serde::Deserialize;

use super::{GROUP, Rule, prefix};
use crate::model::kube::selector::{Labels, Selector};
use crate::plane::apiserver::registry::stored;
use crate::plane::store::{Reader, Store};

const CLUSTER_ROLE: &str = "ClusterRole";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Role {
    pub(crate) metadata: Metadata,
    pub(crate) rules: Vec<Rule>,
    aggregation_rule: Option<Aggregation>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Metadata {
    pub(crate) name: String,
    pub(crate) uid: String,
    labels: Option<Labels>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Aggregation {
    cluster_role_selectors: Vec<LabelSelector>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct RoleRef {
    pub(super) kind: String,
    pub(super) name: String,
}

impl Role {
    /// The rules that an aggregating role should have. `all` is in name order.
    ///
    /// A selected role that aggregates too is followed to its own sources, so that a circle of them comes to rest.
    pub(crate) fn aggregated(&self, all: &[Arc<Self>]) -> Option<Vec<Rule>> {
        self.aggregation_rule.as_ref()?;
        let (mut rules, mut seen_rules, mut seen_roles) = (Vec::new(), HashSet::new(), HashSet::new());
        let mut waiting = vec![self];
        while let Some(role) = waiting.pop() {
            match &role.aggregation_rule {
                _ if !seen_roles.insert(&role.metadata.name) => {}
                None => rules.extend(role.rules.iter().filter(|rule| seen_rules.insert(*rule)).cloned()),
                Some(aggregation) => {
                    for selector in aggregation.cluster_role_selectors.iter().rev().flat_map(Selector::from_spec) {
                        let selected = all.iter().filter(|other| selector.matches(other.metadata.labels.as_ref()));
                        waiting.extend(selected.rev().map(Arc::as_ref));
                    }
                }
            }
        }
        Some(rules)
    }
}

impl RoleRef {
    pub(crate) fn cluster(name: &str) -> Self {
        Self { kind: CLUSTER_ROLE.to_owned(), name: name.to_owned() }
    }

    pub(super) fn plural(&self) -> &'static str {
        if self.kind == CLUSTER_ROLE { "clusterroles" } else { "roles" }
    }

    /// `namespace` is that of the binding.
    pub(crate) fn find(&self, store: &Store, namespace: &str) -> Option<Arc<Role>> {
        let namespace = if self.kind == CLUSTER_ROLE { "" } else { namespace };
        stored::typed(&*store.get(&(prefix(self.plural(), namespace) + &self.name))?).ok()
    }

    pub(crate) fn not_found(&self) -> String {
        format!("{}.{GROUP} {:?} not found", self.kind.to_lowercase(), self.name)
    }
}
