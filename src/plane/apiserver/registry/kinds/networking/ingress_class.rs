use k8s_openapi::api::networking::v1::IngressClass;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<IngressClass>(Rules { defaults, ..Rules::NONE }).cluster_scoped().counting_generations()
}

fn defaults(class: &mut Value) {
    class.default_to("spec", json!({}));
    class["spec"].get_mut("parameters").into_iter().for_each(|parameters| parameters.default_to("scope", "Cluster"));
}
