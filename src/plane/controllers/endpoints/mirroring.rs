//! Copies the Endpoints that someone wrote for a Service without a selector into EndpointSlices.

use std::collections::BTreeMap;
use std::sync::Arc;

use k8s_openapi::api::core::v1::{EndpointPort, Endpoints, Service};
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::slice_writer::{Group, SliceWriter};
use super::{Port, address_type};
use crate::informer::Watched;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Typed, spawn};

const SKIP: &str = "endpointslice.kubernetes.io/skip-mirror";

struct Mirror {
    services: Collection<Service>,
    endpoints: Collection<Endpoints>,
    writer: SliceWriter,
}

pub(in crate::plane::controllers) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (services, endpoints) = (Collection::<Service>::new(cluster), Collection::<Endpoints>::new(cluster));
    let queue = endpoints.queue();
    services.feed(&queue, |delta| [delta.object().key()]);
    let writer = SliceWriter::new(cluster, &queue, "endpointslicemirroring-controller.k8s.io");
    spawn(Arc::new(Mirror { services, endpoints, writer }), queue, cluster, tasks);
}

impl Controller for Mirror {
    const NAME: &'static str = "endpoint-slice-mirroring-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let is_manual = self.services.get(key).is_some_and(|it| it.spec.iter().all(|spec| spec.selector.is_none()));
        let source =
            self.endpoints.get(key).filter(|it| is_manual && it.label(SKIP) != Some("true") && !it.is_deleting());
        let metadata =
            source.as_ref().map(|it| json!({"labels": it.metadata.labels, "ownerReferences": [it.as_controller()]}));
        let groups = source.as_deref().map(groups).unwrap_or_default();
        self.writer.write(key, metadata.unwrap_or_default(), groups).await.map(|()| None)
    }
}

fn groups(source: &Endpoints) -> Vec<Group> {
    let mut groups = BTreeMap::<_, Vec<Value>>::new();
    for subset in source.subsets.iter().flatten() {
        let port = |EndpointPort { name, port, protocol, app_protocol }| Port {
            name: Option::unwrap_or_default(name),
            port,
            protocol,
            app_protocol,
        };
        let ports: Vec<_> = subset.ports.iter().flatten().cloned().map(port).collect();
        for (ready, list) in [(true, &subset.addresses), (false, &subset.not_ready_addresses)] {
            for (given, address) in list.iter().flatten().filter_map(|it| Some((it, it.ip.parse().ok()?))) {
                // The two kinds agree on every other field.
                let mut endpoint = json!(given);
                endpoint.set("ip", Value::Null);
                endpoint.set("addresses", json!([address]));
                endpoint.set("conditions", json!({"ready": ready}));
                groups.entry((address_type(address), ports.clone())).or_default().push(endpoint);
            }
        }
    }
    groups
        .into_iter()
        .map(|((family, ports), endpoints)| Group { address_type: family.to_owned(), ports, endpoints })
        .collect()
}
