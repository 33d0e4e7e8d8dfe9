//! The built-in kinds, a file each.

mod config_data;
mod config_map;
mod deployment;
mod event;
mod namespace;
mod node;
mod pod;
mod pod_row;
mod pod_spec;
mod replica_set;
mod secret;
mod self_review;
pub(super) mod service;
mod service_account;
mod service_addresses;
mod workload;

use super::Kind;

pub(super) fn built_in() -> Vec<Kind> {
    vec![
        config_map::kind(),
        event::kind(),
        namespace::kind(),
        node::kind(),
        pod::kind(),
        secret::kind(),
        service_account::kind(),
        service::kind(),
        deployment::kind(),
        replica_set::kind(),
        self_review::identity(),
        self_review::access(),
    ]
}

/// A table row from cells of mixed types.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { vec![$(serde_json::json!($cell)),+] };
}
pub(crate) use row;
