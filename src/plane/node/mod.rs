//! The plane's nodes: one kubelet over the container runtimes.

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
mod registration;
mod runtime;
mod streams;

use std::path::Path;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Pod;
use tokio::task::JoinSet;

pub(super) use kubelet::Kubelet;
pub(crate) use options::{NodeOptions, RuntimeKind, remove_orphans};
pub(crate) use runtime::oci::{remove_leftovers, run_helper};
pub(crate) use runtime::sim::rules::SimRule;

use super::apiserver::registry::Api;
use super::controllers::Cluster;
use crate::error::Result;
use crate::informer::Source;
use runtime::sim::Sim;

pub(super) const NODE_NAME: &str = "local";
/// The namespace of the nodes' Leases.
pub(super) const LEASES: &str = "kube-node-lease";
/// In the state folder: each pod's logs and own volumes.
pub(super) const PODS_FOLDER: &str = "pods";
const NODE_ADDRESS: &str = "127.0.0.1";

/// Registers the node and starts its kubelet, which also serves the pods' logs and streams.
pub(super) async fn start(cluster: &Arc<Cluster>, state_dir: &Path, tasks: &mut JoinSet<()>) -> Result<Arc<Kubelet>> {
    let pods = Api::<Pod>::new(&cluster.registry).source().list(None).await?.objects;
    let (options, sim) = (&cluster.options.node, Sim::start(cluster, &pods, tasks));
    let (mut real, mut version) = (Vec::new(), String::new());
    for kind in options.kinds() {
        let runtime = Box::pin(options.open(kind, state_dir, &sim)).await?;
        if kind == options.default_runtime() {
            version = runtime.version();
        }
        real.extend((kind != RuntimeKind::Sim).then_some((kind, runtime)));
    }
    registration::register(&cluster.registry, &version).await?;
    Box::pin(cluster.volumes.register(options.csi_endpoint.as_ref())).await?;
    Ok(Kubelet::start(cluster, sim, real, &pods, state_dir.join(PODS_FOLDER), tasks).await?)
}
