mod binding;
mod claim;
mod config_data;
mod config_map;
mod endpoints;
pub(super) mod event;
mod limit_range;
mod namespace;
mod node;
mod pod;
mod pod_change;
mod pod_row;
mod pod_template;
mod replication_controller;
mod resource_quota;
mod secret;
pub(crate) mod service;
mod service_account;
mod service_addresses;
mod service_families;
mod service_rules;
mod volume;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![
        binding::kind(),
        claim::kind(),
        config_map::kind(),
        endpoints::kind(),
        event::kind(),
        limit_range::kind(),
        namespace::kind(),
        node::kind(),
        pod::kind(),
        pod_template::kind(),
        replication_controller::kind(),
        resource_quota::kind(),
        secret::kind(),
        service::kind(),
        service_account::kind(),
        volume::kind(),
    ]
}
