use k8s_openapi::api::discovery::v1::EndpointSlice;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::update::next_generation;

pub(super) fn kind() -> Kind {
    Kind::built_in::<EndpointSlice>(Rules { defaults, on_update, ..Rules::NONE }).counting_generations()
}

fn defaults(slice: &mut Value) {
    for port in slice.items_mut("ports") {
        port.default_to("name", "");
        port.default_to("protocol", "TCP");
    }
    slice.items_mut("endpoints").iter_mut().for_each(|endpoint| endpoint.default_to("conditions", json!({})));
}

fn on_update(new: &mut Value, old: &Value) {
    if ["/endpoints", "/ports", "/metadata/labels"].iter().any(|part| new.pointer(part) != old.pointer(part)) {
        next_generation(new);
    }
}
