use k8s_openapi::api::core::v1::PersistentVolumeClaim;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::{Kind, Subresource};

pub(super) fn kind() -> Kind {
    Kind::built_in::<PersistentVolumeClaim>(Rules { defaults, on_create, ..Rules::NONE })
        .short_names(&["pvc"])
        .subresources(&[Subresource::Status])
        .returning_deleted()
}

fn defaults(claim: &mut Value) {
    defaults::claim_spec(&mut claim["spec"]);
    claim["status"].default_to("phase", "Pending");
}

fn on_create(claim: &mut Value) {
    claim.set("status", json!({"phase": "Pending"}));
}
