//! Makes, grows and deletes simulated volumes, which hold nothing, as an external provisioner would.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim};
use k8s_openapi::api::storage::v1::StorageClass;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::phases::reclaim_policy;
use super::{
    PROVISIONED_BY, PROVISIONER, SELECTED_NODE, STORAGE, claim_phase, class_name, requests, size, volume_name,
    volume_phase,
};
use crate::informer::Watched;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, Part};
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Note, Recorder, Typed, spawn};
use crate::plane::store::Reader;

/// As `--disable` knows it.
pub(in crate::plane::controllers) const CONTROLLER: &str = "provisioner";
const DRIVER: &str = "simulated.cairn.local";
const HOSTNAME: &str = "kubernetes.io/hostname";

struct Provisioner {
    cluster: Arc<Cluster>,
    claims: Collection<PersistentVolumeClaim>,
    volumes: Collection<PersistentVolume>,
    classes: Api<StorageClass>,
    recorder: Recorder,
}

/// Gives a cluster that has no storage class a default one.
pub(crate) async fn ensure_class(cluster: &Cluster) -> ApiResult<()> {
    let registry = &cluster.registry;
    if cluster.runs(CONTROLLER) && registry.store.list(&registry.built_in::<StorageClass>().prefix("")).is_empty() {
        let annotations = json!({"storageclass.kubernetes.io/is-default-class": "true",
            "kubernetes.io/description": "Its volumes are simulated, and hold nothing."});
        let metadata = json!({"name": "standard", "annotations": annotations});
        let class = json!({"metadata": metadata, "provisioner": DRIVER, "allowVolumeExpansion": true});
        Api::<StorageClass>::new(registry).create("", class).await?;
    }
    Ok(())
}

/// One queue has both kinds: only a claim's key has a namespace.
pub(in crate::plane::controllers) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (claims, volumes) = (Collection::new(cluster), Collection::<PersistentVolume>::new(cluster));
    let (queue, registry) = (claims.queue(), &cluster.registry);
    volumes.feed(&queue, |delta| [delta.object().key()]);
    let (classes, recorder) = (Api::new(registry), Recorder::new(registry, DRIVER));
    spawn(
        Arc::new(Provisioner { cluster: cluster.clone(), claims, volumes, classes, recorder }),
        queue,
        cluster,
        tasks,
    );
}

impl Controller for Provisioner {
    const NAME: &'static str = CONTROLLER;

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        if !key.contains('/') {
            let is_spent =
                |it: &Arc<PersistentVolume>| volume_phase(it) == "Released" && reclaim_policy(it) == "Delete";
            if let Some(volume) = self.volumes.fresh(key)?.filter(|it| is_ours(it) && is_spent(it)) {
                self.volumes.delete(&volume).await?;
            }
        } else if let Some(claim) = self.claims.fresh(key)?.filter(|claim| !claim.is_deleting()) {
            match volume_name(&claim) {
                Some(name) => self.grow(&claim, name).await?,
                None if claim.annotation(PROVISIONER) == Some(DRIVER) => self.provision(&claim).await?,
                None => {}
            }
        }
        Ok(None)
    }
}

fn is_ours(volume: &PersistentVolume) -> bool {
    volume.annotation(PROVISIONED_BY) == Some(DRIVER)
}

impl Provisioner {
    async fn provision(&self, claim: &PersistentVolumeClaim) -> ApiResult<()> {
        let (name, class) =
            (format!("pvc-{}", claim.uid()), self.classes.get("", class_name(claim).unwrap_or_default())?);
        let (Some(class), Some(asked), None) = (class, &claim.spec, self.volumes.get(&name)) else { return Ok(()) };
        let mut spec = json!({
            "capacity": {STORAGE: requests(claim).and_then(|list| list.get(STORAGE))},
            "accessModes": asked.access_modes, "volumeMode": asked.volume_mode, "claimRef": claim.as_reference(),
            "volumeAttributesClassName": asked.volume_attributes_class_name, "storageClassName": class.name(),
            "persistentVolumeReclaimPolicy": class.reclaim_policy, "mountOptions": class.mount_options,
            "csi": {"driver": DRIVER, "volumeHandle": name},
        });
        let node = claim.annotation(SELECTED_NODE).and_then(|node| self.cluster.nodes.get(node));
        if let Some(host) = node.as_deref().and_then(|node| node.label(HOSTNAME)) {
            let term = json!({"matchExpressions": [{"key": HOSTNAME, "operator": "In", "values": [host]}]});
            spec.set("nodeAffinity", json!({"required": {"nodeSelectorTerms": [term]}}));
        }
        let metadata = json!({"name": name, "annotations": {PROVISIONED_BY: DRIVER}});
        self.volumes.create("", json!({"metadata": metadata, "spec": spec})).await?;
        let message = format!("Successfully provisioned volume {name}, which is simulated and holds nothing");
        self.recorder.record(claim, Note::normal("ProvisioningSucceeded", message)).await;
        Ok(())
    }

    async fn grow(&self, claim: &PersistentVolumeClaim, name: &str) -> ApiResult<()> {
        let granted = size(claim.status.as_ref().and_then(|status| status.capacity.as_ref()));
        let is_short = claim_phase(claim) == "Bound" && granted < size(requests(claim));
        if let Some(volume) = self.volumes.get(name).filter(|volume| is_short && is_ours(volume)) {
            let wanted = json!({STORAGE: requests(claim).and_then(|list| list.get(STORAGE))});
            self.volumes.edit(&volume, Part::Main, |it: &mut Value| it["spec"].set("capacity", wanted.clone())).await?;
            self.claims
                .edit(claim, Part::Status, |it: &mut Value| it["status"].set("capacity", wanted.clone()))
                .await?;
            self.recorder.record(claim, Note::normal("VolumeResizeSuccessful", "Resize volume succeeded")).await;
        }
        Ok(())
    }
}
