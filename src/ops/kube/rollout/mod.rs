//! The rollouts of Deployments, StatefulSets and DaemonSets.

pub(crate) mod history;
pub(crate) mod status;

use serde_json::{Value, json};

use super::write::{Found, Patch, Write};
use crate::client::kube::{Kube, Resource};
use crate::error::{Error, Result};
use crate::model::kube::edit;

const RESTARTED_AT: &str = "kubectl.kubernetes.io/restartedAt";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Workload {
    Deployment,
    StatefulSet,
    DaemonSet,
}

impl Workload {
    pub(crate) fn of(resource: &Resource) -> Option<Self> {
        [Self::Deployment, Self::StatefulSet, Self::DaemonSet]
            .into_iter()
            .find(|kind| resource.is("apps", &format!("{kind:?}")))
    }

    /// `doing` is what cannot be done to any other kind, as in "restarting".
    fn required(found: &Found, doing: &str) -> Result<Self> {
        Self::of(&found.resource).ok_or_else(|| {
            Error::invalid(format!("{} {doing} is not supported", found.quoted()))
                .hint("only Deployments, StatefulSets and DaemonSets roll out")
        })
    }
}

/// Has every pod replaced, at the pace of the workload's own strategy.
pub(crate) async fn restart(kube: &Kube, found: &Found, write: &Write) -> Result<Value> {
    Workload::required(found, "restarting")?;
    if found.object["spec"]["paused"] == true {
        let message = format!("{} can't restart paused deployment", found.quoted());
        return Err(Error::invalid(message).hint("run rollout resume first"));
    }
    let (now, last) = (kube.now(), &found.object["spec"]["template"]["metadata"]["annotations"][RESTARTED_AT]);
    // A second restart within one second must change the template too.
    let mark = Some(edit::time(now)).filter(|mark| last != mark).unwrap_or_else(|| now.to_string());
    let patch = Patch::merge(json!({"spec": {"template": {"metadata": {"annotations": {RESTARTED_AT: mark}}}}}));
    write.patch(kube, found, &patch).await
}

/// Holds back a Deployment's rollouts, or lets them go on.
pub(crate) async fn pause(kube: &Kube, found: &Found, paused: bool, write: &Write) -> Result<Value> {
    let refusal = |problem: &str| Error::invalid(format!("{} {problem}", found.quoted()));
    if Workload::of(&found.resource) != Some(Workload::Deployment) {
        let problem = if paused { "pausing is not supported" } else { "resuming is not supported" };
        return Err(refusal(problem).hint("only Deployments pause"));
    }
    if (found.object["spec"]["paused"] == true) == paused {
        return Err(refusal(if paused { "is already paused" } else { "is not paused" }));
    }
    write.patch(kube, found, &Patch::merge(json!({"spec": {"paused": paused.then_some(true)}}))).await
}
