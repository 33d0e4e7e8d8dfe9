//! Cells that the tables of several kinds have.

use std::collections::BTreeSet;

use jiff::Timestamp;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, Time};
use serde::Deserialize;
use serde_json::Value;

use crate::model::kube::loose::Loose;
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::registry::kind;
use crate::plane::apiserver::registry::kind::or_none;

/// How many entries of a long list a cell shows.
const SHOWN: usize = 3;

pub(super) fn name(object: &Value) -> &str {
    object.name()
}

pub(super) fn age(object: &Value, now: Timestamp) -> String {
    since(&object["metadata"]["creationTimestamp"], now)
}

pub(super) fn since(time: &Value, now: Timestamp) -> String {
    kind::since(time.time().map(Time).as_ref(), now)
}

pub(super) fn number(value: &Value) -> i64 {
    value.number()
}

/// A scalar as text, or `absent`.
pub(super) fn or(value: &Value, absent: &str) -> String {
    if value.is_null() { absent.to_owned() } else { value.shown() }
}

/// One member of each item, with commas between.
pub(super) fn joined(items: &[Value], member: &str) -> String {
    items.iter().map(|item| item[member].text()).collect::<Vec<_>>().join(",")
}

pub(super) fn abridged(entries: &[String], absent: &str) -> String {
    match entries.len() {
        0 => absent.to_owned(),
        1..=SHOWN => entries.join(","),
        all => format!("{} + {} more...", entries[..SHOWN].join(","), all - SHOWN),
    }
}

pub(super) fn labels(map: &Value) -> String {
    or_none(Some(&Selector::from_labels(&map.texts()).to_string())).to_owned()
}

pub(super) fn selector(spec: &Value) -> String {
    let selector = Selector::from_spec(&LabelSelector::deserialize(spec).unwrap_or_default());
    or_none(selector.map(|selector| selector.to_string()).as_deref().ok()).to_owned()
}

pub(super) fn containers(template: &Value) -> String {
    joined(template["spec"]["containers"].list(), "name")
}

pub(super) fn images(template: &Value) -> String {
    joined(template["spec"]["containers"].list(), "image")
}

/// The addresses in the status of a Service or an Ingress.
pub(super) fn balancers(object: &Value) -> Vec<&str> {
    let points = object["status"]["loadBalancer"]["ingress"].list().iter();
    BTreeSet::from_iter(points.filter_map(|point| point["ip"].as_str().or(point["hostname"].as_str())))
        .into_iter()
        .collect()
}

pub(super) fn access_modes(holder: &Value) -> String {
    let modes =
        [("ReadWriteOnce", "RWO"), ("ReadOnlyMany", "ROX"), ("ReadWriteMany", "RWX"), ("ReadWriteOncePod", "RWOP")];
    let given = modes.into_iter().filter(|(mode, _)| holder["accessModes"].list().iter().any(|found| found == mode));
    given.map(|(_, short)| short).collect::<Vec<_>>().join(",")
}

/// The phase of a claim or a volume.
pub(super) fn phase(object: &Value) -> &str {
    if object["metadata"].get("deletionTimestamp").is_some() { "Terminating" } else { object["status"]["phase"].text() }
}

pub(super) fn storage_class(object: &Value) -> &str {
    let annotated = object["metadata"]["annotations"]["volume.beta.kubernetes.io/storage-class"].as_str();
    annotated.unwrap_or(object["spec"]["storageClassName"].text())
}
