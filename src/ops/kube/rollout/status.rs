//! How far a rollout has come, in the words that scripts know from kubectl.

use serde::Serialize;
use serde_json::Value;

use super::Workload;
use super::history::REVISION;
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::write::Found;

#[derive(PartialEq, Eq, Serialize)]
pub(crate) struct Status {
    pub(crate) done: bool,
    pub(crate) message: String,
}

/// `object` is a later state of `found`. `revision` is the one that a Deployment must be at.
pub(crate) fn status(found: &Found, object: &Value, revision: Option<i64>) -> Result<Status> {
    let workload = Workload::required(found, "rollout status")?;
    let running = object["metadata"]["annotations"][REVISION].text();
    if let Some(wanted) = revision.filter(|wanted| workload == Workload::Deployment && wanted.to_string() != running) {
        let message = format!("desired revision ({wanted}) is different from the running revision ({running})");
        return Err(Error::new(Reason::Failed, message));
    }
    if object["spec"]["updateStrategy"]["type"] == "OnDelete" {
        return Err(Error::invalid("rollout status is only available for RollingUpdate strategy type"));
    }
    let (noun, judge): (_, fn(&Value) -> Result<Status>) = match workload {
        Workload::Deployment => ("deployment", deployment),
        Workload::StatefulSet => ("statefulset", stateful_set),
        Workload::DaemonSet => ("daemon set", daemon_set),
    };
    if object["status"]["observedGeneration"].number() < object["metadata"]["generation"].number() {
        return waiting(format!("Waiting for {noun} spec update to be observed"));
    }
    judge(object)
}

fn waiting(message: String) -> Result<Status> {
    Ok(Status { done: false, message: message + "..." })
}

fn done(message: String) -> Result<Status> {
    Ok(Status { done: true, message })
}

fn deployment(object: &Value) -> Result<Status> {
    let (name, wanted) = (object.name(), object["spec"]["replicas"].number());
    let [all, updated, available] =
        ["replicas", "updatedReplicas", "availableReplicas"].map(|key| object["status"][key].number());
    if object.condition("Progressing").is_some_and(|condition| condition["reason"] == "ProgressDeadlineExceeded") {
        let error = Error::new(Reason::Failed, format!("deployment {name:?} exceeded its progress deadline"));
        return Err(error.hint(format!("see `cairn describe deployment {name}`")));
    }
    let shortfall = if updated < wanted {
        format!("{updated} out of {wanted} new replicas have been updated")
    } else if all > updated {
        format!("{} old replicas are pending termination", all.saturating_sub(updated))
    } else if available < updated {
        format!("{available} of {updated} updated replicas are available")
    } else {
        return done(format!("deployment {name:?} successfully rolled out"));
    };
    waiting(format!("Waiting for deployment {name:?} rollout to finish: {shortfall}"))
}

fn daemon_set(object: &Value) -> Result<Status> {
    let [wanted, updated, available] = ["desiredNumberScheduled", "updatedNumberScheduled", "numberAvailable"]
        .map(|key| object["status"][key].number());
    let shortfall = if updated < wanted {
        format!("{updated} out of {wanted} new pods have been updated")
    } else if available < wanted {
        format!("{available} of {wanted} updated pods are available")
    } else {
        return done(format!("daemon set {:?} successfully rolled out", object.name()));
    };
    waiting(format!("Waiting for daemon set {:?} rollout to finish: {shortfall}", object.name()))
}

fn stateful_set(object: &Value) -> Result<Status> {
    let (spec, status) = (&object["spec"], &object["status"]);
    let [ready, updated, current] =
        ["readyReplicas", "updatedReplicas", "currentReplicas"].map(|key| status[key].number());
    let (wanted, revision) = (spec["replicas"].number(), status["updateRevision"].text());
    let due = spec["updateStrategy"].get("rollingUpdate").map(|it| wanted.saturating_sub(it["partition"].number()));
    match due {
        _ if ready < wanted => waiting(format!("Waiting for {} pods to be ready", wanted.saturating_sub(ready))),
        Some(due) if updated < due => waiting(format!(
            "Waiting for partitioned roll out to finish: {updated} out of {due} new pods have been updated"
        )),
        Some(_) => done(format!("partitioned roll out complete: {updated} new pods have been updated...")),
        None if status["currentRevision"] != revision => {
            waiting(format!("waiting for statefulset rolling update to complete {updated} pods at revision {revision}"))
        }
        None => done(format!("statefulset rolling update complete {current} pods at revision {revision}...")),
    }
}
