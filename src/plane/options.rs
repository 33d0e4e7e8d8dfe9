//! The flags of `local up` that shape the cluster.

use clap::builder::PossibleValuesParser;
use serde::{Deserialize, Serialize};

use super::controllers;
use super::node::NodeOptions;
use super::node::fleet::FleetOptions;
use crate::scheduler::ConfigFile;

#[derive(Clone, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Kubernetes")]
#[serde(default)]
pub(crate) struct ClusterOptions {
    /// Do not run these controllers, so that you or a controller of your own can do their work
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(controllers::names()))]
    pub(crate) disable: Vec<String>,

    /// Schedule by the profiles of this KubeSchedulerConfiguration
    #[arg(long, value_name = "FILE", value_parser = ConfigFile::of_flag)]
    pub(crate) scheduler_config: Option<ConfigFile>,

    /// Append an audit event to this file for each request to the Kubernetes API
    #[arg(long, value_name = "FILE", value_parser = |path: &str| std::path::absolute(path))]
    pub(super) audit_log: Option<std::path::PathBuf>,

    #[command(flatten)]
    pub(super) fleet: FleetOptions,

    #[command(flatten)]
    pub(crate) node: NodeOptions,
}
