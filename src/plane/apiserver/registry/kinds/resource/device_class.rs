use k8s_openapi::api::resource::v1::DeviceClass;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<DeviceClass>(Rules { defaults, ..Rules::NONE })
        .cluster_scoped()
        .counting_generations()
        .returning_deleted()
}

fn defaults(class: &mut Value) {
    class.default_to("spec", json!({}));
}
