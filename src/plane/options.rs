//! The flags of `local up` that shape the cluster.

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Kubernetes")]
#[serde(default)]
pub(crate) struct ClusterOptions {}
