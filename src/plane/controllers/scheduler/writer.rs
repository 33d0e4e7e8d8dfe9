//! The scheduler's writes: bindings, conditions, events and the deletion of victims.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim, Pod};
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::informer::{Activity, Delta};
use crate::model::kube::edit::{self, Edit};
use crate::model::kube::pod::DEFAULT_SCHEDULER;
use crate::model::kube::volume::{BOUND_BY_CONTROLLER, is_bound};
use crate::plane::apiserver::registry::{Api, Part, Registry, Write};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::controllers::{Cluster, Note, Recorder};
use crate::plane::journal;
use crate::scheduler::{self, Binding, Nominated, PodInfo, Refusal, Task};

pub(super) struct Writer {
    registry: Arc<Registry>,
    pods: Api<Pod>,
    claims: Api<PersistentVolumeClaim>,
    volumes: Api<PersistentVolume>,
    claim_changes: watch::Receiver<()>,
    /// How many bindings wait for a claim. Each is a worker of its own meanwhile.
    waiting: watch::Sender<usize>,
    activity: Activity,
    recorder: Recorder,
}

/// Counts in [`Writer::waiting`] until it is dropped.
struct Waiting<'a>(&'a watch::Sender<usize>);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.send_modify(|count| *count -= 1);
    }
}

impl Writer {
    pub(super) fn new(cluster: &Cluster) -> Self {
        let (registry, (changed, claim_changes)) = (&cluster.registry, watch::channel(()));
        cluster.informer().on_change(move |_: &Delta<PersistentVolumeClaim>| changed.send_replace(()));
        let (pods, claims, volumes) =
            (Api::new(registry).managed_by("kube-scheduler"), Api::new(registry), Api::new(registry));
        let recorder = Recorder::new(registry, DEFAULT_SCHEDULER);
        let (waiting, activity) = (watch::Sender::default(), cluster.activity().clone());
        Self { registry: registry.clone(), pods, claims, volumes, claim_changes, waiting, activity, recorder }
    }

    /// Returns once this many bindings do nothing but wait for a claim.
    pub(super) async fn waiting_for_claims(&self, bindings: usize) {
        // The sender is ours, so the wait cannot fail.
        let _ = self.waiting.subscribe().wait_for(|waiting| *waiting >= bindings).await;
    }

    pub(super) async fn report_bound(&self, binding: &Binding) {
        let message = format!("Successfully assigned {} to {}", binding.pod().key(), binding.node());
        self.recorder.record(&*binding.pod().object, Note::normal("Scheduled", message)).await;
    }

    pub(super) async fn report(&self, pod: &PodInfo, message: &str, broke: bool, nominated: &Nominated) {
        self.recorder.record(&*pod.object, Note::warning("FailedScheduling", message)).await;
        let reason = if broke { "SchedulerError" } else { "Unschedulable" };
        let mark = |object: &mut Value| {
            // A later attempt may have bound it meanwhile.
            if object["spec"].get("nodeName").is_none() {
                self.set_condition(
                    object,
                    json!({"type": "PodScheduled", "status": "False", "reason": reason}),
                    message,
                );
                match nominated {
                    Nominated::AsBefore => {}
                    Nominated::Nowhere => object["status"].set("nominatedNodeName", Value::Null),
                    Nominated::On(node) => object["status"].set("nominatedNodeName", node.as_str()),
                }
            }
        };
        settled(self.pods.edit(&pod.object, Part::Status, mark).await, "mark", pod);
    }

    pub(super) async fn denominate(&self, pod: &PodInfo) {
        let clear = |object: &mut Value| object["status"].set("nominatedNodeName", Value::Null);
        settled(self.pods.edit(&pod.object, Part::Status, clear).await, "mark", pod);
    }

    /// Returns whether the victim is on its way out, or gone.
    pub(super) async fn preempt(&self, victim: &PodInfo, by: &PodInfo, node: &str) -> bool {
        let message = format!("{}: preempting to accommodate a higher priority pod", by.scheduler_name());
        let condition = json!({"type": "DisruptionTarget", "status": "True", "reason": "PreemptionByScheduler"});
        let work = async {
            let mark = |object: &mut Value| self.set_condition(object, condition.clone(), &message);
            self.pods.edit(&victim.object, Part::Status, mark).await?;
            self.pods.delete(&victim.object, None).await?;
            let note = Note::normal("Preempted", format!("Preempted by pod {} on node {node}", by.uid()));
            self.recorder.record(&*victim.object, note).await;
            Ok(())
        };
        settled(work.await, "preempt", victim)
    }

    fn set_condition(&self, pod: &mut Value, mut condition: Value, message: &str) {
        condition.set("message", message);
        condition.set("observedGeneration", pod["metadata"]["generation"].clone());
        edit::set_condition(&mut pod["status"], condition, self.registry.clock.now());
    }
}

/// Whether a write needs no second try. One that found its pod gone has nothing left to do.
fn settled<T>(outcome: ApiResult<T>, verb: &str, pod: &PodInfo) -> bool {
    let failure = outcome.err().filter(|failure| !failure.is_stale());
    failure.inspect(|failure| journal::error(format_args!("cannot {verb} {}: {failure}", pod.key()))).is_none()
}

fn broken(failure: ApiError) -> Refusal {
    Refusal::broken(failure.to_string())
}

fn present<T>(found: ApiResult<Option<T>>, kind: &str, name: &str) -> Result<T, Refusal> {
    found.map_err(broken)?.ok_or_else(|| Refusal::broken(format!("binding volumes: {kind} {name:?} not found")))
}

impl scheduler::Api for Writer {
    fn assign<'a>(&'a self, pod: &'a PodInfo, node: &'a str) -> Task<'a> {
        Box::pin(async move {
            let target = self.pods.target(&pod.object);
            self.registry.bind(target, Some(pod.uid()), node, &mut Write::default()).await.map(drop).map_err(broken)
        })
    }

    fn patch_pod<'a>(&'a self, pod: &'a PodInfo, patch: Value) -> Task<'a> {
        let merge = move |object: &mut Value| json_patch::merge(object, &patch);
        Box::pin(async move { self.pods.edit(&pod.object, Part::Main, merge).await.map(drop).map_err(broken) })
    }

    fn patch_claim<'a>(&'a self, namespace: &'a str, name: &'a str, patch: Value) -> Task<'a> {
        Box::pin(async move {
            let claim = present(self.claims.get(namespace, name), "persistentvolumeclaim", name)?;
            let merge = |object: &mut Value| json_patch::merge(object, &patch);
            self.claims.edit(&claim, Part::Main, merge).await.map(drop).map_err(broken)
        })
    }

    fn promise_volume<'a>(&'a self, name: &'a str, claim: Value) -> Task<'a> {
        Box::pin(async move {
            let (volume, mut is_ours) = (present(self.volumes.get("", name), "persistentvolume", name)?, false);
            let promise = |volume: &mut Value| {
                if volume["spec"].get("claimRef").is_none() {
                    volume["spec"].set("claimRef", claim.clone());
                    volume["metadata"]["annotations"].set(BOUND_BY_CONTROLLER, "yes");
                }
                is_ours = ["namespace", "name"].iter().all(|field| volume["spec"]["claimRef"][field] == claim[field]);
            };
            self.volumes.edit(&volume, Part::Main, promise).await.map_err(broken)?;
            if is_ours { Ok(()) } else { Err(Refusal::broken(format!("binding volumes: {name:?} has been taken"))) }
        })
    }

    fn claim_bound<'a>(&'a self, namespace: &'a str, name: &'a str, patience: Duration) -> Task<'a> {
        Box::pin(async move {
            let (clock, mut changes) = (&self.registry.clock, self.claim_changes.clone());
            let deadline = clock.now() + patience;
            let mut worker = self.activity.worker(|| "the scheduler's wait for a claim".to_owned());
            self.waiting.send_modify(|count| *count += 1);
            let _waiting = Waiting(&self.waiting);
            while !is_bound(&*present(self.claims.get(namespace, name), "persistentvolumeclaim", name)?) {
                tokio::select! {
                    biased;
                    Ok(()) = changes.changed() => {}
                    () = clock.sleep_until(deadline) => {
                        return Err(Refusal::broken("binding volumes: context deadline exceeded"));
                    }
                    () = worker.rest() => {}
                }
            }
            Ok(())
        })
    }
}
