//! Volumes, their claims and their classes.

use serde_json::Value;

use super::sheet::{Sheet, bracketed, joined, pairs, words};
use super::{Subject, conditions, generic, identity, marks, related};
use crate::model::kube::loose::Loose;

const MODES: [(&str, &str); 4] =
    [("ReadWriteOnce", "RWO"), ("ReadOnlyMany", "ROX"), ("ReadWriteMany", "RWX"), ("ReadWriteOncePod", "RWOP")];

/// A common kind of volume: its key, its name, and each field's label, key and value if unset.
type Source = (&'static str, &'static str, &'static [(&'static str, &'static str, &'static str)]);

const OPTIONAL: (&str, &str, &str) = ("Optional", "optional", "false");
const READ_ONLY: (&str, &str, &str) = ("ReadOnly", "readOnly", "false");
const SOURCES: [Source; 7] = [
    ("emptyDir", "EmptyDir", &[("Medium", "medium", ""), ("SizeLimit", "sizeLimit", "<unset>")]),
    ("configMap", "ConfigMap", &[("Name", "name", ""), OPTIONAL]),
    ("secret", "Secret", &[("SecretName", "secretName", ""), OPTIONAL]),
    ("persistentVolumeClaim", "PersistentVolumeClaim", &[("ClaimName", "claimName", ""), READ_ONLY]),
    ("hostPath", "HostPath", &[("Path", "path", ""), ("HostPathType", "type", "")]),
    ("nfs", "NFS", &[("Server", "server", ""), ("Path", "path", ""), READ_ONLY]),
    (
        "csi",
        "CSI",
        &[("Driver", "driver", ""), ("FSType", "fsType", ""), ("VolumeHandle", "volumeHandle", ""), READ_ONLY],
    ),
];

/// Where a pod's volume, or a persistent one, comes from.
pub(super) fn source(sheet: &mut Sheet, kind: &str, source: &Value) {
    let known = SOURCES.iter().find(|(key, ..)| *key == kind);
    sheet.field("Type", known.map_or_else(|| generic::label(kind).replace(' ', ""), |(_, name, _)| (*name).to_owned()));
    match known {
        Some((.., fields)) => fields.iter().for_each(|(label, key, unset)| sheet.field_or(label, &source[key], unset)),
        None if kind == "projected" => source["sources"].list().iter().for_each(|part| projected(sheet, part)),
        None => generic::fields(sheet, source),
    }
    if kind == "csi" {
        sheet.values("VolumeAttributes", pairs(&source["volumeAttributes"]));
    }
}

fn projected(sheet: &mut Sheet, part: &Value) {
    for (kind, source) in part.entries() {
        match kind {
            "serviceAccountToken" => sheet.those_set(source, &[("TokenExpirationSeconds", "expirationSeconds")]),
            "downwardAPI" => sheet.field("DownwardAPI", "true"),
            "configMap" | "secret" => {
                sheet.field(if kind == "secret" { "SecretName" } else { "ConfigMapName" }, source["name"].text());
                sheet.field_or("Optional", &source["optional"], "false");
            }
            _ => generic::fields(sheet, part),
        }
    }
}

fn access_modes(sheet: &mut Sheet, modes: &Value) {
    let given = MODES.iter().filter(|(long, _)| words(modes).any(|mode| mode == *long));
    sheet.field("Access Modes", given.map(|(_, short)| *short).collect::<Vec<_>>().join(","));
}

fn phase(sheet: &mut Sheet, object: &Value) {
    let is_going = !object["metadata"]["deletionTimestamp"].is_null();
    sheet.field("Status", if is_going { "Terminating" } else { object["status"]["phase"].text() });
}

pub(super) fn claim(sheet: &mut Sheet, subject @ Subject { object, .. }: &Subject) {
    let (spec, status) = (&object["spec"], &object["status"]);
    identity(sheet, object);
    sheet.field("StorageClass", spec["storageClassName"].text());
    phase(sheet, object);
    sheet.field("Volume", spec["volumeName"].text());
    marks(sheet, object);
    sheet.field("Finalizers", bracketed(&object["metadata"]["finalizers"]));
    sheet.field("Capacity", status["capacity"]["storage"].text());
    access_modes(sheet, &status["accessModes"]);
    sheet.field("VolumeMode", spec["volumeMode"].text());
    if let Some(source) = spec.get("dataSource") {
        let fields = [("APIGroup", "apiGroup"), ("Kind", "kind"), ("Name", "name")];
        sheet.section("DataSource", |sheet| sheet.those_set(source, &fields));
    }
    if subject.related.is_some() {
        let is_it = |volume: &Value| volume["persistentVolumeClaim"]["claimName"] == object.name();
        let users = related(subject, "Pod").filter(|pod| pod["spec"]["volumes"].list().iter().any(is_it));
        sheet.values("Used By", users.map(|pod| pod.name().to_owned()));
    }
    conditions(sheet, object, &["type", "status", "lastProbeTime", "lastTransitionTime", "reason", "message"]);
}

pub(super) fn volume(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    let spec = &object["spec"];
    identity(sheet, object);
    marks(sheet, object);
    sheet.field("Finalizers", bracketed(&object["metadata"]["finalizers"]));
    sheet.field("StorageClass", spec["storageClassName"].text());
    phase(sheet, object);
    let claim = spec.get("claimRef").map(|claim| format!("{}/{}", claim["namespace"].text(), claim["name"].text()));
    sheet.field("Claim", claim.unwrap_or_default());
    sheet.field("Reclaim Policy", spec["persistentVolumeReclaimPolicy"].text());
    access_modes(sheet, &spec["accessModes"]);
    sheet.field("VolumeMode", spec["volumeMode"].text());
    sheet.field("Capacity", spec["capacity"]["storage"].text());
    let terms = spec["nodeAffinity"]["required"]["nodeSelectorTerms"].list();
    sheet.field("Node Affinity", if terms.is_empty() { "<none>" } else { "" });
    if !terms.is_empty() {
        sheet.indented(|sheet| {
            sheet.field("Required Terms", "");
            for (at, term) in terms.iter().enumerate() {
                let tests = term["matchExpressions"].list().iter().map(requirement);
                sheet.indented(|sheet| sheet.values(&format!("Term {at}"), tests));
            }
        });
    }
    sheet.field("Message", object["status"]["message"].text());
    sheet.row(&["Source:"]);
    let is_source =
        |(key, value): &(&str, &Value)| value.is_object() && !["capacity", "claimRef", "nodeAffinity"].contains(key);
    sheet.indented_by(4, |sheet| spec.entries().filter(is_source).for_each(|(kind, it)| source(sheet, kind, it)));
}

fn requirement(test: &Value) -> String {
    let values = test.get("values").map(|values| format!(" [{}]", joined(words(values), ", "))).unwrap_or_default();
    format!("{} {}{values}", test["key"].text(), test["operator"].text().to_lowercase())
}

pub(super) fn class(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    let annotations = &object["metadata"]["annotations"];
    sheet.field("Name", object.name());
    let is_default = annotations["storageclass.kubernetes.io/is-default-class"] == "true";
    sheet.field("IsDefaultClass", if is_default { "Yes" } else { "No" });
    super::annotations(sheet, object);
    sheet.field("Provisioner", object["provisioner"].text());
    sheet.field("Parameters", joined(pairs(&object["parameters"]), ","));
    sheet.truth("AllowVolumeExpansion", &object["allowVolumeExpansion"]);
    sheet.each("MountOptions", object["mountOptions"].list(), |sheet, option| sheet.text(option.text()));
    sheet.those_set(object, &[("ReclaimPolicy", "reclaimPolicy"), ("VolumeBindingMode", "volumeBindingMode")]);
}
