//! The loops that make the plane behave like a cluster and not like a database, a file each.

mod api_service;
mod claim;
mod cluster;
mod definition;
mod deployment;
mod event_expiry;
mod garbage_collector;
mod namespace;
mod namespace_defaults;
mod project_namespaces;
mod recorder;
mod replica_set;
mod role_aggregation;
mod runner;
mod scheduler;
mod stranded_pods;
mod token_secrets;

use std::sync::Arc;

use tokio::task::JoinSet;

pub(super) use cluster::{Cluster, split_key};
pub(super) use project_namespaces::ensure as ensure_project_namespaces;
pub(super) use recorder::{Note, Recorder};
pub(super) use runner::{Controller, Next, spawn};

type Start = fn(&Arc<Cluster>, &mut JoinSet<()>);

/// Every controller, by the name that `--disable` knows it by.
const CONTROLLERS: &[(&str, Start)] = &[
    ("apiservice", api_service::start),
    ("clusterrole-aggregation", role_aggregation::start),
    ("crd", definition::start),
    ("deployment", deployment::start),
    ("event-expiry", event_expiry::start),
    ("garbagecollector", garbage_collector::start),
    ("namespace", namespace::start),
    ("namespace-defaults", namespace_defaults::start),
    ("podgc", stranded_pods::start),
    ("project-namespaces", project_namespaces::start),
    ("replicaset", replica_set::start),
    ("scheduler", scheduler::start),
    ("serviceaccount-token", token_secrets::start),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    CONTROLLERS.iter().map(|(name, _)| *name)
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    for (_, start) in CONTROLLERS.iter().filter(|(name, _)| cluster.runs(name)) {
        start(cluster, tasks);
    }
}
