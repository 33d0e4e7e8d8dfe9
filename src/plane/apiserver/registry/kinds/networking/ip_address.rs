use k8s_openapi::api::networking::v1::IPAddress;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<IPAddress>(Rules { defaults, ..Rules::NONE })
        .cluster_scoped()
        .short_names(&["ip"])
        .named_by(names::path_segment)
}

fn defaults(address: &mut Value) {
    address.default_to("spec", json!({}));
}
