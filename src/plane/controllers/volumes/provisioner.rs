//! Has the node's CSI drivers make, grow and delete volumes, as their external provisioner and resizer would.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim};
use k8s_openapi::api::storage::v1::StorageClass;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::phases::reclaim_policy;
use super::{
    PROVISIONED_BY, PROVISIONER, SELECTED_NODE, STORAGE, claim_keys, claim_phase, class_name, requests, size,
    volume_name, volume_phase,
};
use crate::informer::Watched;
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::registry::{Api, Part};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Note, Recorder, Typed, spawn};
use crate::plane::node::csi::{HOST_PATH, Refusal, is_built_in};
use crate::plane::store::Reader;

/// As `--disable` knows it.
pub(in crate::plane::controllers) const CONTROLLER: &str = "provisioner";
const HOSTNAME: &str = "kubernetes.io/hostname";
/// Holds a volume that is deleted before its claim until its data is gone too.
const FINALIZER: &str = "external-provisioner.volume.kubernetes.io/finalizer";
const RESIZE_PENDING: &str = "FileSystemResizePending";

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
            "kubernetes.io/description": "Its volumes are folders beside the plane's state."});
        let metadata = json!({"name": "standard", "annotations": annotations});
        let class = json!({"metadata": metadata, "provisioner": HOST_PATH, "allowVolumeExpansion": true});
        Api::<StorageClass>::new(registry).create("", class).await?;
    }
    Ok(())
}

/// One queue has both kinds: only a claim's key has a namespace.
pub(in crate::plane::controllers) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (claims, volumes) = (Collection::new(cluster), Collection::<PersistentVolume>::new(cluster));
    let (queue, registry) = (claims.queue(), &cluster.registry);
    volumes.feed(&queue, |delta| [delta.object().key()]);
    // A file system may be waiting for a pod in order to grow.
    cluster.pods.feed(&queue, |delta| {
        let moved = delta.alters(|pod| pod.status.as_ref().map(|status| &status.phase));
        if moved { claim_keys(delta.object()) } else { Vec::new() }
    });
    let (classes, recorder) = (Api::new(registry), Recorder::new(registry, "csi-provisioner"));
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
            if let Some(volume) = self.volumes.fresh(key)?.filter(|it| self.is_ours(it.annotation(PROVISIONED_BY))) {
                Box::pin(self.reclaim(&volume)).await?;
            }
        } else if let Some(claim) = self.claims.fresh(key)?.filter(|claim| !claim.is_deleting()) {
            match volume_name(&claim) {
                Some(name) => Box::pin(self.grow(&claim, name)).await?,
                None if self.is_ours(claim.annotation(PROVISIONER)) => Box::pin(self.provision(&claim)).await?,
                None => {}
            }
        }
        Ok(None)
    }
}

impl Provisioner {
    fn is_ours(&self, driver: Option<&str>) -> bool {
        driver.is_some_and(|driver| self.cluster.volumes.has_driver(driver))
    }

    /// Makes a driver's refusal an event, and a failure that is tried again.
    async fn reported<T>(&self, on: &impl Typed, reason: &'static str, outcome: Result<T, Refusal>) -> ApiResult<T> {
        let cause = match outcome {
            Ok(value) => return Ok(value),
            Err(Refusal(cause)) => cause,
        };
        self.recorder.record(on, Note::warning(reason, &cause)).await;
        Err(ApiError::bad_request(cause))
    }

    async fn provision(&self, claim: &PersistentVolumeClaim) -> ApiResult<()> {
        let (name, class) =
            (format!("pvc-{}", claim.uid()), self.classes.get("", class_name(claim).unwrap_or_default())?);
        let class = class.filter(|class| self.is_ours(Some(&class.provisioner)));
        let (Some(class), None) = (class, self.volumes.get(&name)) else { return Ok(()) };
        let made = self.cluster.volumes.create(&name, claim, &class).await.map_err(|Refusal(cause)| {
            Refusal(format!("failed to provision volume with StorageClass {:?}: {cause}", class.name()))
        });
        let made = self.reported(claim, "ProvisioningFailed", made).await?;
        let mut volume = serde_json::to_value(&made)?;
        volume["metadata"]["annotations"].set(PROVISIONED_BY, class.provisioner.as_str());
        volume["metadata"].append("finalizers", FINALIZER);
        volume["spec"].set("claimRef", claim.as_reference());
        let node = claim.annotation(SELECTED_NODE).and_then(|node| self.cluster.nodes.get(node));
        let host = node.as_deref().and_then(|node| node.label(HOSTNAME));
        if let Some(host) = host.filter(|_| is_built_in(&class.provisioner)) {
            let term = json!({"matchExpressions": [{"key": HOSTNAME, "operator": "In", "values": [host]}]});
            volume["spec"].set("nodeAffinity", json!({"required": {"nodeSelectorTerms": [term]}}));
        }
        match self.volumes.create("", volume).await {
            Err(failure) if !failure.is_stale() => {
                // Nothing else knows of the volume, so nothing else would ever delete it.
                let refusal = self.cluster.volumes.delete(&made).await.and(Err(failure.into()));
                return self.reported(claim, "ProvisioningFailed", refusal).await;
            }
            stored => stored?,
        };
        let mut message = format!("Successfully provisioned volume {name}");
        if is_built_in(&class.provisioner) {
            message.push_str(", a folder on the node that simulated pods leave empty");
            if claim.spec.as_ref().is_some_and(|spec| spec.data_source.is_some() || spec.data_source_ref.is_some()) {
                let message = format!("{} copies no data source, so the volume starts empty", class.provisioner);
                self.recorder.record(claim, Note::warning("DataSourceIgnored", message)).await;
            }
        }
        self.recorder.record(claim, Note::normal("ProvisioningSucceeded", message)).await;
        Ok(())
    }

    async fn reclaim(&self, volume: &PersistentVolume) -> ApiResult<()> {
        let (phase, deletes) = (volume_phase(volume), reclaim_policy(volume) == "Delete");
        let is_held = volume.has_finalizer(FINALIZER);
        let is_spent = deletes && phase == "Released" && (is_held || !volume.is_deleting());
        if is_spent {
            self.reported(volume, "VolumeFailedDelete", self.cluster.volumes.delete(volume).await).await?;
        }
        let is_done = is_spent || (volume.is_deleting() && (!deletes || phase == "Available"));
        if is_spent && !volume.is_deleting() {
            self.volumes.delete(volume).await?;
        }
        if is_done && is_held {
            self.volumes.remove_finalizer(volume, FINALIZER).await?;
        }
        Ok(())
    }

    async fn grow(&self, claim: &PersistentVolumeClaim, name: &str) -> ApiResult<()> {
        let granted = size(claim.status.as_ref().and_then(|status| status.capacity.as_ref()));
        let is_short = claim_phase(claim) == "Bound" && granted < size(requests(claim));
        let is_ours = |volume: &PersistentVolume| {
            self.is_ours(volume.spec.as_ref().and_then(|spec| Some(spec.csi.as_ref()?.driver.as_str())))
        };
        let Some(volume) = self.volumes.get(name).filter(|volume| is_short && is_ours(volume)) else { return Ok(()) };
        let expanded = self.cluster.volumes.expand(&volume, claim).await;
        let (size, is_complete) = self.reported(claim, "VolumeResizeFailed", expanded).await?;
        let (capacity, now) = (json!({STORAGE: size}), self.cluster.registry.clock.now());
        self.volumes.edit(&volume, Part::Main, |it: &mut Value| it["spec"].set("capacity", capacity.clone())).await?;
        let report = |claim: &mut Value| {
            let status = &mut claim["status"];
            if is_complete {
                status.set("capacity", capacity.clone());
                status.keep("conditions", |condition| condition["type"] != RESIZE_PENDING);
            } else {
                let message = "The file system will grow when a pod mounts the volume";
                edit::set_condition(status, json!({"type": RESIZE_PENDING, "status": "True", "message": message}), now);
            }
        };
        self.claims.edit(claim, Part::Status, report).await?;
        if is_complete {
            self.recorder.record(claim, Note::normal("VolumeResizeSuccessful", "Resize volume succeeded")).await;
        }
        Ok(())
    }
}
