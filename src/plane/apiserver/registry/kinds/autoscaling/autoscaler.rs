use k8s_openapi::api::autoscaling::v2::HorizontalPodAutoscaler;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::{Kind, Subresource};

pub(super) fn kind() -> Kind {
    Kind::built_in::<HorizontalPodAutoscaler>(Rules { defaults, on_create, ..Rules::NONE })
        .short_names(&["hpa"])
        .category("all")
        .subresources(&[Subresource::Status])
}

fn defaults(autoscaler: &mut Value) {
    let spec = &mut autoscaler["spec"];
    spec.default_to("minReplicas", 1);
    let target = json!({"type": "Utilization", "averageUtilization": 80});
    spec.default_to("metrics", json!([{"type": "Resource", "resource": {"name": "cpu", "target": target}}]));
    if let Some(behavior) = spec.get_mut("behavior") {
        let policy = |unit: &str, value: i32| json!({"type": unit, "value": value, "periodSeconds": 15});
        behavior["scaleUp"].default_to("stabilizationWindowSeconds", 0);
        behavior["scaleUp"].default_to("policies", json!([policy("Pods", 4), policy("Percent", 100)]));
        behavior["scaleDown"].default_to("policies", json!([policy("Percent", 100)]));
        for direction in ["scaleUp", "scaleDown"] {
            behavior[direction].default_to("selectPolicy", "Max");
            // Behind a feature gate that is off.
            behavior[direction].set("tolerance", Value::Null);
        }
    }
}

fn on_create(autoscaler: &mut Value) {
    autoscaler.set("status", json!({"desiredReplicas": 0}));
}
