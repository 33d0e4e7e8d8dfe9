use k8s_openapi::api::resource::v1::ResourceClaimTemplate;
use serde_json::{Value, json};

use super::claim;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<ResourceClaimTemplate>(Rules { defaults, ..Rules::NONE }).returning_deleted()
}

fn defaults(template: &mut Value) {
    template["spec"].default_to("metadata", json!({}));
    claim::spec_defaults(&mut template["spec"]["spec"]);
}
