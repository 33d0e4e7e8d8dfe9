//! Finds the containers that a name stands for, and opens their logs.

use std::cmp::Reverse;
use std::sync::Arc;

use futures_util::StreamExt;
use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::wait::is_passing;
use crate::client::kube::{Call, Collection, Kube, Lines, Object, Resource};
use crate::error::{Error, Reason, Result};
use crate::informer::Update;
use crate::model::kube::loose::Loose;
use crate::model::kube::selector;

const DEFAULT_CONTAINER: &str = "kubectl.kubernetes.io/default-container";
const LONGEST_LINE: usize = 1 << 20;

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) follow: bool,
    pub(crate) previous: bool,
    pub(crate) timestamps: bool,
    pub(crate) tail: Option<i64>,
    pub(crate) since_seconds: Option<u64>,
    pub(crate) since_time: Option<jiff::Timestamp>,
    pub(crate) limit_bytes: Option<u64>,
    /// The API server takes the kubelet's certificate on trust.
    pub(crate) insecure_backend: bool,
}

/// One container's log.
#[derive(Clone, Debug)]
pub(crate) struct Log {
    pub(crate) namespace: String,
    pub(crate) pod: String,
    pub(crate) container: String,
}

impl Log {
    pub(crate) fn of(pod: &Value, container: &str) -> Self {
        Self { namespace: pod.namespace().to_owned(), pod: pod.name().to_owned(), container: container.to_owned() }
    }

    pub(crate) async fn open(&self, kube: &Kube, options: &Options) -> Result<Lines> {
        let pod = Collection::new(Resource::pods(), Some(&self.namespace)).path_of(&self.pod)?;
        let call = Call::get(format!("{pod}/log"))
            .accept("application/json, */*")
            .query("container", &self.container)
            .query_if("follow", options.follow.then_some(true))
            .query_if("previous", options.previous.then_some(true))
            .query_if("timestamps", options.timestamps.then_some(true))
            .query_if("tailLines", options.tail)
            .query_if("sinceSeconds", options.since_seconds)
            .query_if("sinceTime", options.since_time)
            .query_if("limitBytes", options.limit_bytes)
            .query_if("insecureSkipTLSVerifyBackend", options.insecure_backend.then_some(true));
        let explain = |error: Error| match error.hint {
            None => error.hint(format!("see `cairn describe pod {} -n {}`", self.pod, self.namespace)),
            Some(_) => error,
        };
        let lines = Lines::new(kube.send(&call).await.map_err(explain)?, LONGEST_LINE);
        Ok(if options.follow { lines } else { lines.without_pauses() })
    }
}

pub(crate) fn pods_selected_by(object: &Value) -> Result<Collection> {
    let labels = selector::of_pods(object).ok_or_else(|| {
        Error::invalid(format!("{} selects no pods", object.label())).hint("name a pod, a workload or a service")
    })?;
    Ok(Collection::new(Resource::pods(), Some(object.namespace())).with_labels(labels))
}

/// A pod itself, or the pods that a workload or a service selects, the one most worth reading first.
pub(crate) async fn pods_of(kube: &Arc<Kube>, object: Value) -> Result<Vec<Value>> {
    if object["kind"] == "Pod" {
        return Ok(vec![object]);
    }
    let mut pods = kube.list(&pods_selected_by(&object)?).await?;
    if pods.is_empty() {
        let named = object.label();
        return Err(
            Error::new(Reason::NotFound, format!("{named} has no pods")).hint(format!("see `cairn describe {named}`"))
        );
    }
    pods.sort_by_cached_key(|pod| {
        let (status, metadata) = (&pod["status"], &pod["metadata"]);
        let (running, started) = (status["phase"] == "Running", status["phase"] != "Pending");
        let health = (!pod["spec"]["nodeName"].is_null(), metadata["deletionTimestamp"].is_null(), running, started);
        (Reverse((health, pod.holds("Ready"))), metadata["creationTimestamp"].time())
    });
    Ok(pods)
}

/// Returns once one of the pods passes, or when waiting is of no more use. What is asked next tells which it was.
pub(crate) async fn await_any(
    kube: &Arc<Kube>,
    pods: &Collection,
    deadline: Option<Instant>,
    passes: impl Fn(&Value) -> bool,
) -> Result<()> {
    let ends = |update: &Update<Object>| match update {
        Update::Changed(deltas) => deltas.iter().any(|delta| !delta.is_gone() && passes(&delta.object().0)),
        Update::Failed(error) => !is_passing(error),
        Update::Synced => false,
    };
    let waiting = kube.watch_objects(pods)?.any(|update| std::future::ready(ends(&update)));
    match deadline {
        Some(deadline) => drop(timeout_at(deadline, waiting).await),
        None => drop(waiting.await),
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Init,
    Main,
    Ephemeral,
}

/// The main containers first.
pub(crate) fn containers(pod: &Value) -> Vec<(Role, &str)> {
    let lists = [(Role::Main, "containers"), (Role::Ephemeral, "ephemeralContainers"), (Role::Init, "initContainers")];
    let named = |(role, key): (Role, &str)| pod["spec"][key].list().iter().map(move |one| (role, one["name"].text()));
    lists.into_iter().flat_map(named).collect()
}

/// Null while the kubelet has said nothing of the container.
pub(crate) fn status_of<'a>(pod: &'a Value, container: &str) -> &'a Value {
    let lists = ["containerStatuses", "initContainerStatuses", "ephemeralContainerStatuses"];
    let mut all = lists.into_iter().flat_map(|key| pod["status"][key].list());
    all.find(|status| status["name"] == container).unwrap_or(&Value::Null)
}

/// Whether it runs or has run, and so has a log.
pub(crate) fn has_started(pod: &Value, container: &str) -> bool {
    let status = status_of(pod, container);
    [&status["state"]["running"], &status["state"]["terminated"], &status["lastState"]["terminated"]]
        .iter()
        .any(|state| !state.is_null())
}

/// The container that the pod's annotation chooses, if it has one of that name.
pub(crate) fn annotated_container(pod: &Value) -> Option<&str> {
    let chosen = pod["metadata"]["annotations"][DEFAULT_CONTAINER].text();
    containers(pod).into_iter().map(|(_, name)| name).find(|name| *name == chosen)
}
