//! The EndpointSlices of a Service with a selector.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{Service, ServiceSpec};
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::slice_writer::{Group, SliceWriter};
use super::{Backend, backends, families, follow, labels, selecting};
use crate::informer::Watched;
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::node_name;
use crate::plane::apiserver::ApiResult;
use crate::plane::controllers::pods::is_ready;
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Typed, spawn};

const ZONE: &str = "topology.kubernetes.io/zone";

struct Publisher {
    cluster: Arc<Cluster>,
    services: Collection<Service>,
    writer: SliceWriter,
}

pub(in crate::plane::controllers) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (services, queue) = (Collection::<Service>::new(cluster), follow(cluster));
    let known = services.cache.clone();
    cluster.nodes.feed(&queue, move |delta| {
        (if delta.alters(|node| node.label(ZONE)) { known.under("") } else { Vec::new() })
            .into_iter()
            .map(|it| it.key())
    });
    let writer = SliceWriter::new(cluster, &queue, "endpointslice-controller.k8s.io");
    spawn(Arc::new(Publisher { cluster: cluster.clone(), services, writer }), queue, cluster, tasks);
}

impl Controller for Publisher {
    const NAME: &'static str = "endpoint-slice-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        // The slices of a Service that goes are the garbage collector's.
        let service = self.services.fresh(key)?.filter(|service| !service.is_deleting());
        let Some((service, (spec, _))) = service.as_deref().and_then(|it| Some((it, selecting(it)?))) else {
            return Ok(None);
        };
        let mut groups = Vec::new();
        for family in families(spec) {
            let mut found = backends(&self.cluster.pods, service, family);
            if found.is_empty() {
                found.insert(Vec::new(), Vec::new());
            }
            groups.extend(found.into_iter().map(|(ports, group)| {
                let endpoints = group.iter().map(|backend| self.endpoint(service, spec, backend)).collect();
                Group { address_type: family.to_owned(), ports, endpoints }
            }));
        }
        let metadata = json!({"labels": labels(service), "ownerReferences": [service.as_controller()]});
        self.writer.write(key, metadata, groups).await.map(|()| None)
    }
}

impl Publisher {
    fn endpoint(&self, service: &Service, spec: &ServiceSpec, backend: &Backend) -> Value {
        let (serving, terminating) = (is_ready(&backend.pod), backend.pod.is_deleting());
        let ready = spec.publish_not_ready_addresses == Some(true) || (serving && !terminating);
        let node = node_name(&backend.pod).and_then(|name| self.cluster.nodes.get(name));
        let zone = node.as_deref().and_then(|node| node.label(ZONE));

        let mut endpoint = backend.describe(service);
        endpoint.set("addresses", json!([backend.address]));
        endpoint.set("conditions", json!({"ready": ready, "serving": serving, "terminating": terminating}));
        endpoint.set("zone", zone);
        if let Some(preference) = spec.traffic_distribution.as_deref().filter(|_| ready) {
            let (mut hints, hint) = (Value::Null, |name: &str| json!([{"name": name}]));
            hints.set("forZones", zone.map(hint));
            hints.set("forNodes", node_name(&backend.pod).filter(|_| preference == "PreferSameNode").map(hint));
            endpoint.set("hints", hints);
        }
        endpoint
    }
}
