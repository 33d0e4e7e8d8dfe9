use k8s_openapi::api::apps::v1::ControllerRevision;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<ControllerRevision>(Rules { defaults, ..Rules::NONE })
}

fn defaults(revision: &mut Value) {
    revision.default_to("revision", 0);
}
