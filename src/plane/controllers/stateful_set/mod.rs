//! Keeps a StatefulSet's numbered pods, each with its own name and claims, and updates them from the last down.

mod claims;
mod members;

use std::sync::Arc;

use futures_util::future::join_all;
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{PersistentVolumeClaim, Pod};
use serde_json::Value;
use tokio::task::JoinSet;

use super::history::{History, REVISION_LABEL};
use super::pod_control::{PodControl, first_failure};
use super::pods::Availability;
use super::{Cluster, Collection, Controller, Next, Note, Typed, claim, spawn};
use crate::informer::Watched;
use crate::model::kube::pod::phase;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::clock::Clock;
use members::{Members, Move};

struct StatefulSets {
    sets: Collection<StatefulSet>,
    claims: Collection<PersistentVolumeClaim>,
    control: PodControl,
    history: History,
    clock: Clock,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (sets, claims) = (Collection::<StatefulSet>::new(cluster), Collection::<PersistentVolumeClaim>::new(cluster));
    let (control, queue) = PodControl::following(cluster, &sets.cache, StatefulSets::NAME);
    let history = History::following(cluster, &sets.cache, &queue, "controller.kubernetes.io/hash");
    // A pod may be waiting for the claim of its forerunner to go.
    let known = sets.cache.clone();
    claims.feed(&queue, move |delta| {
        let neighbours = if delta.is_gone() { known.under(&delta.object().key_beside("")) } else { Vec::new() };
        neighbours.into_iter().map(|set| set.key())
    });
    let clock = cluster.registry.clock.clone();
    spawn(Arc::new(StatefulSets { sets, claims, control, history, clock }), queue, cluster, tasks);
}

impl Controller for StatefulSets {
    const NAME: &'static str = "statefulset-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let set = self.sets.fresh(key)?;
        let Some((set, spec)) = set.as_deref().and_then(|set| Some((set, set.spec.as_ref()?))) else { return Ok(None) };
        let selector = claim::read_selector(&spec.selector)?;
        let belongs =
            |pod: &Pod| members::ordinal(set, pod).is_some() && selector.matches(pod.metadata.labels.as_ref());
        let pods = claim::claim_where(set, &belongs, &self.control.pods).await?;
        let collisions = set.status.as_ref().and_then(|status| status.collision_count);
        let Some(revisions) = self.history.record(set, &selector, &spec.template, collisions).await? else {
            return Ok(None);
        };
        let availability = Availability::new(spec.min_ready_seconds, self.clock.now());
        let members = Members::new(set, spec, &revisions, &pods, availability);
        let outcome = if set.is_deleting() { Ok(()) } else { self.advance(&members).await };

        // Counted afresh, or a client would see a rollout as done while its first pod was being replaced.
        let pods = self.control.pods.find(claim::BY_CONTROLLER, set.uid());
        let members = Members::new(set, spec, &revisions, &pods, availability);
        self.sets.edit(set, Part::Status, |object: &mut Value| members.write_status(&mut object["status"])).await?;
        let in_use = pods.iter().filter_map(|pod| pod.label(REVISION_LABEL)).chain([members.current.name()]).collect();
        self.history.trim(&revisions, spec.revision_history_limit, in_use).await?;
        outcome.map(|()| availability.next(&pods))
    }
}

impl StatefulSets {
    async fn advance(&self, members: &Members<'_>) -> ApiResult<()> {
        // Before any pod goes, so that its claims share its fate.
        for (ordinal, pod) in &members.pods {
            if phase(pod) == "Pending" && members.is_wanted(*ordinal) && !pod.is_deleting() {
                self.provide_claims(members, *ordinal).await?;
            }
            self.assign_claims(members, *ordinal, pod).await?;
        }
        let (mut moves, mut size) = (members.moves().into_iter(), 1);
        while moves.len() > 0 {
            let batch: Vec<_> = moves.by_ref().take(size).map(|step| self.take(members, step)).collect();
            first_failure(join_all(batch).await)?;
            size *= 2;
        }
        Ok(())
    }

    async fn take(&self, members: &Members<'_>, step: Move<'_>) -> ApiResult<()> {
        let (set, pods) = (members.set, &self.control.pods);
        match step {
            Move::Create(ordinal) if self.provide_claims(members, ordinal).await? => {
                let outcome = pods.create(set.namespace(), members.new_pod(ordinal)).await.map(drop);
                let action = format!("create Pod {} in StatefulSet {}", members.pod_name(ordinal), set.name());
                self.report(set, &action, "successful", outcome).await
            }
            Move::Create(_) => Ok(()),
            Move::Delete(pod) => {
                let subject = || format!("StatefulSet {} is recreating", set.key());
                let note = match phase(pod) {
                    "Failed" => {
                        Note::warning("RecreatingFailedPod", format!("{} failed Pod {}", subject(), pod.name()))
                    }
                    _ => {
                        Note::normal("RecreatingTerminatedPod", format!("{} terminated Pod {}", subject(), pod.name()))
                    }
                };
                if members.must_restart(pod) {
                    self.control.recorder.record(set, note).await;
                }
                let action = format!("delete Pod {} in StatefulSet {}", pod.name(), set.name());
                self.report(set, &action, "successful", pods.delete(pod).await).await
            }
        }
    }

    /// Records how an action that begins with "create" or "delete" went, and passes that on.
    async fn report(&self, set: &StatefulSet, action: &str, done: &str, outcome: ApiResult<()>) -> ApiResult<()> {
        let [success, failure] = match action.starts_with("create") {
            true => ["SuccessfulCreate", "FailedCreate"],
            false => ["SuccessfulDelete", "FailedDelete"],
        };
        let note = match &outcome {
            Ok(()) => Note::normal(success, format!("{action} {done}")),
            Err(cause) if cause.is_stale() => return outcome,
            Err(cause) => Note::warning(failure, format!("{action} failed error: {cause}")),
        };
        self.control.recorder.record(set, note).await;
        outcome
    }
}
