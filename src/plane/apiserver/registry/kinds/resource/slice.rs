use std::collections::HashSet;

use jiff::Timestamp;
use k8s_openapi::api::resource::v1::ResourceSlice;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::{Selectable, column, selectable};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, pod_spec, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const SELECTABLE: &[Selectable] = &[selectable("spec.nodeName"), selectable("spec.driver")];

const COLUMNS: &[Column] = &[column("Name"), column("Node"), column("Driver"), column("Pool"), column("Age")];

const IDLE: &str = "allocates no devices";

pub(super) fn kind() -> Kind {
    Kind::built_in::<ResourceSlice>(Rules { validate, cells, idle: IDLE, ..Rules::NONE })
        .cluster_scoped()
        .counting_generations()
        .returning_deleted()
        .selectable(SELECTABLE)
        .columns(COLUMNS)
}

fn validate(slice: Field) {
    let (spec, mut seen) = (slice.at("spec"), HashSet::new());
    common::driver_name(spec.at("driver"));
    spec.at("pool.name").require(|name| name.split('/').try_for_each(names::dns_subdomain));
    spec.at("pool.generation").at_least(0);
    spec.at("pool.resourceSliceCount").must_be_between(1, i64::MAX);
    let places = spec.find_all(&["nodeName", "nodeSelector", "allNodes"]).count();
    spec.required_if(places == 0, "exactly one of `nodeName`, `nodeSelector` and `allNodes` is required");
    spec.invalid_if(
        places > 1,
        "exactly one of `nodeName`, `nodeSelector` and `allNodes` is required, but multiple fields are set",
    );
    spec.at("nodeName").check(names::dns_subdomain);
    spec.find("nodeSelector").into_iter().for_each(pod_spec::placement::validate_node_selector);
    spec.at("devices").at_most_items(128);
    for device in spec.each("devices") {
        device.at("name").require(names::dns_label);
        device.at("name").unique(&mut seen);
    }
    spec.all_immutable(&["driver", "nodeName", "pool.name"]);
}

fn cells(slice: &Value, now: Timestamp) -> Vec<Value> {
    let spec = &slice["spec"];
    row![cell::name(slice), spec.text("nodeName"), spec["driver"], spec["pool"]["name"], cell::age(slice, now)]
}
