//! Lets a deleted claim go once no pod uses it, and a deleted volume once no claim does.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim, Pod};
use tokio::task::JoinSet;

use super::{BY_CLAIM, claim_keys, pods_by_claim, volume_phase};
use crate::informer::Informer;
use crate::model::kube::pod::node_name;
use crate::plane::apiserver::ApiResult;
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Typed, spawn};

struct ClaimProtection {
    claims: Collection<PersistentVolumeClaim>,
    pods: Arc<Informer<Pod>>,
}

struct VolumeProtection {
    volumes: Collection<PersistentVolume>,
}

pub(in crate::plane::controllers) fn start_for_claims(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (claims, pods) = (Collection::new(cluster), cluster.pods.clone());
    let queue = claims.queue();
    pods.index(pods_by_claim());
    pods.feed(&queue, |delta| {
        if delta.alters(|pod| &pod.metadata.deletion_grace_period_seconds) {
            claim_keys(delta.object())
        } else {
            Vec::new()
        }
    });
    spawn(Arc::new(ClaimProtection { claims, pods }), queue, cluster, tasks);
}

pub(in crate::plane::controllers) fn start_for_volumes(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let volumes = Collection::new(cluster);
    let queue = volumes.queue();
    spawn(Arc::new(VolumeProtection { volumes }), queue, cluster, tasks);
}

impl Controller for ClaimProtection {
    const NAME: &'static str = "pvc-protection";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let Some(claim) = self.claims.fresh(key)?.filter(|claim| claim.is_deleting()) else { return Ok(None) };
        let uses = |pod: &Arc<Pod>| {
            // A pod that has stopped may be waiting for its own claim to go first.
            let has_stopped = pod.metadata.deletion_grace_period_seconds == Some(0);
            node_name(pod).is_some() && !(has_stopped && claim.controller_key::<Pod>().is_some())
        };
        if !self.pods.find(BY_CLAIM, key).iter().any(uses) {
            self.claims.remove_finalizer(&claim, "kubernetes.io/pvc-protection").await?;
        }
        Ok(None)
    }
}

impl Controller for VolumeProtection {
    const NAME: &'static str = "pv-protection";

    async fn sync(&self, name: &str) -> ApiResult<Next> {
        if let Some(volume) = self.volumes.fresh(name)?.filter(|it| it.is_deleting() && volume_phase(it) != "Bound") {
            self.volumes.remove_finalizer(&volume, "kubernetes.io/pv-protection").await?;
        }
        Ok(None)
    }
}
