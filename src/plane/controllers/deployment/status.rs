//! A Deployment's counts and conditions, from its ReplicaSets.

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::apps::v1::{Deployment, DeploymentSpec, ReplicaSet, ReplicaSetStatus};
use serde_json::{Value, json};

use super::revisions::{self, REVISION, Revisions};
use super::rollout::{Bounds, Size};
use crate::model::kube::edit::{self, Edit, truth};
use crate::plane::controllers::{Next, Typed};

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

pub(super) struct Report<'a> {
    pub(super) deployment: &'a Deployment,
    pub(super) spec: &'a DeploymentSpec,
    pub(super) revisions: &'a Revisions,
    /// Whether the current set has just been made.
    pub(super) created: bool,
    pub(super) now: Timestamp,
}

impl Report<'_> {
    pub(super) fn write(&self, object: &mut Value) {
        let (revisions, now) = (self.revisions, self.now);
        let (counts, bounds) = (Counts::of(revisions), Bounds::of(self.spec));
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
        match self.patience() {
            Some(_) => self.write_progress(status, counts, new_revision),
            None => status.keep("conditions", |condition| condition["type"] != "Progressing"),
        }

        let conditions = revisions.all().filter_map(|set| set.status.as_ref()?.conditions.as_ref());
        match conditions.flatten().find(|found| found.type_ == "ReplicaFailure") {
            Some(found) => {
                let [reason, message] = [&found.reason, &found.message].map(|text| text.as_deref().unwrap_or_default());
                set_condition(status, ["ReplicaFailure", "True", reason, message], false, now);
            }
            None => status.keep("conditions", |condition| condition["type"] != "ReplicaFailure"),
        }
        let wanted: i64 = revisions.all().map(|set| Size::of(set).wanted).sum();
        status.set("observedGeneration", self.deployment.metadata.generation);
        status.set("replicas", counts.replicas);
        status.set("updatedReplicas", counts.updated);
        status.set("readyReplicas", counts.ready);
        status.set("availableReplicas", counts.available);
        status.set("unavailableReplicas", (wanted - counts.available).clamp(0, i32::MAX.into()));
    }

    /// When a rollout that is under way will have gone too long without progress.
    pub(super) fn deadline(&self, status: &Value) -> Next {
        let progress = progress(status);
        let since = progress.text("lastUpdateTime").parse::<Timestamp>().ok();
        since
            .filter(|_| ![COMPLETE, TIMED_OUT, PAUSED].contains(&progress.text("reason")))?
            .checked_add(self.patience()?)
            .ok()
    }

    /// The largest number stands for no deadline.
    fn patience(&self) -> Option<SignedDuration> {
        let seconds = self.spec.progress_deadline_seconds.filter(|seconds| *seconds != i32::MAX)?;
        Some(SignedDuration::from_secs(seconds.into()))
    }

    fn write_progress(&self, status: &mut Value, counts: Counts, new_revision: bool) {
        let set = self.revisions.current.as_deref().map(Typed::name);
        let subject = match set {
            Some(name) => format!("ReplicaSet {name:?}"),
            None => format!("Deployment {:?}", self.deployment.name()),
        };
        let (old, is_late) = (progress(status).clone(), self.deadline(status).is_some_and(|end| end <= self.now));
        let moved = new_revision || counts.is_ahead_of(status);
        let mut report = |state, reason, message: &str, renew| {
            set_condition(status, ["Progressing", state, reason, message], renew, self.now);
        };
        if self.spec.paused == Some(true) {
            if old["reason"] != TIMED_OUT {
                report("Unknown", PAUSED, "Deployment is paused", false);
            }
        } else if set.is_some()
            && [counts.replicas, counts.updated, counts.available] == [Bounds::of(self.spec).desired; 3]
        {
            report("True", COMPLETE, &format!("{subject} has successfully progressed."), false);
        } else if let Some(name) = set.filter(|_| self.created) {
            report("True", "NewReplicaSetCreated", &format!("Created new replica set {name:?}"), true);
        } else if old["reason"] == COMPLETE && counts.replicas == counts.updated && !new_revision && set.is_some() {
            // Scaling, or losing a pod, is no new rollout.
        } else if let Some(name) = set.filter(|_| old.is_null()) {
            report("True", "FoundNewReplicaSet", &format!("Found new replica set {name:?}"), true);
        } else if moved || old.is_null() || old["reason"] == COMPLETE {
            report("True", "ReplicaSetUpdated", &format!("{subject} is progressing."), true);
        } else if old["reason"] == PAUSED {
            report("Unknown", "DeploymentResumed", "Deployment is resumed", true);
        } else if is_late {
            report("False", TIMED_OUT, &format!("{subject} has timed out progressing."), false);
        }
    }
}

fn progress(status: &Value) -> &Value {
    status.items("conditions").iter().find(|condition| condition["type"] == "Progressing").unwrap_or(&Value::Null)
}

/// `lastUpdateTime` moves when the reason does, or on `renew`.
fn set_condition(status: &mut Value, [name, state, reason, message]: [&str; 4], renew: bool, now: Timestamp) {
    let same = status.items("conditions").iter().find(|old| !renew && old["type"] == name && old["reason"] == reason);
    let updated = same.map_or_else(|| edit::time(now).into(), |old| old["lastUpdateTime"].clone());
    let condition =
        json!({"type": name, "status": state, "reason": reason, "message": message, "lastUpdateTime": updated});
    edit::set_condition(status, condition, now);
}
