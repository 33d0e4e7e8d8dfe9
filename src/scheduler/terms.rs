//! The terms in which a pod speaks of other pods, parsed.

use k8s_openapi::api::core::v1::{Pod, PodAffinityTerm, WeightedPodAffinityTerm};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, LabelSelectorRequirement};

use super::{PodInfo, Snapshot};
use crate::model::kube::selector::{Labels, Selector};

/// A pod's affinity and anti-affinity to other pods.
pub(super) struct PodTerms {
    pub(super) near: Vec<PodTerm>,
    pub(super) apart: Vec<PodTerm>,
    /// With a negative weight for anti-affinity.
    pub(super) preferred: Vec<(PodTerm, i64)>,
}

impl PodTerms {
    pub(super) fn of(pod: &Pod) -> Option<Self> {
        let affinity = pod.spec.as_ref()?.affinity.as_ref()?;
        let required = |terms: &Option<Vec<_>>| terms.iter().flatten().map(|term| PodTerm::of(term, pod)).collect();
        let preferred = |terms: &Option<Vec<WeightedPodAffinityTerm>>, sign: i64| -> Vec<_> {
            let terms = terms.iter().flatten();
            terms.map(|each| (PodTerm::of(&each.pod_affinity_term, pod), sign * i64::from(each.weight))).collect()
        };
        let mut all = Self { near: Vec::new(), apart: Vec::new(), preferred: Vec::new() };
        if let Some(near) = &affinity.pod_affinity {
            all.near = required(&near.required_during_scheduling_ignored_during_execution);
            all.preferred.extend(preferred(&near.preferred_during_scheduling_ignored_during_execution, 1));
        }
        if let Some(apart) = &affinity.pod_anti_affinity {
            all.apart = required(&apart.required_during_scheduling_ignored_during_execution);
            all.preferred.extend(preferred(&apart.preferred_during_scheduling_ignored_during_execution, -1));
        }
        (all.near.len() + all.apart.len() + all.preferred.len() > 0).then_some(all)
    }
}

pub(super) struct PodTerm {
    pub(super) topology_key: String,
    /// `None` selects no pod.
    pub(super) selector: Option<Selector>,
    namespaces: Vec<String>,
    namespace_selector: Option<Selector>,
}

impl PodTerm {
    fn of(term: &PodAffinityTerm, owner: &Pod) -> Self {
        let mut namespaces = term.namespaces.clone().unwrap_or_default();
        if namespaces.is_empty() && term.namespace_selector.is_none() {
            namespaces.push(owner.metadata.namespace.clone().unwrap_or_default());
        }
        let keys = [("In", &term.match_label_keys), ("NotIn", &term.mismatch_label_keys)];
        Self {
            topology_key: term.topology_key.clone(),
            selector: narrowed(term.label_selector.as_ref(), &keys, owner.metadata.labels.as_ref()),
            namespace_selector: term.namespace_selector.as_ref().and_then(|spec| Selector::from_spec(spec).ok()),
            namespaces,
        }
    }

    pub(super) fn selects(&self, pod: &PodInfo, snapshot: &Snapshot) -> bool {
        let by_labels = |selector: &Selector| {
            let namespace = snapshot.related.namespaces.get("", pod.namespace());
            selector.matches(namespace.and_then(|namespace| namespace.metadata.labels.as_ref()))
        };
        self.selector.as_ref().is_some_and(|selector| selector.matches(pod.labels()))
            && (self.namespaces.iter().any(|name| name == pod.namespace())
                || self.namespace_selector.as_ref().is_some_and(by_labels))
    }
}

/// A selector with the pod's own values for `matchLabelKeys` and the like, unless a server has added them already.
pub(super) fn narrowed(
    selector: Option<&LabelSelector>,
    keys: &[(&str, &Option<Vec<String>>)],
    labels: Option<&Labels>,
) -> Option<Selector> {
    let mut selector = selector?.clone();
    let expressions = selector.match_expressions.get_or_insert_default();
    for (operator, keys) in keys {
        for (key, value) in keys.iter().flatten().filter_map(|key| labels?.get_key_value(key)) {
            if expressions.iter().all(|each| each.key != *key) {
                let (key, operator, values) = (key.clone(), (*operator).to_owned(), Some(vec![value.clone()]));
                expressions.push(LabelSelectorRequirement { key, operator, values });
            }
        }
    }
    Selector::from_spec(&selector).ok()
}
