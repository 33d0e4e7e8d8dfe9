use k8s_openapi::api::core::v1::ReplicationController;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kind::{Selectable, selectable};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::workload;

const SELECTABLE: &[Selectable] = &[selectable("status.replicas")];

pub(super) fn kind() -> Kind {
    workload::kind(Kind::built_in::<ReplicationController>(Rules { defaults, on_create, ..Rules::NONE }))
        .short_names(&["rc"])
        .selectable(SELECTABLE)
}

fn defaults(controller: &mut Value) {
    workload::defaults(controller);
    let labels = controller["spec"]["template"]["metadata"].get("labels").cloned();
    controller["spec"].default_to("selector", labels.clone());
    controller["metadata"].default_to("labels", labels);
}

fn on_create(controller: &mut Value) {
    controller.set("status", json!({"replicas": 0}));
}
