use jiff::Timestamp;
use k8s_openapi::api::core::v1::PersistentVolumeClaim;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults;
use crate::plane::apiserver::registry::kind::{column, wide};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, pod_spec, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Status"),
    column("Volume"),
    column("Capacity"),
    column("Access Modes"),
    column("StorageClass"),
    column("VolumeAttributesClass"),
    column("Age"),
    wide("VolumeMode"),
];

pub(super) fn kind() -> Kind {
    Kind::built_in::<PersistentVolumeClaim>(Rules {
        defaults,
        on_create,
        on_update,
        validate,
        validate_status,
        warnings,
        cells,
        ..Rules::NONE
    })
    .short_names(&["pvc"])
    .subresources(&[Subresource::Status])
    .returning_deleted()
    .columns(COLUMNS)
}

fn defaults(claim: &mut Value) {
    defaults::claim_spec(&mut claim["spec"]);
    claim["status"].default_to("phase", "Pending");
}

fn on_create(claim: &mut Value) {
    claim.set("status", json!({"phase": "Pending"}));
    mirror_sources(&mut claim["spec"]);
}

fn on_update(claim: &mut Value, _: &Value) {
    mirror_sources(&mut claim["spec"]);
}

/// `dataSourceRef` is the newer name of `dataSource`, which only takes claims and snapshots.
fn mirror_sources(spec: &mut Value) {
    let field = |source: &str, name: &str| spec.get(source).map_or("", |source| source.text(name));
    let known = matches!(
        (field("dataSource", "apiGroup"), field("dataSource", "kind")),
        ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")
    );
    // Other namespaces are behind a feature gate that is off.
    if !field("dataSourceRef", "namespace").is_empty() {
        spec.set("dataSourceRef", Value::Null);
    }
    if !known && spec.get("dataSourceRef").is_none() {
        spec.set("dataSource", Value::Null);
    }
    spec.default_to("dataSourceRef", spec["dataSource"].clone());
    spec.default_to("dataSource", spec["dataSourceRef"].clone());
}

fn validate(claim: Field) {
    let spec = claim.at("spec");
    pod_spec::claim::validate(spec);
    if !claim.is_update() {
        return;
    }
    let fixed_part = |given: &Value| {
        let mut given = given.clone();
        for unset in ["volumeName", "storageClassName"].into_iter().filter(|field| spec.old.get(field).is_none()) {
            given.set(unset, Value::Null);
        }
        if claim.text_at("status.phase") == "Bound" {
            given["resources"]["requests"].set("storage", Value::Null);
            given.set("volumeAttributesClassName", Value::Null);
        }
        given
    };
    spec.forbidden_if(
        fixed_part(spec.value) != fixed_part(spec.old),
        "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims",
    );
    let size = spec.at("resources.requests.storage");
    let shrinks = size.amount() < size.holding(size.old).amount()
        && size.amount() <= claim.at("status.capacity.storage").amount();
    size.forbidden_if(shrinks, "field can not be less than status.capacity");
    spec.at("volumeMode").shown_as(claim.at("volumeMode")).immutable();
}

fn validate_status(claim: Field) {
    for list in claim.find_all(&["status.capacity", "status.allocatedResources"]) {
        list.entries().for_each(|(_, amount)| amount.not_negative_amount());
    }
}

fn warnings(claim: Field) {
    claim
        .find_all(&["spec.resources.requests", "spec.resources.limits"])
        .for_each(|list| pod_spec::warnings::advise_bytes(list.key("storage")));
}

fn cells(claim: &Value, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&claim["spec"], &claim["status"]);
    let bound =
        spec.get("volumeName").map(|_| (cell::or(&status["capacity"]["storage"], "0"), cell::access_modes(status)));
    let (capacity, modes) = bound.unwrap_or_default();
    row![
        cell::name(claim),
        cell::phase(claim),
        spec.text("volumeName"),
        capacity,
        modes,
        cell::storage_class(claim),
        cell::or(&spec["volumeAttributesClassName"], "<unset>"),
        cell::age(claim, now),
        spec["volumeMode"]
    ]
}
