use k8s_openapi::api::core::v1::PodTemplate;
use serde_json::Value;

use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::workload;
use crate::plane::apiserver::registry::update::next_generation;

pub(super) fn kind() -> Kind {
    Kind::built_in::<PodTemplate>(Rules { defaults, on_update, ..Rules::NONE })
        .counting_generations()
        .returning_deleted()
}

fn defaults(object: &mut Value) {
    workload::template_defaults(&mut object["template"]);
}

fn on_update(new: &mut Value, old: &Value) {
    if new["template"] != old["template"] {
        next_generation(new);
    }
}
