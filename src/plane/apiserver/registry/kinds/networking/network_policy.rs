use k8s_openapi::api::networking::v1::NetworkPolicy;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<NetworkPolicy>(Rules { defaults, ..Rules::NONE }).short_names(&["netpol"]).counting_generations()
}

fn defaults(policy: &mut Value) {
    let spec = &mut policy["spec"];
    spec.default_to("podSelector", json!({}));
    let directions = if spec.get("egress").is_some() { json!(["Ingress", "Egress"]) } else { json!(["Ingress"]) };
    spec.default_to("policyTypes", directions);
    for direction in ["ingress", "egress"] {
        for port in spec.items_mut(direction).iter_mut().flat_map(|rule| rule.items_mut("ports")) {
            port.default_to("protocol", "TCP");
        }
    }
}
