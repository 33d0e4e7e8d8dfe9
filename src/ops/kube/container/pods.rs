//! Finds the pod that a name stands for, and waits for pods and their containers.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use serde_json::Value;

use super::{Container, collection_of, state_of};
use crate::client::kube::{Kube, Object, Resource};
use crate::error::{Error, Reason, Result};
use crate::informer::Update;
use crate::model::kube::loose::Loose;
use crate::ops::kube::follow::follow;
use crate::ops::kube::logs::pods_selected_by;
use crate::ops::kube::wait::{deadline, is_passing};
use crate::ops::kube::write::Found;

pub(crate) fn has_finished(pod: &Value) -> bool {
    matches!(pod["status"]["phase"].text(), "Succeeded" | "Failed")
}

pub(super) fn is_running(pod: &Value) -> bool {
    pod["status"]["phase"] == "Running"
}

pub(super) fn is_leaving(pod: &Value) -> bool {
    !pod["metadata"]["deletionTimestamp"].is_null()
}

/// Of two running pods, the greater is the better to connect to.
pub(super) fn fitness(pod: &Value) -> (bool, bool) {
    (pod.holds("Ready"), !is_leaving(pod))
}

fn fittest<'a>(pods: impl Iterator<Item = &'a Value>) -> Option<&'a Value> {
    let running = pods.filter(|pod| is_running(pod));
    running.min_by_key(|pod| (Reverse(fitness(pod)), pod["metadata"]["creationTimestamp"].time()))
}

/// A pod itself, or the best running pod of a workload or a service, for which it waits.
pub(crate) async fn pod_of(kube: &Arc<Kube>, object: &Value, patience: Duration) -> Result<Value> {
    if object["kind"] == "Pod" {
        return Ok(object.clone());
    }
    let listed = kube.list(&pods_selected_by(object)?).await?;
    // One that has finished is for the caller to explain.
    let finished = || listed.first().filter(|_| object["kind"] == "Job" && listed.iter().all(has_finished));
    match fittest(listed.iter()).or_else(finished) {
        Some(pod) => Ok(pod.clone()),
        None => Candidates::of(kube, object)?.next_running(patience).await,
    }
}

/// The pods that an object stands for, kept current. A pod stands for whichever has its name.
pub(super) struct Candidates {
    label: String,
    updates: BoxStream<'static, Update<Object>>,
    by_name: BTreeMap<String, Arc<Object>>,
    is_listed: bool,
}

impl Candidates {
    pub(super) fn of(kube: &Arc<Kube>, object: &Value) -> Result<Self> {
        let is_pod = object["kind"] == "Pod";
        let pods = if is_pod { collection_of(object).only(object.name()) } else { pods_selected_by(object)? };
        let updates = kube.watch_objects(&pods)?;
        Ok(Self { label: object.label(), updates, by_name: BTreeMap::new(), is_listed: false })
    }

    pub(super) async fn changed(&mut self) -> Result<()> {
        loop {
            match self.updates.next().await {
                Some(Update::Changed(deltas)) => {
                    for delta in deltas {
                        let name = delta.object().0.name().to_owned();
                        if delta.is_gone() {
                            self.by_name.remove(&name);
                        } else {
                            self.by_name.insert(name, delta.object().clone());
                        }
                    }
                }
                Some(Update::Synced) => self.is_listed = true,
                Some(Update::Failed(error)) if is_passing(&error) => continue,
                Some(Update::Failed(error)) => return Err(error),
                None => std::future::pending().await,
            }
            if self.is_listed {
                return Ok(());
            }
        }
    }

    /// The same pod as it is now.
    pub(super) fn latest(&self, pod: &Value) -> Option<&Value> {
        self.by_name.get(pod.name()).map(|now| &now.0).filter(|now| now["metadata"]["uid"] == pod["metadata"]["uid"])
    }

    pub(super) fn best(&self) -> Option<&Value> {
        fittest(self.by_name.values().map(|pod| &pod.0))
    }

    pub(super) async fn next_running(&mut self, patience: Duration) -> Result<Value> {
        let waiting = async {
            loop {
                match self.best() {
                    Some(pod) => return Ok(pod.clone()),
                    None => self.changed().await?,
                }
            }
        };
        tokio::time::timeout(patience, waiting).await.unwrap_or_else(|_| {
            let message = format!("timed out waiting for {} to have a running pod", self.label);
            Err(Error::new(Reason::Timeout, message).hint(format!("see `cairn why {}`", self.label)))
        })
    }
}

impl Container {
    /// Waits until it runs or has run, and warns of whatever holds it up.
    pub(crate) async fn until_started(&mut self, kube: &Arc<Kube>, patience: Duration) -> Result<()> {
        let name = self.name.clone();
        let has_started = |pod: &Value| {
            let state = state_of(pod, &name);
            if let Some(cause) = state["waiting"]["message"].as_str() {
                kube.warn(format!("container {name}: {cause}"));
            }
            let has_run = !state["terminated"].is_null() || state["waiting"]["reason"] == "CrashLoopBackOff";
            has_run || !state["running"].is_null() || has_finished(pod)
        };
        self.until(kube, patience, has_started).await
    }

    pub(crate) async fn until_pod_has_finished(&mut self, kube: &Arc<Kube>) -> Result<()> {
        self.until(kube, Duration::MAX, has_finished).await
    }

    async fn until(&mut self, kube: &Arc<Kube>, patience: Duration, is_done: impl Fn(&Value) -> bool) -> Result<()> {
        let found = Found::new(Resource::pods(), self.pod.clone());
        let mut keep = |pod: &Value| {
            self.pod = pod.clone();
            Ok(is_done(pod))
        };
        follow(kube, &found, deadline(patience), &mut keep).await
    }
}
