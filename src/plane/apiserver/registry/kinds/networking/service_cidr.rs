use k8s_openapi::api::networking::v1::ServiceCIDR;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::{Kind, Subresource};

pub(super) fn kind() -> Kind {
    Kind::built_in::<ServiceCIDR>(Rules { defaults, on_create, ..Rules::NONE })
        .cluster_scoped()
        .subresources(&[Subresource::Status])
}

fn defaults(range: &mut Value) {
    range.default_to("spec", json!({}));
}

fn on_create(range: &mut Value) {
    range.set("status", json!({}));
}
