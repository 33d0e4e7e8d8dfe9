//! The loops that make the plane behave like a cluster and not like a database, a file each.

mod claim;
mod cluster;
mod deployment;
mod event_expiry;
mod garbage_collector;
mod namespace;
mod namespace_defaults;
mod recorder;
mod replica_set;
mod runner;
mod scheduler;
mod stranded_pods;

use std::sync::Arc;

use tokio::task::JoinSet;

pub(super) use cluster::{Cluster, split_key};
pub(super) use recorder::{Note, Recorder};
pub(super) use runner::{Controller, Next, spawn};

/// `authority` is the PEM certificate that every namespace gets a copy of.
pub(super) fn start(cluster: &Arc<Cluster>, authority: &str, tasks: &mut JoinSet<()>) {
    deployment::start(cluster, tasks);
    event_expiry::start(cluster, tasks);
    garbage_collector::start(cluster, tasks);
    namespace::start(cluster, tasks);
    namespace_defaults::start(cluster, authority, tasks);
    replica_set::start(cluster, tasks);
    scheduler::start(cluster, tasks);
    stranded_pods::start(cluster, tasks);
}
