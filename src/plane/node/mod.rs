//! The plane's one node: a kubelet over a container runtime.

pub(super) mod classes;
#[cfg(target_os = "linux")]
mod cni;
pub(super) mod csi;
pub(super) mod fleet;
mod grpc;
pub(super) mod heartbeat;
mod images;
mod kubelet;
mod logs;
mod meter;
mod options;
mod pod_status;
mod references;
mod registration;
mod runtime;
mod streams;

use std::path::Path;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Pod;
use tokio::task::JoinSet;

pub(crate) use options::{NodeOptions, RuntimeKind, remove_orphans};
pub(crate) use runtime::oci::{remove_leftovers, run_helper};
pub(crate) use runtime::sim::rules::SimRule;

use super::apiserver::NodeAccess;
use super::apiserver::registry::Api;
use super::controllers::Cluster;
use crate::error::Result;
use crate::informer::Source;
use crate::model::kube::pod::node_name;
use runtime::sim::Sim;

pub(super) const NODE_NAME: &str = "local";
/// The namespace of the nodes' Leases.
pub(super) const LEASES: &str = "kube-node-lease";
const NODE_ADDRESS: &str = "127.0.0.1";

/// Registers the node and starts its kubelet, which also serves the pods' logs.
pub(super) async fn start(
    cluster: &Arc<Cluster>,
    state_dir: &Path,
    tasks: &mut JoinSet<()>,
) -> Result<Arc<dyn NodeAccess>> {
    let mut pods = Api::<Pod>::new(&cluster.registry).source().list(None).await?.objects;
    pods.retain(|pod| is_ours(pod));
    let (options, sim) = (&cluster.options.node, Sim::start(cluster, &pods, tasks));
    let runtime = options.open(options.default_runtime(), state_dir, &sim).await?;
    registration::register(&cluster.registry, &runtime.version()).await?;
    Box::pin(cluster.volumes.register(options.csi_endpoint.as_ref())).await?;
    Ok(kubelet::start(cluster, runtime, sim, state_dir.join("pods"), tasks))
}

fn is_ours(pod: &Pod) -> bool {
    node_name(pod) == Some(NODE_NAME)
}
