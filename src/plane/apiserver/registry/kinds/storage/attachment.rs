use jiff::Timestamp;
use k8s_openapi::api::storage::v1::VolumeAttachment;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::{column, typed_column};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Attacher"),
    column("PV"),
    column("Node"),
    typed_column("Attached", "boolean", 0),
    column("Age"),
];

const IDLE: &str = "attaches no volume";

pub(super) fn kind() -> Kind {
    Kind::built_in::<VolumeAttachment>(Rules { on_create, validate, cells, idle: IDLE, ..Rules::NONE })
        .cluster_scoped()
        .subresources(&[Subresource::Status])
        .returning_deleted()
        .columns(COLUMNS)
        .needing_versions()
}

fn on_create(attachment: &mut Value) {
    attachment.set("status", json!({"attached": false}));
}

fn validate(attachment: Field) {
    let (spec, source) = (attachment.at("spec"), attachment.at("spec.source"));
    common::driver_name(spec.at("attacher"));
    spec.at("nodeName").must_pass(names::dns_subdomain);
    source.required_if(
        source.entries().next().is_none(),
        "must specify exactly one of inlineVolumeSpec and persistentVolumeName",
    );
    source.forbidden_if(
        source.entries().count() > 1,
        "must specify exactly one of inlineVolumeSpec and persistentVolumeName",
    );
    spec.immutable();
}

fn cells(attachment: &Value, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&attachment["spec"], &attachment["status"]);
    row![
        cell::name(attachment),
        spec["attacher"],
        spec["source"].text("persistentVolumeName"),
        spec["nodeName"],
        status["attached"] == true,
        cell::age(attachment, now)
    ]
}
