use k8s_openapi::api::storage::v1::CSIDriver;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<CSIDriver>(Rules { defaults, ..Rules::NONE }).cluster_scoped().returning_deleted()
}

fn defaults(driver: &mut Value) {
    let spec = &mut driver["spec"];
    spec.default_to("attachRequired", true);
    for flag in ["podInfoOnMount", "storageCapacity", "requiresRepublish", "seLinuxMount"] {
        spec.default_to(flag, false);
    }
    spec.default_to("fsGroupPolicy", "ReadWriteOnceWithFSType");
    spec.default_to("volumeLifecycleModes", json!(["Persistent"]));
}
