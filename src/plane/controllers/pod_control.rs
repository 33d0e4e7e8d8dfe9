//! Makes and deletes a workload's pods, with the events that say so.

use std::sync::Arc;

use futures_util::future::join_all;
use k8s_openapi::api::core::v1::{Pod, PodTemplateSpec, ResourceQuota};
use serde_json::{Value, json};

use super::{Cluster, Collection, Note, Recorder, Typed, claim, pods};
use crate::informer::{Informer, WorkQueue};
use crate::plane::apiserver::ApiResult;

/// The most pods that one sync makes or deletes before it writes its status.
pub(super) const BURST: usize = 500;

pub(super) struct PodControl {
    pub(super) pods: Collection<Pod>,
    pub(super) recorder: Recorder,
}

/// A pod of `owner`, still to be named.
pub(super) fn from_template(owner: &impl Typed, template: &PodTemplateSpec) -> Value {
    let given = template.metadata.clone().unwrap_or_default();
    let metadata = json!({"generateName": format!("{}-", owner.name()), "labels": given.labels,
        "annotations": given.annotations, "finalizers": given.finalizers, "ownerReferences": [owner.as_controller()]});
    json!({"metadata": metadata, "spec": template.spec})
}

impl PodControl {
    /// Also returns a queue of the owners that have changed, or whose pods have.
    pub(super) fn following<O: Typed>(
        cluster: &Cluster,
        owners: &Arc<Informer<O>>,
        component: &'static str,
    ) -> (Self, Arc<WorkQueue>) {
        let queue = owners.queue();
        claim::follow(owners, &cluster.pods, &queue, pods::counts_differently);
        let refused = queue.clone();
        cluster.informer::<ResourceQuota>().on_change(move |_| refused.retry_failed());
        (Self { pods: Collection::new(cluster), recorder: Recorder::new(&cluster.registry, component) }, queue)
    }

    /// Starts with one pod and doubles, so that a template that is refused costs one attempt.
    pub(super) async fn create(&self, owner: &impl Typed, pods: impl Iterator<Item = Value>) -> ApiResult<()> {
        let (mut pods, mut size) = (pods.take(BURST), 1);
        loop {
            let batch: Vec<_> = pods.by_ref().take(size).map(|pod| self.create_one(owner, pod)).collect();
            if batch.is_empty() {
                return Ok(());
            }
            first_failure(join_all(batch).await)?;
            size *= 2;
        }
    }

    async fn create_one(&self, owner: &impl Typed, pod: Value) -> ApiResult<()> {
        let outcome = self.pods.create(owner.namespace(), pod).await;
        let note = match &outcome {
            Ok(written) => Note::normal("SuccessfulCreate", format!("Created pod: {}", written.metadata("name")?)),
            Err(failure) if failure.is_stale() => return outcome.map(drop),
            Err(failure) => Note::warning("FailedCreate", format!("Error creating: {failure}")),
        };
        self.recorder.record(owner, note).await;
        outcome.map(drop)
    }

    pub(super) async fn delete(&self, owner: &impl Typed, pods: &[Arc<Pod>]) -> ApiResult<()> {
        let batch: Vec<_> = pods.iter().take(BURST).map(|pod| self.delete_one(owner, pod)).collect();
        first_failure(join_all(batch).await)
    }

    async fn delete_one(&self, owner: &impl Typed, pod: &Pod) -> ApiResult<()> {
        let outcome = self.pods.delete(pod).await;
        let note = match &outcome {
            Ok(()) => Note::normal("SuccessfulDelete", format!("Deleted pod: {}", pod.name())),
            Err(failure) if failure.is_stale() => return outcome,
            Err(failure) => Note::warning("FailedDelete", format!("Error deleting: {failure}")),
        };
        self.recorder.record(owner, note).await;
        outcome
    }
}

pub(super) fn first_failure(outcomes: Vec<ApiResult<()>>) -> ApiResult<()> {
    outcomes.into_iter().collect()
}
