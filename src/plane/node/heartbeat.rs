//! Renews the Lease of each healthy node that the plane runs, and puts its status right if it has been called unready.

use std::sync::Arc;

use jiff::SignedDuration;
use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::Node;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{LEASES, fleet, registration};
use crate::informer::Watched;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, Part, Registry};
use crate::plane::controllers::{Cluster, Controller, Next, node_state, spawn};

const PERIOD: SignedDuration = SignedDuration::from_secs(10);

struct Heartbeat {
    registry: Arc<Registry>,
}

pub(in crate::plane) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let queue = Arc::default();
    cluster.nodes.feed(&queue, |delta| {
        let is_news = delta.alters(|node| (node.uid(), fleet::is_served(node)));
        (is_news && fleet::is_served(delta.object())).then(|| delta.object().key())
    });
    spawn(Arc::new(Heartbeat { registry: cluster.registry.clone() }), queue, cluster, tasks);
}

impl Controller for Heartbeat {
    const NAME: &'static str = "heartbeat";

    async fn sync(&self, name: &str) -> ApiResult<Next> {
        let (leases, now) = (Api::<Lease>::new(&self.registry).managed_by("kubelet"), self.registry.clock.now());
        let nodes = Api::<Node>::new(&self.registry).managed_by("kubelet");
        let Some(node) = nodes.get("", name)?.filter(|node| fleet::is_served(node)) else { return Ok(None) };
        if node_state(&node, "Ready") != "True" {
            let report = |node: &mut Value| registration::report_health(&mut node["status"], now);
            nodes.edit(&node, Part::Status, report).await?;
        }
        let renew = |lease: &mut Value| {
            let owner = json!({"apiVersion": "v1", "kind": "Node", "name": name, "uid": node.uid()});
            lease["metadata"].set("ownerReferences", vec![owner]);
            lease.set(
                "spec",
                json!({"holderIdentity": name, "leaseDurationSeconds": 40, "renewTime": format!("{now:.6}")}),
            );
        };
        match leases.get(LEASES, name)? {
            Some(lease) => leases.edit(&lease, Part::Main, renew).await?,
            None => {
                let mut lease = json!({"metadata": {"name": name}});
                renew(&mut lease);
                leases.create(LEASES, lease).await?
            }
        };
        Ok(Some(now + PERIOD))
    }
}
