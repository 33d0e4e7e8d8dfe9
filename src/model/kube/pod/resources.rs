//! How much of each resource a pod asks for.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{PodSpec, ResourceRequirements};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity as QuantityText;

use super::is_sidecar;
use crate::model::kube::quantity::Quantity;

pub(crate) const CPU: &str = "cpu";
pub(crate) const MEMORY: &str = "memory";

pub(crate) type ResourceList = BTreeMap<String, QuantityText>;

/// CPU in thousandths and all else in whole units.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Amounts(BTreeMap<String, i64>);

impl Amounts {
    pub(crate) fn of(list: Option<&ResourceList>) -> Self {
        let amount = |(name, text): (&String, &QuantityText)| {
            let quantity: Quantity = text.0.parse().ok()?;
            Some((name.clone(), if name == CPU { quantity.millis() } else { quantity.units() }))
        };
        Self(list.into_iter().flatten().filter_map(amount).collect())
    }

    pub(crate) fn get(&self, name: &str) -> i64 {
        self.0.get(name).copied().unwrap_or_default()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, i64)> {
        self.0.iter().map(|(name, amount)| (name.as_str(), *amount))
    }

    pub(crate) fn combine(&mut self, other: &Self, how: fn(i64, i64) -> i64) {
        for (name, amount) in other.iter() {
            self.0.insert(name.to_owned(), how(self.get(name), amount));
        }
    }
}

/// One of [`Amounts`]' numbers in the notation that is usual for its resource.
pub(crate) fn quantity(name: &str, amount: i64) -> Option<Quantity> {
    let text = match name {
        CPU => format!("{amount}m"),
        _ if amount % 1024 == 0 => format!("{}Ki", amount / 1024),
        _ => amount.to_string(),
    };
    text.parse().ok()
}

/// The most that the pod needs at any moment: init containers run one by one, each beside the sidecars before it.
/// `assumed` stands in for what a container does not ask for.
pub(crate) fn requests(spec: &PodSpec, assumed: &[(&str, i64)]) -> Amounts {
    peak(spec, assumed, |all| all.requests.as_ref())
}

/// The same sum, of the limits that are set.
pub(crate) fn limits(spec: &PodSpec) -> Amounts {
    let mut limits = peak(spec, &[], |all| all.limits.as_ref());
    let overhead = Amounts::of(spec.overhead.as_ref());
    limits.0.retain(|name, amount| *amount != overhead.get(name));
    limits
}

fn peak(spec: &PodSpec, assumed: &[(&str, i64)], side: fn(&ResourceRequirements) -> Option<&ResourceList>) -> Amounts {
    let asked = |resources: &Option<ResourceRequirements>| Amounts::of(resources.as_ref().and_then(side));
    let of_container = |resources| {
        let mut amounts = asked(resources);
        for (name, amount) in assumed {
            amounts.0.entry((*name).to_owned()).or_insert(*amount);
        }
        amounts
    };
    let (mut running, mut starting) = (Amounts::default(), Amounts::default());
    for container in spec.init_containers.iter().flatten() {
        let mut at_once = of_container(&container.resources);
        at_once.combine(&running, i64::saturating_add);
        starting.combine(&at_once, i64::max);
        if is_sidecar(container) {
            running = at_once;
        }
    }
    for container in &spec.containers {
        running.combine(&of_container(&container.resources), i64::saturating_add);
    }
    running.combine(&starting, i64::max);
    running.combine(&asked(&spec.resources), |_, of_pod| of_pod);
    running.combine(&Amounts::of(spec.overhead.as_ref()), i64::saturating_add);
    running
}

pub(crate) fn qos_class(spec: &PodSpec) -> &'static str {
    let containers = spec.init_containers.iter().flatten().chain(&spec.containers);
    let all: Vec<_> = match &spec.resources {
        Some(of_pod) => vec![Some(of_pod)],
        None => containers.map(|container| container.resources.as_ref()).collect(),
    };
    let (mut any, mut guaranteed) = (false, true);
    for resources in all {
        let requests = Amounts::of(resources.and_then(|resources| resources.requests.as_ref()));
        let limits = Amounts::of(resources.and_then(|resources| resources.limits.as_ref()));
        for (request, limit) in [CPU, MEMORY].map(|name| (requests.get(name), limits.get(name))) {
            any |= request > 0 || limit > 0;
            guaranteed &= limit > 0 && request == limit;
        }
    }
    match (any, guaranteed) {
        (false, _) => "BestEffort",
        (true, true) => "Guaranteed",
        (true, false) => "Burstable",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_init_container_counts_with_the_sidecars_before_it() {
        let asks = |cpu: &str, memory: &str| json!({"requests": {"cpu": cpu, "memory": memory}});
        let spec = json!({"overhead": {"cpu": "10m"},
            "initContainers": [{"restartPolicy": "Always", "resources": asks("100m", "1")}, {"resources": asks("2", "1")}],
            "containers": [{"resources": asks("1", "10")}, {}]});
        let total = requests(&serde_json::from_value(spec).unwrap(), &[(MEMORY, 100)]);
        assert_eq!((total.get(CPU), total.get(MEMORY)), (2110, 111));
    }
}
