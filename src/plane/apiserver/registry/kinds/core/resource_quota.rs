use k8s_openapi::api::core::v1::ResourceQuota;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::{Kind, Subresource};

pub(super) fn kind() -> Kind {
    Kind::built_in::<ResourceQuota>(Rules { defaults, on_create, ..Rules::NONE })
        .short_names(&["quota"])
        .subresources(&[Subresource::Status])
        .returning_deleted()
}

fn defaults(quota: &mut Value) {
    quota.default_to("spec", json!({}));
}

fn on_create(quota: &mut Value) {
    quota.set("status", json!({}));
}
