use k8s_openapi::api::core::v1::PersistentVolume;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::{Kind, Subresource};

pub(super) fn kind() -> Kind {
    Kind::built_in::<PersistentVolume>(Rules { defaults, on_create, ..Rules::NONE })
        .cluster_scoped()
        .short_names(&["pv"])
        .subresources(&[Subresource::Status])
        .returning_deleted()
}

fn defaults(volume: &mut Value) {
    let spec = &mut volume["spec"];
    spec.default_to("persistentVolumeReclaimPolicy", "Retain");
    spec.default_to("volumeMode", "Filesystem");
    defaults::volume_source(spec);
    volume["status"].default_to("phase", "Pending");
}

fn on_create(volume: &mut Value) {
    let now = &volume["metadata"]["creationTimestamp"];
    volume.set("status", json!({"phase": "Pending", "lastPhaseTransitionTime": now}));
}
