//! A Deployment's counts and conditions, from its ReplicaSets.

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::apps::v1::{Deployment, DeploymentSpec, ReplicaSet, ReplicaSetStatus};
use serde_json::{Value, json};

use super::revisions::{self, REVISION, Revisions};
use super::rollout::{Bounds, Size};
use crate::model::kube::edit::{self, Edit, truth};
use crate::plane::controllers::Next;

const COMPLETE: &str = "NewReplicaSetAvailable";
const TIMED_OUT: &str = "ProgressDeadlineExceeded";
const PAUSED: &str = "DeploymentPaused";

#[derive(Clone, Copy)]
struct Counts {
    replicas: i64,
    updated: i64,
    ready: i64,
    available: i64,
}

impl Counts {
    fn of(revisions: &Revisions) -> Self {
        let of_set = |set: &ReplicaSet, field: fn(&ReplicaSetStatus) -> Option<i32>| {
            i64::from(set.status.as_ref().and_then(field).unwrap_or(0))
        };
        let sum = |field| revisions.all().map(|set| of_set(set, field)).sum();
        Self {
            replicas: sum(|status| Some(status.replicas)),
            updated: revisions.current.as_deref().map_or(0, |set| of_set(set, |status| Some(status.replicas))),
            ready: sum(|status| status.ready_replicas),
            available: sum(|status| status.available_replicas),
        }
    }

    fn is_ahead_of(self, status: &Value) -> bool {
        let before = |field| status[field].as_i64().unwrap_or(0);
        self.updated > before("updatedReplicas")
            || self.replicas - self.updated < before("replicas") - before("updatedReplicas")
            || self.ready > before("readyReplicas")
            || self.available > before("availableReplicas")
    }
}

/// Returns when the rollout will have gone too long without progress.
pub(super) fn write(
    object: &mut Value,
    deployment: &Deployment,
    spec: &DeploymentSpec,
    revisions: &Revisions,
    now: Timestamp,
) -> Next {
    let (counts, bounds) = (Counts::of(revisions), Bounds::of(spec));
    let revision = revisions.current.as_deref().map(|set| revisions::number(set).to_string());
    let new_revision =
        revision.as_ref().is_some_and(|number| object["metadata"]["annotations"].text(REVISION) != number);
    if new_revision {
        object["metadata"]["annotations"].set(REVISION, revision);
    }
    let status = &mut object["status"];
    let enough = counts.available >= bounds.least_available();
    let (reason, message) = match enough {
        true => ("MinimumReplicasAvailable", "Deployment has minimum availability."),
        false => ("MinimumReplicasUnavailable", "Deployment does not have minimum availability."),
    };
    set_condition(status, ["Available", truth(enough), reason, message], false, now);

    let subject = match &revisions.current {
        Some(set) => format!("ReplicaSet {:?}", set.metadata.name.as_deref().unwrap_or_default()),
        None => format!("Deployment {:?}", deployment.metadata.name.as_deref().unwrap_or_default()),
    };
    let moved = new_revision || counts.is_ahead_of(status);
    let next = progress(status, spec, counts, moved, &subject, now);

    let failure = revisions
        .all()
        .flat_map(|set| set.status.iter().flat_map(|own| own.conditions.iter().flatten()))
        .find(|found| found.type_ == "ReplicaFailure");
    match failure {
        Some(failure) => {
            let [reason, message] = [&failure.reason, &failure.message].map(|text| text.as_deref().unwrap_or_default());
            set_condition(status, ["ReplicaFailure", "True", reason, message], false, now);
        }
        None => status.keep("conditions", |condition| condition["type"] != "ReplicaFailure"),
    }
    let wanted: i64 = revisions.all().map(|set| Size::of(set).wanted).sum();
    status.set("observedGeneration", deployment.metadata.generation);
    status.set("replicas", counts.replicas);
    status.set("updatedReplicas", counts.updated);
    status.set("readyReplicas", counts.ready);
    status.set("availableReplicas", counts.available);
    status.set("unavailableReplicas", (wanted - counts.available).max(0));
    next
}

fn progress(
    status: &mut Value,
    spec: &DeploymentSpec,
    counts: Counts,
    moved: bool,
    subject: &str,
    now: Timestamp,
) -> Next {
    let old = status
        .items("conditions")
        .iter()
        .find(|condition| condition["type"] == "Progressing")
        .cloned()
        .unwrap_or_default();
    let patience = SignedDuration::from_secs(spec.progress_deadline_seconds.unwrap_or(i32::MAX).into());
    let deadline =
        old.text("lastUpdateTime").parse::<Timestamp>().ok().and_then(|since| since.checked_add(patience).ok());
    let desired = Bounds::of(spec).desired;
    let mut report = |state, reason, message: &str, renew| {
        set_condition(status, ["Progressing", state, reason, message], renew, now)
    };

    if spec.paused == Some(true) {
        report("Unknown", PAUSED, "Deployment is paused", false);
    } else if [counts.replicas, counts.updated, counts.available] == [desired; 3] {
        report("True", COMPLETE, &format!("{subject} has successfully progressed."), false);
    } else if old["reason"] == COMPLETE && counts.replicas == counts.updated && old.text("message").starts_with(subject)
    {
        // Scaling, or losing a pod, is no new rollout.
    } else if moved || deadline.is_none() || [PAUSED, COMPLETE].contains(&old.text("reason")) {
        report("True", "ReplicaSetUpdated", &format!("{subject} is progressing."), true);
        return now.checked_add(patience).ok();
    } else if old["reason"] != TIMED_OUT {
        if deadline.is_some_and(|deadline| deadline > now) {
            return deadline;
        }
        report("False", TIMED_OUT, &format!("{subject} has timed out progressing."), false);
    }
    None
}

/// `lastUpdateTime` moves when the reason does, or on `renew`.
fn set_condition(status: &mut Value, [name, state, reason, message]: [&str; 4], renew: bool, now: Timestamp) {
    let same = status.items("conditions").iter().find(|old| !renew && old["type"] == name && old["reason"] == reason);
    let updated = same.map_or_else(|| edit::time(now).into(), |old| old["lastUpdateTime"].clone());
    let condition =
        json!({"type": name, "status": state, "reason": reason, "message": message, "lastUpdateTime": updated});
    edit::set_condition(status, condition, now);
}
