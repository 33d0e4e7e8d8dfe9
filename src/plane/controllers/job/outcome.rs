//! What the end of one pod means to its Job.

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::batch::v1::{
    JobSpec, PodFailurePolicyOnExitCodesRequirement as OnExitCodes, PodFailurePolicyRule,
};
use k8s_openapi::api::core::v1::Pod;

use crate::informer::Watched;
use crate::plane::controllers::Typed;
use crate::plane::controllers::pods::container_statuses;

/// On a pod, how often its index has failed before: counted, and ignored by the policy.
pub(super) const FAILURES: &str = "batch.kubernetes.io/job-index-failure-count";
pub(super) const IGNORED_FAILURES: &str = "batch.kubernetes.io/job-index-ignored-failure-count";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Action {
    Count,
    Ignore,
    FailIndex,
    /// With the message for the Job's condition.
    FailJob(String),
}

/// What the first matching rule of the pod failure policy says of a failed pod.
pub(super) fn action(spec: &JobSpec, pod: &Pod) -> Action {
    let mut rules = spec.pod_failure_policy.iter().flat_map(|policy| &policy.rules).enumerate();
    let Some((index, rule, cause)) = rules.find_map(|(index, rule)| Some((index, rule, cause(rule, pod)?))) else {
        return Action::Count;
    };
    match rule.action.as_str() {
        "Ignore" => Action::Ignore,
        "FailIndex" => Action::FailIndex,
        "FailJob" => Action::FailJob(format!("{cause} matching FailJob rule at index {index}")),
        _ => Action::Count,
    }
}

fn cause(rule: &PodFailurePolicyRule, pod: &Pod) -> Option<String> {
    if let Some(OnExitCodes { container_name, operator, values }) = &rule.on_exit_codes {
        return container_statuses(pod).find_map(|status| {
            let code = status.state.as_ref()?.terminated.as_ref()?.exit_code;
            let is_meant = container_name.as_ref().is_none_or(|name| *name == status.name);
            (is_meant && code != 0 && values.contains(&code) == (operator == "In"))
                .then(|| format!("Container {} for pod {} failed with exit code {code}", status.name, pod.key()))
        });
    }
    let found = pod.status.as_ref()?.conditions.as_ref()?.iter().find(|own| {
        rule.on_pod_conditions.iter().flatten().any(|wanted| wanted.type_ == own.type_ && wanted.status == own.status)
    })?;
    Some(format!("Pod {} has condition {}", pod.key(), found.type_))
}

pub(super) fn earlier(pod: &Pod, annotation: &str) -> i64 {
    pod.annotation(annotation).and_then(|count| count.parse::<u32>().ok()).unwrap_or(0).into()
}

/// When its last container ended, or the best sign of that.
pub(super) fn finish_time(pod: &Pod) -> Timestamp {
    let ends = container_statuses(pod).filter_map(|it| it.state.as_ref()?.terminated.as_ref()?.finished_at.as_ref());
    let unready = || {
        let conditions = pod.status.as_ref()?.conditions.as_ref()?;
        conditions.iter().find(|it| it.type_ == "Ready" && it.status == "False")?.last_transition_time.as_ref()
    };
    let deleted = || {
        let grace = SignedDuration::from_secs(pod.metadata.deletion_grace_period_seconds.unwrap_or(0));
        pod.metadata.deletion_timestamp.as_ref()?.0.checked_sub(grace).ok()
    };
    ends.max().or_else(unready).map(|time| time.0).or_else(deleted).unwrap_or_else(|| pod.created())
}
