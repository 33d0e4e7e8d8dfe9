//! A pod's volumes, and where its containers mount them.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{claim, environment, volume_sources};
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::common;

const LARGEST_MODE: i64 = 0o777;

/// Returns the sound volumes by name: a mount of any other is reported too.
pub(super) fn validate<'a>(spec: Field<'a>) -> HashMap<&'a str, &'a Value> {
    let mut sound = HashMap::new();
    for (volume, value) in spec.each("volumes").zip(spec.list_at("volumes")) {
        let known = volume.problems_so_far();
        volume.at("name").require(names::dns_label);
        if sound.contains_key(value.text("name")) {
            volume.at("name").duplicate();
        }
        if let Some(name) = volume_sources::validate(volume) {
            validate_contents(name, volume.at(name));
        }
        if volume.problems_so_far() == known {
            sound.insert(value.text("name"), value);
        }
    }
    sound
}

fn validate_contents(name: &str, source: Field) {
    source.at("defaultMode").between(0, LARGEST_MODE);
    match name {
        "secret" | "configMap" => source.each("items").for_each(validate_key),
        "downwardAPI" => source.each("items").for_each(|file| validate_own_field(file.shown_as(source))),
        "projected" => validate_projections(source),
        "ephemeral" if source.has("volumeClaimTemplate") => {
            let metadata = source.at("volumeClaimTemplate.metadata");
            metadata.metadata_maps();
            for (name, _) in metadata.entries().filter(|(name, _)| !["labels", "annotations"].contains(name)) {
                metadata.at(name).forbidden("cannot be set for an ephemeral volume");
            }
            claim::validate(source.at("volumeClaimTemplate.spec"));
        }
        _ => {}
    }
}

fn validate_file(file: Field) {
    let path = file.at("path");
    path.require(common::descending_path);
    path.invalid_if(path.text().starts_with("..") && !path.text().starts_with("../"), "must not start with '..'");
    file.at("mode").between(0, LARGEST_MODE);
}

fn validate_key(item: Field) {
    item.at("key").need();
    validate_file(item);
}

fn validate_own_field(file: Field) {
    validate_file(file);
    match (file.find("fieldRef"), file.find("resourceFieldRef")) {
        (Some(field), resource) => {
            environment::validate_field_reference(field, environment::FILE_FIELDS);
            file.invalid_if(resource.is_some(), "fieldRef and resourceFieldRef can not be specified simultaneously");
        }
        (None, Some(resource)) => {
            if resource.at("containerName").need() {
                environment::validate_resource_reference(resource)
            }
        }
        (None, None) => file.required("one of fieldRef and resourceFieldRef is required"),
    }
}

fn validate_projections(projected: Field) {
    let mut paths = HashSet::new();
    for source in projected.each("sources") {
        source.forbidden_if(source.entries().count() > 1, "may not specify more than 1 volume type per source");
        for keys in source.find_all(&["secret", "configMap"]) {
            keys.at("name").need();
            keys.each("items").for_each(validate_key);
        }
        source.each("downwardAPI.items").for_each(|file| validate_own_field(file.shown_as(source.at("downwardAPI"))));
        for file in
            ["secret.items", "configMap.items", "downwardAPI.items"].into_iter().flat_map(|list| source.list_at(list))
        {
            if !file.text("path").is_empty() && !paths.insert(file.text("path")) {
                projected.invalid("conflicting duplicate paths");
            }
        }
        if let Some(token) = source.find("serviceAccountToken") {
            token.at("expirationSeconds").between(600, 1 << 32);
            token.at("path").shown_as(projected.at("path")).require(common::descending_path);
        }
    }
}

pub(super) fn validate_mounts(container: Field, volumes: &HashMap<&str, &Value>) {
    let (list, privileged) = (container.at("volumeMounts"), container.is_true("securityContext.privileged"));
    let used =
        |list: &str, member: &str, text: &str| container.list_at(list).iter().any(|other| other.text(member) == text);
    let mut paths = HashSet::new();
    for mount in container.each("volumeMounts") {
        let (name, path) = (mount.at("name"), mount.at("mountPath"));
        mount.need_all(&["name", "mountPath"]);
        if !volumes.contains_key(name.text()) {
            name.not_found();
        }
        path.invalid_if(!paths.insert(mount.text_at("mountPath")), "must be unique");
        name.invalid_if(used("volumeDevices", "name", name.text()), "must not already exist in volumeDevices");
        path.invalid_if(
            used("volumeDevices", "devicePath", path.text()),
            "must not already exist as a path in volumeDevices",
        );
        mount.at("subPathExpr").invalid_if(
            mount.has("subPath") && mount.has("subPathExpr"),
            "subPathExpr and subPath are mutually exclusive",
        );
        // Upstream reports the rest without the mount's index.
        let mount = mount.shown_as(list);
        mount.find_all(&["subPath", "subPathExpr"]).for_each(|path| path.check(common::descending_path));
        let (propagation, recursive) = (mount.at("mountPropagation"), mount.at("recursiveReadOnly"));
        propagation.one_of(&["Bidirectional", "HostToContainer", "None"]);
        propagation.forbidden_if(
            propagation.text() == "Bidirectional" && !privileged,
            "Bidirectional mount propagation is available only to privileged containers",
        );
        recursive.one_of(&["Disabled", "Enabled", "IfPossible"]);
        let possible = mount.is_true("readOnly") && matches!(propagation.text(), "" | "None");
        recursive.forbidden_if(
            matches!(recursive.text(), "Enabled" | "IfPossible") && !possible,
            "may only be specified when readOnly is true and mountPropagation is None",
        );
    }
    let (mut device_names, mut paths) = (HashSet::new(), HashSet::new());
    for device in container.each("volumeDevices") {
        let (name, path) = (device.at("name"), device.at("devicePath"));
        name.need();
        path.require(common::no_backsteps);
        name.invalid_if(!device_names.insert(device.text_at("name")), "must be unique");
        path.invalid_if(!paths.insert(device.text_at("devicePath")), "must be unique");
        match volumes.get(name.text()) {
            Some(volume) => name.invalid_if(
                volume.get("persistentVolumeClaim").or(volume.get("ephemeral")).is_none(),
                "can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode",
            ),
            None => name.not_found(),
        }
        name.invalid_if(used("volumeMounts", "name", name.text()), "must not already exist in volumeMounts");
        path.invalid_if(
            used("volumeMounts", "mountPath", path.text()),
            "must not already exist as a path in volumeMounts",
        );
    }
}
