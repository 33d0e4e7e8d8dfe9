//! The checks that also make a pod give up what it could have had by default.

use std::collections::BTreeSet;

use serde_json::Value;

use super::baseline;
use super::subject::{Subject, Violation, named, setting, uses};
use crate::model::kube::edit::Edit;

const SAFE_VOLUMES: [&str; 9] = [
    "configMap",
    "csi",
    "downwardAPI",
    "emptyDir",
    "ephemeral",
    "image",
    "persistentVolumeClaim",
    "projected",
    "secret",
];

/// `None` for a Windows pod, which cannot set what Linux alone has.
fn linux<'a, 'b>(pod: &'a Subject<'b>) -> Option<&'a Subject<'b>> {
    (pod.minor < 25 || pod.spec["os"]["name"] != "windows").then_some(pod)
}

pub(super) fn privilege_escalation(pod: &Subject<'_>) -> Option<Violation> {
    let allowing = linux(pod)?.in_container_contexts("allowPrivilegeEscalation", |allowed| allowed != false);
    allowing.must("allowPrivilegeEscalation != false", "set securityContext.allowPrivilegeEscalation=false")
}

pub(super) fn capabilities(pod: &Subject<'_>) -> Option<Violation> {
    let keeping =
        linux(pod)?.in_container_contexts("capabilities", |set| set.items("drop").iter().all(|name| name != "ALL"));
    let keeping =
        keeping.found().map(|found| format!(r#"{} must set securityContext.capabilities.drop=["ALL"]"#, found.who()));
    let faults: Vec<_> = keeping.into_iter().chain(baseline::added_capabilities(pod, &["NET_BIND_SERVICE"])).collect();
    (!faults.is_empty()).then(|| Violation { reason: "unrestricted capabilities", detail: faults.join("; ") })
}

pub(super) fn volumes(pod: &Subject<'_>) -> Option<Violation> {
    let (mut names, mut types) = (Vec::new(), BTreeSet::new());
    for volume in pod.spec.items("volumes") {
        let mut fields = volume.as_object().into_iter().flatten().map(|(field, _)| field.as_str());
        if let Some(source) = fields.find(|field| *field != "name" && !SAFE_VOLUMES.contains(field)) {
            names.push(volume.text("name"));
            types.insert(source);
        }
    }
    let detail =
        format!("{} {} {}", named("volume", &names), uses(names.len()), named("restricted volume type", types));
    (!names.is_empty()).then_some(Violation { reason: "restricted volume types", detail })
}

pub(super) fn run_as_non_root(pod: &Subject<'_>) -> Option<Violation> {
    const REASON: &str = "runAsNonRoot != true";
    let denied = pod.in_all_contexts("runAsNonRoot", |on| on == false);
    denied
        .must(REASON, "not set securityContext.runAsNonRoot=false")
        .or_else(|| unset(pod, REASON, "runAsNonRoot", "=true"))
}

pub(super) fn run_as_user(pod: &Subject<'_>) -> Option<Violation> {
    pod.in_all_contexts("runAsUser", |user| user == 0).must("runAsUser=0", "not set runAsUser=0")
}

pub(super) fn seccomp(pod: &Subject<'_>) -> Option<Violation> {
    let [default, own] = baseline::CONFINING;
    let missing = || unset(pod, "seccompProfile", "seccompProfile.type", &format!(" to {default:?} or {own:?}"));
    baseline::seccomp(linux(pod)?).or_else(missing)
}

/// For a field that the pod must set for all its containers, or else each for itself.
fn unset(pod: &Subject<'_>, reason: &'static str, field: &str, wanted: &str) -> Option<Violation> {
    let lacking =
        pod.in_container_contexts(field, Value::is_null).found().filter(|_| setting(pod.spec, field).is_null())?;
    Some(Violation { reason, detail: format!("pod or {} must set securityContext.{field}{wanted}", lacking.who()) })
}
