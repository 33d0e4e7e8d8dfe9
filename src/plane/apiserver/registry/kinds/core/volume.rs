use jiff::Timestamp;
use k8s_openapi::api::core::v1::PersistentVolume;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults;
use crate::plane::apiserver::registry::kind::{column, wide};
use crate::plane::apiserver::registry::kinds::pod_spec::volume_sources;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, pod_spec, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Capacity"),
    column("Access Modes"),
    column("Reclaim Policy"),
    column("Status"),
    column("Claim"),
    column("StorageClass"),
    column("VolumeAttributesClass"),
    column("Reason"),
    column("Age"),
    wide("VolumeMode"),
];

pub(super) fn kind() -> Kind {
    Kind::built_in::<PersistentVolume>(Rules { defaults, on_create, validate, warnings, cells, ..Rules::NONE })
        .cluster_scoped()
        .short_names(&["pv"])
        .subresources(&[Subresource::Status])
        .returning_deleted()
        .columns(COLUMNS)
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

fn validate(volume: Field) {
    let (spec, capacity) = (volume.at("spec"), volume.at("spec.capacity"));
    pod_spec::claim::validate_access(spec);
    capacity.need();
    let resources = Vec::from_iter(capacity.entries().map(|(name, _)| name));
    capacity.supported(&resources.join(","), &["storage"]);
    capacity.entries().for_each(|(_, amount)| amount.invalid_if(amount.amount() <= 0, "must be greater than zero"));
    let (policy, affinity) = (spec.at("persistentVolumeReclaimPolicy"), spec.at("nodeAffinity"));
    policy.one_of(&["Delete", "Recycle", "Retain"]);
    policy.forbidden_if(
        policy.text() == "Recycle" && spec.text_at("hostPath.path") == "/",
        "may not be 'Recycle' for a hostPath mount of '/'",
    );
    if affinity.given() && affinity.at("required").need() {
        pod_spec::placement::validate_node_selector(affinity.at("required"));
    }
    match volume_sources::validate(spec) {
        Some("local") => affinity.required_if(!affinity.given(), "Local volume requires node affinity"),
        Some("csi") => spec.need_all(&["csi.volumeHandle"]),
        _ => {}
    }
    let moved = volume_sources::names().any(|source| spec.at(source).changed());
    spec.at("persistentvolumesource").forbidden_if(moved, "spec.persistentvolumesource is immutable after creation");
    spec.at("volumeMode").shown_as(volume.at("volumeMode")).immutable();
    if !affinity.old.is_null() {
        affinity.shown_as(volume.at("nodeAffinity")).immutable();
    }
}

fn warnings(volume: Field) {
    let policy = volume.at("spec.persistentVolumeReclaimPolicy");
    if policy.text() == "Recycle" {
        policy.warn("The Recycle reclaim policy is deprecated, and the local plane does not recycle");
    }
    pod_spec::warnings::advise_bytes(volume.at("spec.capacity").key("storage"));
}

fn cells(volume: &Value, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&volume["spec"], &volume["status"]);
    let claim = spec.get("claimRef").map(|claim| format!("{}/{}", claim.text("namespace"), claim.text("name")));
    row![
        cell::name(volume),
        spec["capacity"]["storage"],
        cell::access_modes(spec),
        spec["persistentVolumeReclaimPolicy"],
        cell::phase(volume),
        claim.unwrap_or_default(),
        cell::storage_class(volume),
        cell::or(&spec["volumeAttributesClassName"], "<unset>"),
        status.text("reason"),
        cell::age(volume, now),
        spec["volumeMode"]
    ]
}
