//! The built-in kinds, a folder for each API group.

mod admissionregistration;
mod api_service;
mod apps;
mod autoscaling;
mod batch;
mod cell;
mod common;
mod coordination;
pub(super) mod core;
mod discovery;
mod events;
mod networking;
mod node;
mod pod_spec;
mod policy;
mod rbac;
mod reshaped;
mod resource;
mod rules;
pub(super) mod scheduling;
pub(super) mod storage;
mod workload;

use super::Kind;
use crate::plane::apiserver::access::reviews;
use crate::plane::apiserver::custom::definition;

pub(super) fn built_in() -> Vec<Kind> {
    let groups = [
        core::kinds(),
        admissionregistration::kinds(),
        vec![api_service::kind()],
        apps::kinds(),
        batch::kinds(),
        autoscaling::kinds(),
        policy::kinds(),
        coordination::kinds(),
        discovery::kinds(),
        networking::kinds(),
        node::kinds(),
        scheduling::kinds(),
        storage::kinds(),
        resource::kinds(),
        reviews::kinds().into(),
        rbac::kinds().into(),
        vec![events::kind(), definition::kind()],
    ];
    groups.into_iter().flatten().collect()
}

/// A table row from cells of mixed types.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { vec![$(serde_json::json!($cell)),+] };
}
pub(crate) use row;
