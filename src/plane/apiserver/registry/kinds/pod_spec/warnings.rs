//! What is legal in a pod or a pod template, and probably not what its author meant.

use std::collections::HashSet;

use crate::model::kube::script;
use crate::plane::apiserver::registry::Field;

const RETIRED_NODE_LABELS: [(&str, &str, &str); 5] = [
    ("beta.kubernetes.io/arch", "1.14", "kubernetes.io/arch"),
    ("beta.kubernetes.io/os", "1.14", "kubernetes.io/os"),
    ("failure-domain.beta.kubernetes.io/region", "1.17", "topology.kubernetes.io/region"),
    ("failure-domain.beta.kubernetes.io/zone", "1.17", "topology.kubernetes.io/zone"),
    ("beta.kubernetes.io/instance-type", "1.17", "node.kubernetes.io/instance-type"),
];
/// What would decide where or whether a pod runs on a real cluster, and is not acted on here.
const ONLY_STORED: &[&str] = &["resourceClaims"];

/// `holder` is a pod or a template.
pub(crate) fn advise(holder: Field) {
    let spec = holder.at("spec");
    for field in spec.find_all(ONLY_STORED) {
        field.warn("is only stored: the local plane does not act on it");
    }
    advise_placement(spec);
    for (key, annotation) in holder.at("metadata.annotations").entries() {
        if key.starts_with("container.apparmor.security.beta.kubernetes.io/")
            && !spec.has("securityContext.appArmorProfile")
        {
            annotation.warn("deprecated since v1.30; use the \"appArmorProfile\" field instead");
        }
        let is_container = |name: &str| {
            let lists = ["containers", "initContainers", "ephemeralContainers"];
            lists.into_iter().flat_map(|list| spec.list_at(list)).any(|container| container["name"] == name)
        };
        script::fault(key, annotation.text(), is_container).into_iter().for_each(|fault| annotation.warn(&fault));
    }
    for (list, member) in [("imagePullSecrets", "name"), ("hostAliases", "ip")] {
        let mut seen = HashSet::new();
        for item in spec.each(list).filter(|item| !seen.insert(item.text_at(member))) {
            item.at(member).warn(&format!("duplicate {member} {:?}", item.text_at(member)));
        }
    }
    for secret in spec.each("imagePullSecrets").filter(|secret| secret.text_at("name").is_empty()) {
        secret.at("name").warn("invalid empty name \"\"");
    }
    if spec.int_at("terminationGracePeriodSeconds").is_some_and(i64::is_negative) {
        spec.at("terminationGracePeriodSeconds")
            .warn("must be >= 0; negative values are invalid and will be treated as 1");
    }
    for container in super::containers(&spec) {
        for list in container.find_all(&["resources.limits", "resources.requests"]) {
            ["memory", "ephemeral-storage"].into_iter().for_each(|name| advise_bytes(list.key(name)));
        }
        let mut seen = HashSet::new();
        for variable in container.each("env") {
            let name = variable.text_at("name");
            // One that refers to itself builds on the earlier one.
            if !seen.insert(name) && !variable.text_at("value").contains(&format!("$({name})")) {
                variable.warn(&format!("hides previous definition of {name:?}, which may be dropped when using apply"));
            }
        }
    }
}

/// `100m` of memory is a tenth of a byte.
pub(crate) fn advise_bytes(amount: Field) {
    if amount.amount() % 1_000_000_000 != 0 {
        amount.warn(&format!("fractional byte value {:?} is invalid, must be an integer", amount.text()));
    }
}

fn advise_placement(spec: Field) {
    let retired = |label: &str| {
        let (_, version, successor) = RETIRED_NODE_LABELS.iter().find(|(name, ..)| *name == label)?;
        Some(format!("deprecated since v{version}; use {successor:?} instead"))
    };
    let advise_key = |key: Field| {
        retired(key.text()).into_iter().for_each(|advice| key.warn(&format!("{} is {advice}", key.text())))
    };
    for (label, entry) in spec.at("nodeSelector").entries() {
        retired(label).into_iter().for_each(|advice| entry.warn(&advice));
    }
    for term in spec.each("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms") {
        term.each("matchExpressions").for_each(|expression| advise_key(expression.at("key")));
    }
    for constraint in spec.each("topologySpreadConstraints") {
        advise_key(constraint.at("topologyKey"));
        if !constraint.has("labelSelector") {
            constraint.at("labelSelector").warn("a null labelSelector results in matching no pod");
        }
    }
}
