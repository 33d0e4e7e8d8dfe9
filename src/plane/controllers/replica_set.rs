//! Keeps the number of a ReplicaSet's pods.

use std::cmp::Reverse;
use std::sync::Arc;

use futures_util::future::join_all;
use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::apps::v1::{ReplicaSet, ReplicaSetSpec};
use k8s_openapi::api::core::v1::Pod;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::cluster::caught_up;
use super::{Cluster, Controller, Next, Note, Recorder, claim, spawn, split_key};
use crate::model::kube::edit::{self, Edit};
use crate::model::kube::pod::{has_finished, node_name, phase, true_condition};
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::registry::{Api, Part};
use crate::plane::apiserver::{ApiError, ApiResult};

/// The most pods made or deleted before the status is written again.
const BURST: usize = 500;

struct ReplicaSets {
    cluster: Arc<Cluster>,
    sets: Api<ReplicaSet>,
    pods: Api<Pod>,
    recorder: Recorder,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (registry, queue) = (&cluster.registry, Arc::default());
    claim::follow(&cluster.informer::<ReplicaSet>(), &cluster.pods, &queue);
    let recorder = Recorder::new(registry, ReplicaSets::NAME);
    let controller =
        ReplicaSets { cluster: cluster.clone(), sets: Api::new(registry), pods: Api::new(registry), recorder };
    spawn(Arc::new(controller), queue, cluster, tasks);
}

impl Controller for ReplicaSets {
    const NAME: &'static str = "replicaset-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let (namespace, name) = split_key(key);
        let Some(set) = self.sets.get(namespace, name)? else { return Ok(None) };
        let Some(spec) = &set.spec else { return Ok(None) };
        let mut pods = claim::claim(&*set, &spec.selector, &self.cluster.pods, &self.pods).await?;
        pods.retain(|pod| pod.metadata.deletion_timestamp.is_none() && !has_finished(pod));

        let wanted = usize::try_from(spec.replicas.unwrap_or(1)).unwrap_or(0);
        let (outcome, reason) = match wanted.checked_sub(pods.len()) {
            _ if set.metadata.deletion_timestamp.is_some() => (Ok(()), ""),
            Some(missing) => (self.grow(&set, spec, namespace, missing.min(BURST)).await, "FailedCreate"),
            None => (self.shrink(&set, pods.clone(), (pods.len() - wanted).min(BURST)).await, "FailedDelete"),
        };
        let failure = outcome.as_ref().err().filter(|failure| !failure.is_stale());
        let next = self.write_status(&set, spec, &pods, failure.map(|failure| (reason, failure))).await?;
        outcome.map(|()| next)
    }
}

impl ReplicaSets {
    /// Starts with one pod and doubles, so that a template that is refused costs one attempt.
    async fn grow(
        &self,
        set: &ReplicaSet,
        spec: &ReplicaSetSpec,
        namespace: &str,
        mut missing: usize,
    ) -> ApiResult<()> {
        let mut batch = 1;
        while missing > 0 {
            let template = spec.template.clone().unwrap_or_default();
            let metadata = template.metadata.unwrap_or_default();
            let pod = json!({"spec": template.spec, "metadata": {
                "generateName": format!("{}-", set.metadata.name.as_deref().unwrap_or_default()), "labels": metadata.labels,
                "annotations": metadata.annotations, "finalizers": metadata.finalizers, "ownerReferences": [claim::reference(set)]}});
            let count = batch.min(missing);
            self.settle(join_all((0..count).map(|_| self.create_pod(set, namespace, pod.clone()))).await).await?;
            (missing, batch) = (missing - count, batch * 2);
        }
        Ok(())
    }

    async fn create_pod(&self, set: &ReplicaSet, namespace: &str, pod: Value) -> ApiResult<u64> {
        let outcome = self.pods.create(namespace, pod).await;
        let note = match &outcome {
            Ok(written) => Note::normal("SuccessfulCreate", format!("Created pod: {}", written.metadata("name")?)),
            Err(failure) => Note::warning("FailedCreate", format!("Error creating: {failure}")),
        };
        self.recorder.record(set, note).await;
        outcome.map(|written| written.revision)
    }

    /// The pods that have come least far go first.
    async fn shrink(&self, set: &ReplicaSet, mut pods: Vec<Arc<Pod>>, surplus: usize) -> ApiResult<()> {
        pods.sort_by_cached_key(|pod| {
            let cost = pod
                .metadata
                .annotations
                .as_ref()
                .and_then(|all| all.get("controller.kubernetes.io/pod-deletion-cost")?.parse().ok());
            let created = pod.metadata.creation_timestamp.as_ref().map(|time| time.0);
            (
                node_name(pod).is_some(),
                phase(pod) == "Running",
                ready_since(pod).is_some(),
                cost.unwrap_or(0_i32),
                Reverse(created),
            )
        });
        let delete = |pod: Arc<Pod>| async move {
            let written = self.pods.delete(&pod, None).await?;
            let name = pod.metadata.name.as_deref().unwrap_or_default();
            self.recorder.record(set, Note::normal("SuccessfulDelete", format!("Deleted pod: {name}"))).await;
            Ok(written.revision)
        };
        self.settle(join_all(pods.into_iter().take(surplus).map(delete)).await).await
    }

    /// Waits until the cache shows the writes that succeeded, and returns the first failure.
    async fn settle(&self, outcomes: Vec<ApiResult<u64>>) -> ApiResult<()> {
        caught_up(&self.cluster.pods, outcomes.iter().flatten().copied().max().unwrap_or(0)).await;
        outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))
    }

    /// Returns when the next ready pod will have been ready for long enough to count as available.
    async fn write_status(
        &self,
        set: &ReplicaSet,
        spec: &ReplicaSetSpec,
        pods: &[Arc<Pod>],
        failure: Option<(&str, &ApiError)>,
    ) -> ApiResult<Next> {
        let (now, wait) =
            (self.cluster.registry.clock.now(), SignedDuration::from_secs(spec.min_ready_seconds.unwrap_or(0).into()));
        let available_at: Vec<_> = pods.iter().filter_map(|pod| ready_since(pod)?.checked_add(wait).ok()).collect();
        let labels = spec.template.as_ref().and_then(|template| template.metadata.as_ref()?.labels.as_ref());
        let labelled = labels.map(Selector::from_labels).unwrap_or_default();
        let counts = [
            ("replicas", pods.len()),
            ("fullyLabeledReplicas", pods.iter().filter(|pod| labelled.matches(pod.metadata.labels.as_ref())).count()),
            ("readyReplicas", available_at.len()),
            ("availableReplicas", available_at.iter().filter(|time| **time <= now).count()),
        ];
        let write = |object: &mut Value| {
            let status = &mut object["status"];
            counts.iter().for_each(|(field, count)| status.set(field, *count));
            status.set("observedGeneration", set.metadata.generation);
            match failure {
                None => status.keep("conditions", |condition| condition["type"] != "ReplicaFailure"),
                // Each attempt names another pod, and a changed message would bring the next attempt at once.
                Some(_) if status.items("conditions").iter().any(|condition| condition["type"] == "ReplicaFailure") => {
                }
                Some((reason, failure)) => {
                    let condition = json!({"type": "ReplicaFailure", "status": "True", "reason": reason, "message": failure.to_string()});
                    edit::set_condition(status, condition, now);
                }
            }
        };
        self.sets.edit(set, Part::Status, write).await?;
        Ok(available_at.into_iter().filter(|time| *time > now).min())
    }
}

fn ready_since(pod: &Pod) -> Option<Timestamp> {
    true_condition(pod, "Ready")
        .map(|ready| ready.last_transition_time.as_ref().map_or(Timestamp::UNIX_EPOCH, |time| time.0))
}
