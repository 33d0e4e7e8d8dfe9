//! The loops that make the plane behave like a cluster and not like a database, a file each.

mod api_service;
mod claim;
mod cluster;
mod collection;
mod cron_job;
mod daemon_set;
mod definition;
mod deployment;
mod disruption;
mod endpoints;
mod event_expiry;
mod garbage_collector;
mod history;
mod job;
mod load_balancer;
mod namespace;
mod namespace_defaults;
mod node_lifecycle;
mod pod_collector;
mod pod_control;
mod pods;
mod project_namespaces;
mod recorder;
mod replica_set;
mod resource_quota;
mod role_aggregation;
mod runner;
mod scheduler;
mod stateful_set;
mod taint_eviction;
mod token_secrets;
mod typed;
mod volumes;

use std::sync::Arc;

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::ReplicationController;
use tokio::task::JoinSet;

pub(super) use cluster::{Cluster, split_key};
pub(super) use collection::Collection;
pub(super) use node_lifecycle::state as node_state;
pub(super) use pods::{BY_NODE, by_node};
pub(super) use project_namespaces::ensure as ensure_project_namespaces;
pub(super) use recorder::{Note, Recorder};
pub(super) use runner::{Controller, Next, spawn};
pub(super) use typed::Typed;
pub(super) use volumes::provisioner::ensure_class as ensure_storage_class;
pub(super) use volumes::{claim_phase, claims_of};

type Start = fn(&Arc<Cluster>, &mut JoinSet<()>);

/// Every controller, by the name that `--disable` knows it by.
const CONTROLLERS: &[(&str, Start)] = &[
    ("apiservice", api_service::start),
    ("clusterrole-aggregation", role_aggregation::start),
    ("crd", definition::start),
    ("cronjob", cron_job::start),
    ("daemonset", daemon_set::start),
    ("deployment", deployment::start),
    ("disruption", disruption::start),
    ("endpoint", endpoints::legacy::start),
    ("endpointslice", endpoints::slices::start),
    ("endpointslicemirroring", endpoints::mirroring::start),
    ("ephemeral-volume", volumes::ephemeral::start),
    ("event-expiry", event_expiry::start),
    ("garbagecollector", garbage_collector::start),
    ("job", job::start),
    ("namespace", namespace::start),
    ("namespace-defaults", namespace_defaults::start),
    ("node-lease", super::node::heartbeat::start),
    ("nodelifecycle", node_lifecycle::start),
    ("persistentvolume-binder", volumes::binder::start),
    ("podgc", pod_collector::start),
    ("project-namespaces", project_namespaces::start),
    (volumes::provisioner::CONTROLLER, volumes::provisioner::start),
    ("pv-protection", volumes::protection::start_for_volumes),
    ("pvc-protection", volumes::protection::start_for_claims),
    ("replicaset", replica_set::start::<ReplicaSet>),
    ("replicationcontroller", replica_set::start::<ReplicationController>),
    ("resourcequota", resource_quota::start),
    ("scheduler", scheduler::start),
    ("service-lb", load_balancer::start),
    ("serviceaccount-token", token_secrets::start),
    ("statefulset", stateful_set::start),
    ("taint-eviction", taint_eviction::start),
    ("ttl-after-finished", job::expiry::start),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    CONTROLLERS.iter().map(|(name, _)| *name)
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    for (_, start) in CONTROLLERS.iter().filter(|(name, _)| cluster.runs(name)) {
        start(cluster, tasks);
    }
}
