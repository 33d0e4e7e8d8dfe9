//! A container's variables, and the references to a pod's own fields that they share with volumes.

use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;

const VARIABLE_FIELDS: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
pub(super) const FILE_FIELDS: &[&str] =
    &["metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"];
/// Fields that a pod has, though neither a variable nor a file can show them.
const OTHER_FIELDS: &[&str] = &["spec.restartPolicy", "spec.schedulerName", "status.phase"];
const RESOURCES: &[&str] = &[
    "limits.cpu",
    "limits.ephemeral-storage",
    "limits.memory",
    "requests.cpu",
    "requests.ephemeral-storage",
    "requests.memory",
];
const BYTE_DIVISORS: &[&str] = &["1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"];

fn variable_name(name: &str) -> Result<(), String> {
    let printable = name.chars().all(|c| (' '..='~').contains(&c) && c != '=');
    if printable { Ok(()) } else { Err("must consist of printable ASCII characters other than '='".to_owned()) }
}

pub(super) fn validate(container: Field) {
    for variable in container.each("env") {
        variable.at("name").require(variable_name);
        let Some(source) = variable.find("valueFrom") else { continue };
        source.find("fieldRef").into_iter().for_each(|field| validate_field_reference(field, VARIABLE_FIELDS));
        source.find("resourceFieldRef").into_iter().for_each(validate_resource_reference);
        for reference in source.find_all(&["configMapKeyRef", "secretKeyRef"]) {
            reference.at("name").must_pass(names::dns_subdomain);
            reference.at("key").require(names::config_key);
        }
        match source.entries().count() {
            0 => source
                .invalid("must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`"),
            _ if variable.has("value") => source.invalid("may not be specified when `value` is not empty"),
            sources => source.invalid_if(sources > 1, "may not have more than one field specified at a time"),
        }
    }
    for source in container.each("envFrom") {
        source.at("prefix").check(variable_name);
        let references = || source.find_all(&["configMapRef", "secretRef"]);
        references().for_each(|reference| reference.at("name").require(names::dns_subdomain));
        source
            .shown_as(container.at("envFrom"))
            .invalid_if(references().count() != 1, "must specify one of: `configMapRef` or `secretRef`");
    }
}

pub(super) fn validate_field_reference(reference: Field, supported: &[&str]) {
    let path = reference.at("fieldPath");
    if !path.need() {
        return;
    }
    let known = [VARIABLE_FIELDS, FILE_FIELDS, OTHER_FIELDS].iter().any(|fields| fields.contains(&path.text()));
    match path.text().strip_suffix("']").and_then(|rest| rest.split_once("['")) {
        _ if reference.text_at("apiVersion") != "v1" => {
            path.invalid("error converting fieldPath: unsupported pod version")
        }
        Some(("metadata.labels", key)) => reference.check_text(key, names::qualified_name),
        Some(("metadata.annotations", key)) => reference.check_text(&key.to_lowercase(), names::qualified_name),
        None if known => path.one_of(supported),
        // The old name of `spec.nodeName`.
        None if path.text() == "spec.host" && supported == VARIABLE_FIELDS => {}
        _ => path.invalid("error converting fieldPath: field label not supported"),
    }
}

pub(super) fn validate_resource_reference(reference: Field) {
    let (resource, divisor) = (reference.at("resource"), reference.at("divisor"));
    let name =
        resource.text().strip_prefix("limits.").or(resource.text().strip_prefix("requests.")).unwrap_or_default();
    if !name.starts_with("hugepages-") {
        resource.require_one_of(RESOURCES);
    }
    let divisors = if name == "cpu" { &["1m", "1"] } else { BYTE_DIVISORS };
    if !name.is_empty() && divisor.amount() != 0 && !divisors.contains(&divisor.text()) {
        divisor.invalid(&format!("the divisor of {name} must be one of {}", divisors.join(", ")));
    }
}
