//! What nodes and pods use, by the cluster's metrics API.

use std::sync::Arc;

use serde_json::Value;

use crate::client::kube::{Collection, Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::metrics::{API_VERSION, GROUP};
use crate::model::kube::pod::resources::{CPU, MEMORY};
use crate::model::kube::quantity::Quantity;

/// Exact amounts, so that a sum is rounded only once.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub(crate) cpu: Quantity,
    pub(crate) memory: Quantity,
    /// Few clusters report it.
    pub(crate) swap: Option<Quantity>,
}

impl Usage {
    /// From a resource list.
    pub(crate) fn listed(list: &Value) -> Self {
        let amount = |name: &str| list[name].text().parse().ok();
        let [cpu, memory] = [CPU, MEMORY].map(|name| amount(name).unwrap_or(Quantity::count(0)));
        Self { cpu, memory, swap: amount("swap") }
    }

    /// From a node's metrics, a container's or a whole pod's.
    pub(crate) fn of(metrics: &Value) -> Self {
        match metrics.get("containers") {
            Some(containers) => Self::total(containers.list()),
            None => Self::listed(&metrics["usage"]),
        }
    }

    pub(crate) fn total(metrics: &[Value]) -> Self {
        metrics.iter().map(Self::of).fold(Self::listed(&Value::Null), |sum, more| Self {
            cpu: sum.cpu.plus(more.cpu),
            memory: sum.memory.plus(more.memory),
            swap: sum.swap.into_iter().chain(more.swap).reduce(Quantity::plus),
        })
    }
}

/// Where the metrics of these pods or nodes are.
pub(crate) fn metrics_of(of: &Collection) -> Collection {
    let resource = Resource::builtin(API_VERSION, &format!("{}Metrics", of.resource.kind), of.resource.namespaced);
    let resource = Arc::new(Resource { plural: of.resource.plural.clone(), ..Arc::unwrap_or_clone(resource) });
    Collection { resource, ..of.clone() }
}

/// The `NodeMetrics` or `PodMetrics` of those among `of` that have any, or of the one called `name`.
pub(crate) async fn metrics(kube: &Arc<Kube>, of: &Collection, name: Option<&str>) -> Result<Vec<Value>> {
    let collection = metrics_of(of);
    let fetched = match name {
        Some(name) => kube.get(&collection, name).await.map(|one| vec![one]),
        None => kube.list(&collection).await,
    };
    match fetched {
        Err(error) if error.reason == Reason::NotFound && (name.is_none() || !is_served(kube).await?) => {
            Err(Error::new(Reason::NotFound, "Metrics API not available").hint("install metrics-server in the cluster"))
        }
        other => other,
    }
}

async fn is_served(kube: &Arc<Kube>) -> Result<bool> {
    let has_group = |kinds: Vec<Arc<Resource>>| kinds.iter().any(|kind| kind.group == GROUP);
    Ok(has_group(kube.catalog(&|catalog| has_group(catalog.preferred())).await?.preferred()))
}
