//! Moves a volume between Available, Bound and Released, and reclaims it by its policy.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim};
use serde_json::Value;
use tokio::task::JoinSet;

use super::binder::COMPONENT;
use super::{BOUND_BY_CONTROLLER, BY_CLAIM, PROVISIONED_BY, claimant, claimant_uid, volume_name, volume_phase};
use crate::informer::{Indexer, Watched};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Note, Recorder, Typed, spawn};

const NO_DELETER: &str = "error getting deleter volume plugin for volume: no volume plugin matched";

struct Phases {
    claims: Collection<PersistentVolumeClaim>,
    volumes: Collection<PersistentVolume>,
    recorder: Recorder,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (claims, volumes) = (Collection::<PersistentVolumeClaim>::new(cluster), Collection::new(cluster));
    volumes.index(Indexer { name: BY_CLAIM, values: |volume| claimant(volume).into_iter().collect() });
    let (queue, known) = (volumes.queue(), volumes.cache.clone());
    claims.feed(&queue, move |delta| known.find(BY_CLAIM, &delta.object().key()).into_iter().map(|it| it.key()));
    let recorder = Recorder::new(&cluster.registry, COMPONENT);
    spawn(Arc::new(Phases { claims, volumes, recorder }), queue, cluster, tasks);
}

pub(super) fn reclaim_policy(volume: &PersistentVolume) -> &str {
    volume.spec.as_ref().and_then(|spec| spec.persistent_volume_reclaim_policy.as_deref()).unwrap_or_default()
}

impl Controller for Phases {
    const NAME: &'static str = "persistentvolume-phases";

    async fn sync(&self, name: &str) -> ApiResult<Next> {
        let Some(volume) = self.volumes.fresh(name)? else { return Ok(None) };
        let (Some(key), Some(uid)) = (claimant(&volume), claimant_uid(&volume)) else {
            return self.enter(&volume, "Available", None).await;
        };
        let claim = self.claims.fresh(&key)?.filter(|claim| claim.uid() == uid);
        let was_made = volume.annotation(PROVISIONED_BY).is_some();
        match claim.as_deref().map(volume_name) {
            // The binder is half way.
            Some(None) => Ok(None),
            Some(Some(chosen)) if chosen == name => self.enter(&volume, "Bound", None).await,
            Some(Some(_)) if !was_made || reclaim_policy(&volume) != "Delete" => self.unbind(&volume).await,
            _ => match reclaim_policy(&volume) {
                "Recycle" => {
                    self.recorder.record(&*volume, Note::normal("VolumeRecycled", "Volume recycled")).await;
                    self.unbind(&volume).await
                }
                // Whoever provisioned a volume deletes it. Of the others, only one under /tmp can be.
                "Delete" if !was_made => match volume.spec.as_ref().and_then(|spec| spec.host_path.as_ref()) {
                    Some(folder) if folder.path.starts_with("/tmp/") => {
                        self.enter(&volume, "Released", None).await?;
                        self.volumes.delete(&volume).await.map(|()| None)
                    }
                    _ => self.enter(&volume, "Failed", Some(NO_DELETER)).await,
                },
                _ => self.enter(&volume, "Released", None).await,
            },
        }
    }
}

impl Phases {
    async fn enter(&self, volume: &PersistentVolume, phase: &str, failure: Option<&str>) -> ApiResult<Next> {
        if volume_phase(volume) != phase {
            let write = |object: &mut Value| {
                object["status"].set("phase", phase);
                object["status"].set("message", failure);
            };
            self.volumes.edit_seen(volume, Part::Status, write).await?;
            if let Some(message) = failure {
                self.recorder.record(volume, Note::warning("VolumeFailedDelete", message)).await;
            }
        }
        Ok(None)
    }

    /// A volume that the user kept for a claim stays kept for that name.
    async fn unbind(&self, volume: &PersistentVolume) -> ApiResult<Next> {
        let free = |object: &mut Value| {
            object["metadata"]["annotations"].set(BOUND_BY_CONTROLLER, Value::Null);
            match volume.annotation(BOUND_BY_CONTROLLER) {
                Some(_) => object["spec"].set("claimRef", Value::Null),
                None => object["spec"]["claimRef"].set("uid", Value::Null),
            }
        };
        self.volumes.edit_seen(volume, Part::Main, free).await.map(|_| None)
    }
}
