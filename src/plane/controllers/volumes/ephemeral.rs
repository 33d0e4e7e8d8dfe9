//! Makes the claims of a pod's generic ephemeral volumes. They go with the pod.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{PersistentVolumeClaim, PersistentVolumeClaimTemplate, Pod};
use serde_json::json;
use tokio::task::JoinSet;

use super::{BY_CLAIM, pods_by_claim};
use crate::informer::Watched;
use crate::plane::apiserver::ApiResult;
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Note, Recorder, Typed, spawn};

struct EphemeralVolumes {
    claims: Collection<PersistentVolumeClaim>,
    pods: Collection<Pod>,
    recorder: Recorder,
}

pub(in crate::plane::controllers) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (claims, queue, pods) =
        (Collection::<PersistentVolumeClaim>::new(cluster), Arc::default(), cluster.pods.clone());
    pods.index(pods_by_claim());
    pods.feed(&queue, |delta| templates(delta.object()).next().map(|_| delta.object().key()));
    claims.feed(&queue, move |delta| {
        let users = if delta.is_gone() { pods.find(BY_CLAIM, &delta.object().key()) } else { Vec::new() };
        users.into_iter().map(|pod| pod.key())
    });
    let recorder = Recorder::new(&cluster.registry, EphemeralVolumes::NAME);
    spawn(Arc::new(EphemeralVolumes { claims, pods: Collection::new(cluster), recorder }), queue, cluster, tasks);
}

/// Each with its volume's name.
fn templates(pod: &Pod) -> impl Iterator<Item = (&str, &PersistentVolumeClaimTemplate)> {
    let volumes = pod.spec.iter().flat_map(|spec| spec.volumes.iter().flatten());
    volumes.filter_map(|it| Some((it.name.as_str(), it.ephemeral.as_ref()?.volume_claim_template.as_ref()?)))
}

impl Controller for EphemeralVolumes {
    const NAME: &'static str = "ephemeral_volume";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let Some(pod) = self.pods.fresh(key)?.filter(|pod| !pod.is_deleting()) else { return Ok(None) };
        for (volume, template) in templates(&pod) {
            let (name, given) = (format!("{}-{volume}", pod.name()), template.metadata.clone().unwrap_or_default());
            let report = |cause| Note::warning("FailedBinding", format!("ephemeral volume {volume}: {cause}"));
            match self.claims.get(&pod.key_beside(&name)) {
                Some(claim) if claim.controller().is_some_and(|owner| owner.uid == pod.uid()) => {}
                Some(claim) => {
                    let cause = format!("PVC {} was not created for pod {key} (pod is not owner)", claim.key());
                    self.recorder.record(&*pod, report(cause)).await;
                }
                None => {
                    let metadata = json!({"name": name, "labels": given.labels, "annotations": given.annotations,
                        "ownerReferences": [pod.as_controller()]});
                    let claim = json!({"metadata": metadata, "spec": template.spec});
                    if let Err(failure) = self.claims.create(pod.namespace(), claim).await {
                        self.recorder.record(&*pod, report(format!("create PVC {name}: {failure}"))).await;
                        return Err(failure);
                    }
                }
            }
        }
        Ok(None)
    }
}
