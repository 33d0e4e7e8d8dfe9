//! The flags of `local up` that shape the node, and the runtimes that they name.

use std::fmt;
use std::sync::Arc;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::grpc::Endpoint;
use super::runtime::Runtime;
use super::runtime::cri::{self, Cri};
use super::runtime::oci::{self, OciOptions};
use super::runtime::sim::Sim;
use crate::error::Result;

const CONTAINERD_SOCKET: &str = "/run/containerd/containerd.sock";

#[derive(Clone, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Node")]
#[serde(default)]
pub(crate) struct NodeOptions {
    /// What runs the pods [default: sim]. Of several, the first does, and a pod's RuntimeClass picks another
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    runtime: Vec<RuntimeKind>,

    /// The socket of the `cri` runtime [default: unix:///run/containerd/containerd.sock]
    #[arg(long, value_name = "SOCKET", value_parser = Endpoint::of_flag, requires = "runtime")]
    cri_endpoint: Option<Endpoint>,

    /// Use the CSI driver at this socket too, for the storage classes and volumes that name it
    #[arg(long, value_name = "SOCKET", value_parser = Endpoint::of_flag)]
    pub(super) csi_endpoint: Option<Endpoint>,
    #[command(flatten)]
    oci: OciOptions,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RuntimeKind {
    /// Pods go through their phases and run nothing
    #[default]
    Sim,
    /// containerd, or another runtime that serves CRI v1 at --cri-endpoint
    Cri,
    /// Real containers through runc, with no daemon
    Oci,
}

impl NodeOptions {
    /// The runtime of a pod that asks for none.
    pub(crate) fn default_runtime(&self) -> RuntimeKind {
        self.runtime.first().copied().unwrap_or_default()
    }

    /// Whether any pod may really run.
    pub(crate) fn is_real(&self) -> bool {
        self.runtime.iter().any(|kind| *kind != RuntimeKind::Sim)
    }

    /// Those that were named, and `sim`, which is always there.
    pub(super) fn kinds(&self) -> impl Iterator<Item = RuntimeKind> {
        let all = RuntimeKind::value_variants().iter().copied();
        all.filter(|kind| *kind == RuntimeKind::Sim || self.runtime.contains(kind))
    }

    fn cri_socket(&self) -> Endpoint {
        self.cri_endpoint.clone().unwrap_or_else(|| Endpoint(CONTAINERD_SOCKET.into()))
    }

    /// Fails with what to install.
    pub(super) async fn open(
        &self,
        kind: RuntimeKind,
        state_dir: &std::path::Path,
        sim: &Arc<Sim>,
    ) -> Result<Arc<dyn Runtime>> {
        self.oci.require_unset_unless(self.runtime.contains(&RuntimeKind::Oci))?;
        Ok(match kind {
            RuntimeKind::Sim => sim.clone(),
            RuntimeKind::Cri => Arc::new(Box::pin(Cri::connect(state_dir, &self.cri_socket())).await?),
            RuntimeKind::Oci => oci::open(state_dir, &self.oci).await?,
        })
    }
}

/// Removes what a plane that has ended left to a CRI runtime, unless the folder's next plane, `heir`, can adopt it.
pub(crate) async fn remove_orphans(state_dir: &std::path::Path, heir: Option<&NodeOptions>) -> Result<()> {
    let socket = heir.filter(|heir| heir.runtime.contains(&RuntimeKind::Cri)).map(NodeOptions::cri_socket);
    cri::remove_orphans(state_dir, socket.as_ref()).await
}

impl fmt::Display for RuntimeKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}
