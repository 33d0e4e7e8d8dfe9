//! A Service's Endpoints object.

use std::collections::HashSet;
use std::sync::Arc;

use k8s_openapi::api::core::v1::{Endpoints, Service, ServiceSpec};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{backends, families, follow, labels, selecting};
use crate::informer::Watched;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::controllers::pods::is_ready;
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Typed, spawn};

const MANAGED_BY: &str = "endpoints.kubernetes.io/managed-by";
const OVER_CAPACITY: &str = "endpoints.kubernetes.io/over-capacity";
const CAPACITY: usize = 1000;

struct Publisher {
    cluster: Arc<Cluster>,
    services: Collection<Service>,
    endpoints: Collection<Endpoints>,
    /// The Services that have gone since their last sync.
    departed: Arc<Mutex<HashSet<String>>>,
}

pub(in crate::plane::controllers) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (services, endpoints) = (Collection::<Service>::new(cluster), Collection::<Endpoints>::new(cluster));
    let departed = Arc::<Mutex<HashSet<String>>>::default();
    let for_handler = departed.clone();
    services.on_change(move |delta| for_handler.lock().extend(delta.is_gone().then(|| delta.object().key())));
    let queue = follow(cluster);
    endpoints.feed(&queue, |delta| delta.alters(|_| ()).then(|| delta.object().key()));
    spawn(Arc::new(Publisher { cluster: cluster.clone(), services, endpoints, departed }), queue, cluster, tasks);
}

impl Controller for Publisher {
    const NAME: &'static str = "endpoint-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let has_departed = self.departed.lock().remove(key);
        let (service, existing) = (self.services.fresh(key)?, self.endpoints.get(key));
        let Some(service) = service else {
            // Endpoints that someone made ahead of their Service must stay.
            if let Some(left) = existing.filter(|left| has_departed || left.label(MANAGED_BY) == Some(Self::NAME)) {
                self.endpoints.delete(&left).await?;
            }
            return Ok(None);
        };
        let Some((spec, _)) = selecting(&service) else { return Ok(None) };
        let (subsets, is_truncated) = self.subsets(&service, spec);
        let fill = |object: &mut Value| {
            let metadata = &mut object["metadata"];
            metadata.set("labels", labels(&service));
            metadata["labels"].set(MANAGED_BY, Self::NAME);
            metadata["annotations"].set(OVER_CAPACITY, is_truncated.then_some("truncated"));
            object.set("subsets", subsets.clone());
        };
        match existing {
            Some(existing) => self.endpoints.edit(&existing, Part::Main, fill).await?,
            None => {
                let mut object = json!({"metadata": {"name": service.name()}});
                fill(&mut object);
                self.endpoints.create(service.namespace(), object).await?
            }
        };
        Ok(None)
    }
}

impl Publisher {
    /// Also says whether some addresses were left out.
    fn subsets(&self, service: &Service, spec: &ServiceSpec) -> (Vec<Value>, bool) {
        let (mut subsets, mut seen) = (Vec::new(), 0);
        let family = families(spec).first().copied().unwrap_or_default();
        let takes_all = spec.publish_not_ready_addresses == Some(true);
        for (ports, mut group) in backends(&self.cluster.pods, service, family) {
            if ports.is_empty() && spec.ports.is_some() {
                continue;
            }
            group.retain(|backend| takes_all || !backend.pod.is_deleting());
            group.sort_by_key(|backend| (!is_ready(&backend.pod), backend.address));
            let mut subset = Value::Null;
            for backend in group.iter().take(CAPACITY.saturating_sub(seen)) {
                let mut address = backend.describe(service);
                address.set("ip", backend.address.to_string());
                subset.append(
                    if takes_all || is_ready(&backend.pod) { "addresses" } else { "notReadyAddresses" },
                    address,
                );
            }
            seen += group.len();
            if !subset.is_null() {
                subset.set("ports", json!(ports));
                subsets.push(subset);
            }
        }
        (subsets, seen > CAPACITY)
    }
}
