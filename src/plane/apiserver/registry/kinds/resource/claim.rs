use k8s_openapi::api::resource::v1::ResourceClaim;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::{Kind, Subresource};

pub(super) fn kind() -> Kind {
    Kind::built_in::<ResourceClaim>(Rules { defaults, on_create, ..Rules::NONE })
        .subresources(&[Subresource::Status])
        .returning_deleted()
}

fn defaults(claim: &mut Value) {
    spec_defaults(&mut claim["spec"]);
}

pub(super) fn spec_defaults(spec: &mut Value) {
    let amount = |request: &mut Value| {
        request.default_to("allocationMode", "ExactCount");
        if request["allocationMode"] == "ExactCount" {
            request.default_to("count", 1);
        }
    };
    spec.default_to("devices", json!({}));
    for request in spec["devices"].items_mut("requests") {
        request.get_mut("exactly").into_iter().for_each(amount);
        request.items_mut("firstAvailable").iter_mut().for_each(amount);
    }
}

fn on_create(claim: &mut Value) {
    claim.set("status", json!({}));
}
