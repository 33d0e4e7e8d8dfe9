//! What a pod can be told about itself.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::ResourceFieldSelector;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity as QuantityText;

use crate::informer::Watched;
use crate::model::kube::quantity::Quantity;
use crate::plane::controllers::Typed;
use crate::plane::node::kubelet::turn::Turn;

fn lines(map: &Option<BTreeMap<String, String>>) -> String {
    map.iter().flatten().map(|(key, value)| format!("{key}={value:?}")).collect::<Vec<_>>().join("\n")
}

fn nanos(text: Option<&QuantityText>) -> Option<u128> {
    u128::try_from(text?.0.parse::<Quantity>().ok()?.nanos()).ok().filter(|nanos| *nanos > 0)
}

impl Turn<'_> {
    pub(in crate::plane::node::kubelet) fn field(&self, path: &str) -> Result<String, String> {
        let (pod, subscript) = (&**self.pod, path.strip_suffix("']").and_then(|rest| rest.split_once("['")));
        let value = match subscript.map_or((path, None), |(map, key)| (map, Some(key))) {
            ("metadata.labels", None) => return Ok(lines(&pod.metadata.labels)),
            ("metadata.annotations", None) => return Ok(lines(&pod.metadata.annotations)),
            ("metadata.labels", Some(key)) => pod.label(key),
            ("metadata.annotations", Some(key)) => pod.annotation(key),
            ("metadata.name", None) => Some(pod.name()),
            ("metadata.namespace", None) => Some(pod.namespace()),
            ("metadata.uid", None) => Some(pod.uid()),
            ("spec.nodeName", None) => self.spec.node_name.as_deref(),
            ("spec.serviceAccountName", None) => self.spec.service_account_name.as_deref(),
            ("status.hostIP" | "status.hostIPs", None) => Some(self.node_address()),
            ("status.podIP" | "status.podIPs", None) => self.address(),
            _ => return Err(format!("unsupported fieldPath: {path}")),
        };
        Ok(value.unwrap_or_default().to_owned())
    }

    /// In units of the divisor, rounded up. A container with no limit is told the pod's, or else the node's.
    pub(in crate::plane::node::kubelet) fn resource(
        &self,
        selector: &ResourceFieldSelector,
        asker: &str,
    ) -> Result<String, String> {
        let name = selector.container_name.as_deref().filter(|name| !name.is_empty()).unwrap_or(asker);
        let mut containers = self.spec.containers.iter().chain(self.spec.init_containers.iter().flatten());
        let own = match containers.find(|container| container.name == name) {
            Some(container) => container.resources.as_ref(),
            None if name == asker => None,
            None => return Err(format!("container {name} not found")),
        };
        let amount = match selector.resource.split_once('.') {
            Some(("requests", resource)) => own.and_then(|all| nanos(all.requests.as_ref()?.get(resource))),
            Some(("limits", resource)) => {
                let limits = [own, self.spec.resources.as_ref()].map(|all| all?.limits.as_ref());
                let of_node = self.node.status.as_ref().and_then(|status| status.allocatable.as_ref());
                limits.into_iter().chain([of_node]).find_map(|list| nanos(list?.get(resource)))
            }
            _ => return Err(format!("unsupported container resource : {}", selector.resource)),
        };
        let divisor = nanos(selector.divisor.as_ref()).unwrap_or(1_000_000_000);
        Ok(amount.unwrap_or(0).div_ceil(divisor).to_string())
    }
}
