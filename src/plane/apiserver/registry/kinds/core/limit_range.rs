use k8s_openapi::api::core::v1::LimitRange;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<LimitRange>(Rules { defaults, ..Rules::NONE }).short_names(&["limits"])
}

fn defaults(range: &mut Value) {
    range.default_to("spec", json!({}));
    for limit in range["spec"].items_mut("limits").iter_mut().filter(|limit| limit["type"] == "Container") {
        for (from, to) in [("max", "default"), ("default", "defaultRequest"), ("min", "defaultRequest")] {
            for (name, amount) in limit.get(from).and_then(Value::as_object).cloned().unwrap_or_default() {
                limit[to].default_to(&name, amount);
            }
        }
    }
}
