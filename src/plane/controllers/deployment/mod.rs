//! Turns a Deployment into ReplicaSets, and moves the pods from the old ones to the newest.

mod revisions;
mod rollout;
mod status;

use std::sync::Arc;

use k8s_openapi::api::apps::v1::{Deployment, DeploymentSpec, ReplicaSet};
use serde_json::Value;
use tokio::task::JoinSet;

use super::claim::{self, BY_CONTROLLER};
use super::cluster::caught_up;
use super::{Cluster, Controller, Next, Note, Recorder, spawn, split_key};
use crate::informer::{Informer, Watched, WorkQueue, object_key};
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::has_finished;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, Part};
use revisions::Revisions;
use rollout::{Bounds, Size};

struct Deployments {
    cluster: Arc<Cluster>,
    deployments: Api<Deployment>,
    sets: Api<ReplicaSet>,
    known_sets: Arc<Informer<ReplicaSet>>,
    recorder: Recorder,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (registry, queue) = (&cluster.registry, Arc::<WorkQueue>::default());
    let known_sets = cluster.informer::<ReplicaSet>();
    claim::follow(&cluster.informer::<Deployment>(), &known_sets, &queue);
    cluster.pods.index(claim::indexer());
    // Recreate waits for the last old pod to go, which no ReplicaSet's status shows.
    let (sets, for_pods) = (known_sets.clone(), queue.clone());
    cluster.pods.on_change(move |delta| {
        let pod = &delta.object().metadata;
        if delta.is_gone()
            && let Some(owner) = claim::controller_of(pod)
            && let Some(set) = sets.get(&object_key(pod.namespace.as_deref(), &owner.name))
            && let Some(owner) = claim::controller_of(&set.metadata)
        {
            for_pods.add(object_key(pod.namespace.as_deref(), &owner.name));
        }
    });
    let recorder = Recorder::new(registry, Deployments::NAME);
    let controller = Deployments {
        cluster: cluster.clone(),
        deployments: Api::new(registry),
        sets: Api::new(registry),
        known_sets,
        recorder,
    };
    spawn(Arc::new(controller), queue, cluster, tasks);
}

impl Controller for Deployments {
    const NAME: &'static str = "deployment-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let (namespace, name) = split_key(key);
        let Some(deployment) = self.deployments.get(namespace, name)? else { return Ok(None) };
        let Some(spec) = &deployment.spec else { return Ok(None) };
        let sets = claim::claim(&*deployment, &spec.selector, &self.known_sets, &self.sets).await?;
        if deployment.metadata.deletion_timestamp.is_none() {
            self.advance(&deployment, spec, Revisions::sort(spec, sets)).await?;
        }

        let revisions = Revisions::sort(spec, self.known_sets.find(BY_CONTROLLER, deployment.uid()));
        let (now, mut next) = (self.cluster.registry.clock.now(), None);
        let write = |object: &mut Value| next = status::write(object, &deployment, spec, &revisions, now);
        self.deployments.edit(&deployment, Part::Status, write).await?;
        Ok(next)
    }
}

impl Deployments {
    /// Takes one step. What it changes brings the Deployment back for the next.
    async fn advance(&self, deployment: &Deployment, spec: &DeploymentSpec, revisions: Revisions) -> ApiResult<()> {
        let (bounds, Revisions { current, old }) = (Bounds::of(spec), &revisions);
        let (new_size, old_sizes) =
            (current.as_deref().map(Size::of), old.iter().map(|set| Size::of(set)).collect::<Vec<_>>());
        let step = if spec.paused == Some(true) {
            rollout::paused(bounds, new_size, &old_sizes)
        } else if bounds.recreate {
            rollout::recreate(bounds, &old_sizes, old.iter().any(|set| self.has_live_pods(set)))
        } else {
            rollout::rolling(bounds, new_size.unwrap_or_default(), &old_sizes)
        };

        for (set, size) in old.iter().zip(step.old).filter(|(set, size)| Size::of(set).wanted != *size) {
            self.update_set(deployment, set, size, |_| {}).await?;
        }
        match (current, step.new) {
            (Some(set), Some(size)) => {
                self.update_set(deployment, set, size, |set| revisions.promote(deployment, spec, set)).await?
            }
            (None, Some(size)) => self.create_set(deployment, spec, &revisions, size).await?,
            (_, None) => {}
        }
        for set in revisions.beyond_history(spec) {
            caught_up(&self.known_sets, self.sets.delete(set, None).await?.revision).await;
        }
        Ok(())
    }

    fn has_live_pods(&self, set: &ReplicaSet) -> bool {
        self.cluster.pods.find(BY_CONTROLLER, set.uid()).iter().any(|pod| !has_finished(pod))
    }

    async fn create_set(
        &self,
        deployment: &Deployment,
        spec: &DeploymentSpec,
        revisions: &Revisions,
        size: i64,
    ) -> ApiResult<()> {
        let namespace = deployment.metadata.namespace.as_deref().unwrap_or_default();
        let mut set = revisions::new_set(deployment, spec);
        let name = set["metadata"].text("name").to_owned();
        if self.sets.exists(namespace, &name) {
            // Another template has this hash; counting the collision gives ours a new one.
            let collisions = revisions::collisions(deployment) + 1;
            let count = |object: &mut Value| object["status"].set("collisionCount", collisions);
            return self.deployments.edit(deployment, Part::Status, count).await.map(drop);
        }
        set["spec"].set("replicas", size);
        revisions.promote(deployment, spec, &mut set);
        caught_up(&self.known_sets, self.sets.create(namespace, set).await?.revision).await;
        self.report_scaling(deployment, &name, 0, size).await;
        Ok(())
    }

    async fn update_set(
        &self,
        deployment: &Deployment,
        set: &ReplicaSet,
        size: i64,
        also: impl Fn(&mut Value) + Sync,
    ) -> ApiResult<()> {
        let edit = |object: &mut Value| {
            object["spec"].set("replicas", size);
            also(object);
        };
        caught_up(&self.known_sets, self.sets.edit(set, Part::Main, edit).await?.revision).await;
        self.report_scaling(deployment, set.metadata.name.as_deref().unwrap_or_default(), Size::of(set).wanted, size)
            .await;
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
