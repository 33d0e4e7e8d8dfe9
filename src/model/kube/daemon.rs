//! Which nodes suit a daemon, and how its pod is tied to one of them.

use k8s_openapi::api::core::v1::{Node, Pod, PodSpec, PodTemplateSpec, Toleration};
use serde_json::{Value, json};

use super::placement::{NodeFilter, taints, tolerates};
use super::pod::node_name;

/// A node in trouble needs its daemons too.
const TOLERATED: [(&str, &str); 6] = [
    ("not-ready", "NoExecute"),
    ("unreachable", "NoExecute"),
    ("disk-pressure", "NoSchedule"),
    ("memory-pressure", "NoSchedule"),
    ("pid-pressure", "NoSchedule"),
    ("unschedulable", "NoSchedule"),
];
const NAME_FIELD: &str = "metadata.name";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Welcome {
    Run,
    /// A pod that is there may stay, but none is added.
    Stay,
    Leave,
}

/// The template with the tolerations that every daemon gets.
pub(crate) fn tolerant(template: &PodTemplateSpec) -> PodTemplateSpec {
    let mut template = template.clone();
    let spec = template.spec.get_or_insert_default();
    let networkless = (spec.host_network == Some(true)).then_some(("network-unavailable", "NoSchedule"));
    let tolerations = spec.tolerations.get_or_insert_default();
    for (name, effect) in TOLERATED.into_iter().chain(networkless) {
        let (key, effect) = (Some(format!("node.kubernetes.io/{name}")), Some(effect.to_owned()));
        let added = Toleration { key, effect, operator: Some("Exists".to_owned()), ..Toleration::default() };
        match tolerations.iter_mut().find(|own| Toleration { toleration_seconds: None, ..(**own).clone() } == added) {
            Some(own) => *own = added,
            None => tolerations.push(added),
        }
    }
    template
}

pub(crate) fn judge(spec: &PodSpec) -> impl Fn(&Node) -> Welcome {
    let filter = NodeFilter::of(spec);
    move |node| {
        let is_tolerated = |taint| spec.tolerations.iter().flatten().any(|toleration| tolerates(toleration, taint));
        let repels = |effect| taints(node).iter().any(|taint| taint.effect == effect && !is_tolerated(taint));
        let is_chosen = (spec.node_name.is_none() || spec.node_name == node.metadata.name) && filter.matches(node);
        match (is_chosen && !repels("NoExecute"), repels("NoSchedule")) {
            (false, _) => Welcome::Leave,
            (true, true) => Welcome::Stay,
            (true, false) => Welcome::Run,
        }
    }
}

/// The scheduler binds the pod, so that resources and preemption count.
pub(crate) fn pinned(mut pod: Value, node: &str) -> Value {
    let term = json!({"matchFields": [{"key": NAME_FIELD, "operator": "In", "values": [node]}]});
    pod["spec"]["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"] =
        json!({"nodeSelectorTerms": [term]});
    pod
}

/// The node that the pod is on, or is pinned to.
pub(crate) fn target(pod: &Pod) -> Option<&str> {
    node_name(pod).or_else(|| {
        let affinity = pod.spec.as_ref()?.affinity.as_ref()?.node_affinity.as_ref()?;
        let terms = &affinity.required_during_scheduling_ignored_during_execution.as_ref()?.node_selector_terms;
        let mut fields = terms.iter().flat_map(|term| term.match_fields.iter().flatten());
        let named = fields.find(|field| field.key == NAME_FIELD && field.operator == "In")?;
        named.values.as_ref()?.first().map(String::as_str)
    })
}
