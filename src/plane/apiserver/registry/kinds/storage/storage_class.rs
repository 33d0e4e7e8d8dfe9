use k8s_openapi::api::storage::v1::StorageClass;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<StorageClass>(Rules { defaults, ..Rules::NONE })
        .cluster_scoped()
        .short_names(&["sc"])
        .returning_deleted()
}

fn defaults(class: &mut Value) {
    class.default_to("reclaimPolicy", "Delete");
    class.default_to("volumeBindingMode", "Immediate");
}
