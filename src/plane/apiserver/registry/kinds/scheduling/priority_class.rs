use k8s_openapi::api::scheduling::v1::PriorityClass;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(crate) const SYSTEM_CLASSES: [(&str, i64); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

pub(super) fn kind() -> Kind {
    Kind::built_in::<PriorityClass>(Rules { defaults, ..Rules::NONE })
        .cluster_scoped()
        .short_names(&["pc"])
        .counting_generations()
}

fn defaults(class: &mut Value) {
    class.default_to("value", 0);
    class.default_to("preemptionPolicy", "PreemptLowerPriority");
}
