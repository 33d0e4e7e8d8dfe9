use k8s_openapi::api::storage::v1::VolumeAttachment;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::{Kind, Subresource};

pub(super) fn kind() -> Kind {
    Kind::built_in::<VolumeAttachment>(Rules { on_create, ..Rules::NONE })
        .cluster_scoped()
        .subresources(&[Subresource::Status])
        .returning_deleted()
}

fn on_create(attachment: &mut Value) {
    attachment.set("status", json!({"attached": false}));
}
