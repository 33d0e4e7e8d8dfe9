//! Pod Security admission: a namespace's labels choose a standard to enforce, one to warn of and one to audit.

mod baseline;
mod floor;
mod policy;
mod restricted;
mod subject;

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::Pod;
use serde::Deserialize;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::model::kube::selector::Labels;
use crate::plane::apiserver::admission::Request;
use crate::plane::apiserver::filters::audit;
use crate::plane::apiserver::registry::{Problems, stored};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::Reader;
use policy::{Level, Policy, Standard};
use subject::{CONTAINER_LISTS, Subject, Violation, plural};

struct Check {
    run: fn(&Subject<'_>) -> Option<Violation>,
    level: Level,
    /// The first release `v1.x` that has it.
    since: u32,
    /// The first release in which a restricted check takes its place.
    superseded: Option<u32>,
}

const fn check(level: Level, since: u32, run: fn(&Subject<'_>) -> Option<Violation>) -> Check {
    Check { run, level, since, superseded: None }
}

/// In the order of upstream's messages.
const CHECKS: [Check; 18] = [
    check(Level::Baseline, 0, baseline::app_armor),
    Check { superseded: Some(22), ..check(Level::Baseline, 0, baseline::capabilities) },
    check(Level::Baseline, 0, baseline::host_namespaces),
    Check { superseded: Some(0), ..check(Level::Baseline, 0, baseline::host_paths) },
    check(Level::Baseline, 0, baseline::host_ports),
    check(Level::Baseline, 34, baseline::probe_hosts),
    check(Level::Baseline, 0, baseline::privileged),
    check(Level::Baseline, 0, baseline::proc_mount),
    check(Level::Baseline, 0, baseline::se_linux),
    Check { superseded: Some(19), ..check(Level::Baseline, 0, baseline::seccomp) },
    check(Level::Baseline, 0, baseline::sysctls),
    check(Level::Baseline, 0, baseline::host_process),
    check(Level::Restricted, 8, restricted::privilege_escalation),
    check(Level::Restricted, 22, restricted::capabilities),
    check(Level::Restricted, 0, restricted::volumes),
    check(Level::Restricted, 0, restricted::run_as_non_root),
    check(Level::Restricted, 23, restricted::run_as_user),
    check(Level::Restricted, 19, restricted::seccomp),
];

pub(crate) fn admit(request: &mut Request<'_>, object: &Value) -> ApiResult<()> {
    let kind = request.target.kind;
    let template = match (kind.group.as_str(), kind.plural.as_str(), request.subresource) {
        ("", "namespaces", _) => return admit_namespace(request, object),
        ("", "pods", "" | "ephemeralcontainers") => return admit_pod(request, object),
        ("", "podtemplates", "") => &object["template"],
        ("batch", "cronjobs", "") => &object["spec"]["jobTemplate"]["spec"]["template"],
        ("", "replicationcontrollers", "")
        | ("apps", "daemonsets" | "deployments" | "replicasets" | "statefulsets", "")
        | ("batch", "jobs", "") => &object["spec"]["template"],
        _ => return Ok(()),
    };
    // A template is never refused; its pods will be.
    let policy = request.registry.pod_policy(request.target.namespace)?;
    note_for_audit(&policy, template);
    warn(request, &policy, template);
    Ok(())
}

fn admit_pod(request: &mut Request<'_>, pod: &Value) -> ApiResult<()> {
    let same_images = |old: &Value| {
        let [old, new] = [old, pod].map(|pod| {
            CONTAINER_LISTS.map(|list| Vec::from_iter(pod["spec"].items(list).iter().map(|each| &each["image"])))
        });
        old == new
    };
    // A pod that came before the label may still be labelled, finalized and the like.
    if request.old.is_some_and(same_images) {
        return Ok(());
    }
    let policy = request.registry.pod_policy(request.target.namespace)?;
    audit::annotate("pod-security.kubernetes.io/enforce-policy", || policy.enforce.to_string());
    note_for_audit(&policy, pod);
    if let Some(complaint) = complaint(policy.enforce, pod).or_else(|| complaint(policy.floor?, pod)) {
        return Err(ApiError::forbidden(
            request.target.kind,
            request.target.name,
            format_args!("violates {complaint}"),
        ));
    }
    warn(request, &policy, pod);
    Ok(())
}

fn admit_namespace(request: &mut Request<'_>, namespace: &Value) -> ApiResult<()> {
    floor::guard_lifting(request, namespace)?;
    let read = |namespace: &Value| {
        let (labels, mut problems) = (Labels::deserialize(&namespace["metadata"]["labels"]).ok(), Problems::default());
        (Policy::of(labels.as_ref(), None, &mut problems).enforce, problems)
    };
    let ((new, problems), old) = (read(namespace), request.old.map(read));
    // Labels that were stored wrong must not keep a namespace from being changed or deleted.
    if !problems.is_empty() && old.as_ref().is_none_or(|(_, before)| before.to_string() != problems.to_string()) {
        return Err(ApiError::invalid("", "Namespace", request.target.name, &problems));
    }
    if new.level > Level::Privileged && old.is_some_and(|(old, _)| new.level > old.level || new.minor != old.minor) {
        warn_of_existing_pods(request, new)?;
    }
    Ok(())
}

fn warn_of_existing_pods(request: &mut Request<'_>, standard: Standard) -> ApiResult<()> {
    let (registry, namespace) = (request.registry, request.target.name);
    // By reasons: the first pod that has them, and how many more do.
    let mut groups = BTreeMap::<String, (String, usize)>::new();
    for entry in registry.store.list(&registry.built_in::<Pod>().prefix(namespace)) {
        let pod = stored::json(&entry)?;
        let reasons: Vec<_> = violations(standard, &pod).map(|violation| violation.reason).collect();
        if !reasons.is_empty() {
            let first = (pod["metadata"].text("name").to_owned(), 0);
            groups.entry(reasons.join(", ")).and_modify(|(_, others)| *others += 1).or_insert(first);
        }
    }
    let line = |(reasons, (first, others))| match others {
        0 => format!("{first}: {reasons}"),
        _ => format!("{first} (and {others} other {}): {reasons}", plural("pod", others)),
    };
    let mut lines: Vec<_> = groups.into_iter().map(line).collect();
    if !lines.is_empty() {
        lines.sort();
        let title = format!(
            r#"existing pods in namespace {namespace:?} violate the new PodSecurity enforce level "{standard}""#
        );
        request.write.warnings.extend([title].into_iter().chain(lines));
    }
    Ok(())
}

fn note_for_audit(policy: &Policy, pod: &Value) {
    if let Some(complaint) = complaint(policy.audit, pod) {
        audit::annotate("pod-security.kubernetes.io/audit-violations", || format!("would violate {complaint}"));
    }
}

fn warn(request: &mut Request<'_>, policy: &Policy, pod: &Value) {
    request.write.warnings.extend(complaint(policy.warn, pod).map(|complaint| format!("would violate {complaint}")));
}

fn complaint(standard: Standard, pod: &Value) -> Option<String> {
    let all: Vec<_> =
        violations(standard, pod).map(|Violation { reason, detail }| format!("{reason} ({detail})")).collect();
    (!all.is_empty()).then(|| format!(r#"PodSecurity "{standard}": {}"#, all.join(", ")))
}

/// `pod` may be a template too.
fn violations(Standard { level, minor }: Standard, pod: &Value) -> impl Iterator<Item = Violation> {
    let subject = Subject { annotations: &pod["metadata"]["annotations"], spec: &pod["spec"], minor };
    let applies = move |check: &&Check| {
        let superseded = level == Level::Restricted && check.superseded.is_some_and(|from| minor >= from);
        check.level <= level && check.since <= minor && !superseded
    };
    CHECKS.iter().filter(applies).filter_map(move |check| (check.run)(&subject))
}
