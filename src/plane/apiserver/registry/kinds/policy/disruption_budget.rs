use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::{Kind, Subresource};

const COUNTS: [&str; 4] = ["disruptionsAllowed", "currentHealthy", "desiredHealthy", "expectedPods"];

pub(super) fn kind() -> Kind {
    Kind::built_in::<PodDisruptionBudget>(Rules { defaults, on_create, ..Rules::NONE })
        .short_names(&["pdb"])
        .subresources(&[Subresource::Status])
        .counting_generations()
}

fn defaults(budget: &mut Value) {
    budget.default_to("spec", json!({}));
    COUNTS.iter().for_each(|count| budget["status"].default_to(count, 0));
}

fn on_create(budget: &mut Value) {
    budget.set("status", Value::from_iter(COUNTS.map(|count| (count, 0))));
}
