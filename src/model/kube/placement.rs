//! Whether a node's labels and taints let a pod onto it.

use k8s_openapi::api::core::v1::{
    Node, NodeSelector, NodeSelectorRequirement, NodeSelectorTerm, PodSpec, Taint, Toleration,
};

use super::selector::{Requirement, Selector};

pub(crate) fn taints(node: &Node) -> &[Taint] {
    node.spec.as_ref().and_then(|spec| spec.taints.as_deref()).unwrap_or_default()
}

pub(crate) fn tolerates(toleration: &Toleration, taint: &Taint) -> bool {
    let covers = |own: &Option<String>, theirs: &str| own.as_deref().is_none_or(|own| own.is_empty() || own == theirs);
    let same_value = toleration.value.as_deref().unwrap_or_default() == taint.value.as_deref().unwrap_or_default();
    covers(&toleration.effect, &taint.effect)
        && covers(&toleration.key, &taint.key)
        && (same_value || toleration.operator.as_deref() == Some("Exists"))
}

/// Conditions on a node that must all hold.
#[derive(Clone, PartialEq)]
pub(crate) struct NodeTerm {
    on_labels: Vec<Requirement>,
    on_name: Vec<Requirement>,
}

impl NodeTerm {
    /// `None` for an empty or malformed term, which matches no node.
    pub(crate) fn of(term: &NodeSelectorTerm) -> Option<Self> {
        let read = |list: &Option<Vec<NodeSelectorRequirement>>| {
            let one = |each: &NodeSelectorRequirement| {
                Requirement::from_expression(&each.key, &each.operator, each.values.as_deref().unwrap_or_default()).ok()
            };
            list.iter().flatten().map(one).collect::<Option<Vec<_>>>()
        };
        let (on_labels, on_name) = (read(&term.match_expressions)?, read(&term.match_fields)?);
        (on_labels.len() + on_name.len() > 0).then_some(Self { on_labels, on_name })
    }

    pub(crate) fn matches(&self, node: &Node) -> bool {
        self.unmet(node).next().is_none()
    }

    fn unmet<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Requirement> {
        let on_name = self.on_name.iter().filter(|each| !each.admits(node.metadata.name.as_ref()));
        self.on_labels.iter().filter(|each| !each.matches(node.metadata.labels.as_ref())).chain(on_name)
    }
}

/// A node selector and a required node affinity.
#[derive(Clone, PartialEq)]
pub(crate) struct NodeFilter {
    selector: Selector,
    /// One of them must hold.
    terms: Option<Vec<NodeTerm>>,
}

impl NodeFilter {
    pub(crate) fn of(spec: &PodSpec) -> Self {
        let selector = spec.node_selector.as_ref().map(Selector::from_labels).unwrap_or_default();
        Self { selector, ..Self::requiring(required_affinity(spec)) }
    }

    pub(crate) fn requiring(required: Option<&NodeSelector>) -> Self {
        let terms = required.map(|required| required.node_selector_terms.iter().filter_map(NodeTerm::of).collect());
        Self { selector: Selector::default(), terms }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.selector.is_empty() && self.terms.is_none()
    }

    pub(crate) fn matches(&self, node: &Node) -> bool {
        self.selector.matches(node.metadata.labels.as_ref())
            && self.terms.as_ref().is_none_or(|terms| terms.iter().any(|term| term.matches(node)))
    }

    /// What the node lacks for the selector, and for the term that it comes nearest to.
    pub(crate) fn unmet(&self, node: &Node) -> Vec<String> {
        let of_selector = self.selector.requirements().filter(|each| !each.matches(node.metadata.labels.as_ref()));
        let nearest = self.terms.iter().flatten().min_by_key(|term| term.unmet(node).count());
        of_selector.chain(nearest.into_iter().flat_map(|term| term.unmet(node))).map(ToString::to_string).collect()
    }
}

pub(crate) fn required_affinity(spec: &PodSpec) -> Option<&NodeSelector> {
    spec.affinity.as_ref()?.node_affinity.as_ref()?.required_during_scheduling_ignored_during_execution.as_ref()
}
