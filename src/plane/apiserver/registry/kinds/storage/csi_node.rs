use k8s_openapi::api::storage::v1::CSINode;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<CSINode>(Rules { defaults, ..Rules::NONE }).cluster_scoped().returning_deleted()
}

fn defaults(node: &mut Value) {
    node.default_to("spec", json!({}));
}
