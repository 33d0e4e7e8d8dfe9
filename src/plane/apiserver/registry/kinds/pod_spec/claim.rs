//! The spec of a PersistentVolumeClaim, alone or in a template.

use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;

const ACCESS_MODES: &[&str] = &["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"];

pub(crate) fn validate(spec: Field) {
    validate_access(spec);
    spec.at("selector").selector();
    let resources = spec.at("resources");
    let requests = resources.at("requests");
    let storage = requests.key("storage").shown_as(resources.key("storage"));
    storage.invalid_if(storage.need() && storage.amount() <= 0, "must be greater than zero");
    for source in spec.find_all(&["dataSource", "dataSourceRef"]) {
        source.need_all(&["name", "kind"]);
        source.at("apiGroup").check(names::dns_subdomain);
        let foreign = !source.has("apiGroup") && source.text_at("kind") != "PersistentVolumeClaim";
        source.invalid_if(foreign, "must be 'PersistentVolumeClaim' when referencing the default apiGroup");
    }
    let differs = |field: &str| spec.value["dataSource"][field] != spec.value["dataSourceRef"][field];
    if spec.has("dataSource") && spec.has("dataSourceRef") && ["apiGroup", "kind", "name"].into_iter().any(differs) {
        spec.at("dataSource").shown_as(spec).invalid("must match dataSourceRef");
    }
}

/// What a claim and a volume have in common.
pub(crate) fn validate_access(spec: Field) {
    let modes = spec.at("accessModes");
    modes.required_if(!modes.given(), "at least 1 access mode is required");
    spec.each("accessModes").for_each(|mode| mode.shown_as(modes).one_of(ACCESS_MODES));
    let has = |wanted: &[&str]| spec.each("accessModes").any(|mode| wanted.contains(&mode.text()));
    let (shared, exclusive) = ACCESS_MODES.split_at(3);
    modes.forbidden_if(has(shared) && has(exclusive), "may not use ReadWriteOncePod with other access modes");
    for class in spec.find_all(&["storageClassName", "volumeAttributesClassName"]).filter(|class| class.value != "") {
        class.check(names::dns_subdomain);
    }
    spec.at("volumeMode").one_of(&["Block", "Filesystem"]);
}
