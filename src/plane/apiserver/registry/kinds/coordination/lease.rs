use k8s_openapi::api::coordination::v1::Lease;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<Lease>(Rules { defaults, ..Rules::NONE })
}

fn defaults(lease: &mut Value) {
    lease.default_to("spec", json!({}));
}
