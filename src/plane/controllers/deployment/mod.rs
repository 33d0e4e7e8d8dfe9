//! Turns a Deployment into ReplicaSets, and moves the pods from the old ones to the newest.

mod revisions;
mod rollout;
mod status;

use std::sync::Arc;

use k8s_openapi::api::apps::v1::{Deployment, DeploymentSpec, ReplicaSet};
use serde_json::Value;
use tokio::task::JoinSet;

use super::claim::{self, BY_CONTROLLER};
use super::{Cluster, Collection, Controller, Next, Note, Recorder, Typed, spawn};
use crate::informer::Watched;
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::has_finished;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use revisions::Revisions;
use rollout::{Bounds, Size};

struct Deployments {
    cluster: Arc<Cluster>,
    deployments: Collection<Deployment>,
    sets: Collection<ReplicaSet>,
    recorder: Recorder,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (deployments, sets) = (Collection::<Deployment>::new(cluster), Collection::<ReplicaSet>::new(cluster));
    let (queue, known_sets) = (deployments.queue(), sets.cache.clone());
    claim::follow(&deployments.cache, &sets, &queue, |_| true);
    // Recreate waits for the last old pod to end, which no ReplicaSet's status shows.
    cluster.pods.index(claim::indexer());
    cluster.pods.feed(&queue, move |delta| {
        let ended = Some(delta.object()).filter(|pod| delta.is_gone() || has_finished(pod))?;
        known_sets.get(&ended.controller_key::<ReplicaSet>()?)?.controller_key::<Deployment>()
    });
    let recorder = Recorder::new(&cluster.registry, Deployments::NAME);
    spawn(Arc::new(Deployments { cluster: cluster.clone(), deployments, sets, recorder }), queue, cluster, tasks);
}

impl Controller for Deployments {
    const NAME: &'static str = "deployment-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let Some(deployment) = self.deployments.fresh(key)? else { return Ok(None) };
        let Some(spec) = &deployment.spec else { return Ok(None) };
        let sets = claim::claim(&*deployment, &claim::read_selector(&spec.selector)?, &self.sets).await?;
        let before = Revisions::sort(spec, sets);
        let outcome = if deployment.is_deleting() { Ok(()) } else { self.advance(&deployment, spec, &before).await };

        let revisions = Revisions::sort(spec, self.sets.find(BY_CONTROLLER, deployment.uid()));
        let report = status::Report {
            deployment: &deployment,
            spec,
            revisions: &revisions,
            created: before.current.is_none() && revisions.current.is_some(),
            now: self.cluster.registry.clock.now(),
        };
        let written = self.deployments.edit(&deployment, Part::Status, |object| report.write(object)).await?;
        outcome?;
        Ok(report.deadline(&serde_json::from_slice::<Value>(&written.bytes)?["status"]))
    }
}

impl Deployments {
    /// Takes one step. What it changes brings the Deployment back for the next.
    async fn advance(&self, deployment: &Deployment, spec: &DeploymentSpec, revisions: &Revisions) -> ApiResult<()> {
        let (bounds, Revisions { current, old }) = (Bounds::of(spec), revisions);
        let new_size = current.as_deref().map(Size::of);
        let old_sizes: Vec<_> = old.iter().map(|set| Size::of(set)).collect();
        let resized = revisions.all().any(|set| Size::of(set).is_for_other_than(bounds));
        let step = if spec.paused == Some(true) || resized {
            rollout::scale(bounds, new_size, &old_sizes)
        } else if bounds.recreate {
            rollout::recreate(bounds, &old_sizes, old.iter().any(|set| self.has_live_pods(set)))
        } else {
            rollout::rolling(bounds, new_size.unwrap_or_default(), &old_sizes)
        };

        for ((set, was), size) in old.iter().zip(old_sizes).zip(step.old) {
            if was.wanted != size || was.is_for_other_than(bounds) {
                self.update_set(deployment, set, size, &|set| revisions::resize(set, size, bounds)).await?;
            }
        }
        match (current, step.new) {
            (Some(set), Some(size)) => {
                self.update_set(deployment, set, size, &|set| revisions.promote(deployment, spec, set, size)).await?;
            }
            (None, Some(size)) => self.create_set(deployment, spec, revisions, size).await?,
            (_, None) => {}
        }
        if spec.paused == Some(true) || revisions.have_settled(bounds) {
            for set in revisions.beyond_history(spec) {
                self.sets.delete(set).await?;
            }
        }
        Ok(())
    }

    fn has_live_pods(&self, set: &ReplicaSet) -> bool {
        set.status.as_ref().is_none_or(|status| status.observed_generation < set.metadata.generation)
            || self.cluster.pods.find(BY_CONTROLLER, set.uid()).iter().any(|pod| !has_finished(pod))
    }

    async fn create_set(
        &self,
        deployment: &Deployment,
        spec: &DeploymentSpec,
        revisions: &Revisions,
        size: i64,
    ) -> ApiResult<()> {
        let mut set = revisions::new_set(deployment, spec);
        let name = set["metadata"].text("name").to_owned();
        if self.sets.get(&deployment.key_beside(&name)).is_some() {
            // Another template has this hash; counting the collision gives ours a new one.
            let collisions = revisions::collisions(deployment) + 1;
            let count = |object: &mut Value| object["status"].set("collisionCount", collisions);
            return self.deployments.edit(deployment, Part::Status, count).await.map(drop);
        }
        revisions.promote(deployment, spec, &mut set, size);
        let outcome = self.sets.create(deployment.namespace(), set).await;
        match &outcome {
            Ok(_) => self.report_scaling(deployment, &name, 0, size).await,
            Err(failure) if failure.is_stale() => {}
            Err(failure) => {
                let message = format!("Failed to create new replica set {name:?}: {failure}");
                self.recorder.record(deployment, Note::warning("ReplicaSetCreateError", message)).await;
            }
        }
        outcome.map(drop)
    }

    async fn update_set(
        &self,
        deployment: &Deployment,
        set: &ReplicaSet,
        size: i64,
        edit: &(dyn Fn(&mut Value) + Sync),
    ) -> ApiResult<()> {
        self.sets.edit(set, Part::Main, edit).await?;
        self.report_scaling(deployment, set.name(), Size::of(set).wanted, size).await;
        Ok(())
    }

    async fn report_scaling(&self, deployment: &Deployment, set: &str, from: i64, to: i64) {
        if from != to {
            let message =
                format!("Scaled {} replica set {set} from {from} to {to}", if to > from { "up" } else { "down" });
            self.recorder.record(deployment, Note::normal("ScalingReplicaSet", message)).await;
        }
    }
}
