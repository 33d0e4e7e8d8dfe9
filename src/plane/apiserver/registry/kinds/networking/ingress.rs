use k8s_openapi::api::networking::v1::Ingress;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::{Kind, Subresource};

pub(super) fn kind() -> Kind {
    Kind::built_in::<Ingress>(Rules { defaults, on_create, ..Rules::NONE })
        .short_names(&["ing"])
        .subresources(&[Subresource::Status])
        .counting_generations()
}

fn defaults(ingress: &mut Value) {
    ingress.default_to("spec", json!({}));
}

fn on_create(ingress: &mut Value) {
    ingress.set("status", json!({"loadBalancer": {}}));
}
