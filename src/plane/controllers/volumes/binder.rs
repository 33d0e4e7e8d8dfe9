//! Finds each claim a volume, or asks its class's provisioner for one.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim};
use k8s_openapi::api::storage::v1::StorageClass;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{PROVISIONER, claim_phase, claimant, claimant_uid, class_name, is_meant_for, phases, volume_name};
use crate::informer::{Informer, Watched};
use crate::model::kube::edit::Edit;
use crate::model::kube::volume::{
    BIND_COMPLETED, BOUND_BY_CONTROLLER, SELECTED_NODE, candidates, default_class, mismatch, waits_for_consumer,
};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Note, Recorder, Typed, spawn};

pub(super) const COMPONENT: &str = "persistentvolume-controller";
const BETA_PROVISIONER: &str = "volume.beta.kubernetes.io/storage-provisioner";

struct Binder {
    claims: Collection<PersistentVolumeClaim>,
    volumes: Collection<PersistentVolume>,
    classes: Arc<Informer<StorageClass>>,
    recorder: Recorder,
}

pub(in crate::plane::controllers) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (claims, volumes) = (Collection::new(cluster), Collection::<PersistentVolume>::new(cluster));
    let (queue, classes, known) = (claims.queue(), cluster.informer::<StorageClass>(), claims.cache.clone());
    let unbound = move || {
        let all = known.under("").into_iter();
        all.filter(|claim| claim_phase(claim) != "Bound").map(|claim| claim.key()).collect::<Vec<_>>()
    };
    let for_classes = unbound.clone();
    classes.feed(&queue, move |_| for_classes());
    volumes.feed(&queue, move |delta| {
        let mut keys = if claimant(delta.object()).is_none() { unbound() } else { Vec::new() };
        keys.extend(delta.states().filter_map(|volume| claimant(volume)));
        keys
    });
    let recorder = Recorder::new(&cluster.registry, COMPONENT);
    spawn(Arc::new(Binder { claims, volumes, classes, recorder }), queue, cluster, tasks);
    phases::start(cluster, tasks);
}

impl Controller for Binder {
    const NAME: &'static str = COMPONENT;

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let Some(claim) = self.claims.fresh(key)? else { return Ok(None) };
        let note = match volume_name(&claim) {
            Some(name) => self.follow(&claim, name).await?,
            None if claim.is_deleting() => None,
            None => self.search(&claim).await?,
        };
        if let Some(note) = note {
            self.recorder.record(&*claim, note).await;
        }
        Ok(None)
    }
}

impl Binder {
    /// For a claim that names its volume.
    async fn follow(&self, claim: &PersistentVolumeClaim, name: &str) -> ApiResult<Option<Note>> {
        let (volume, was_bound) = (self.volumes.fresh(name)?, claim.annotation(BIND_COMPLETED).is_some());
        let (reason, message) = match volume.as_deref() {
            Some(volume) if is_meant_for(volume, claim) => return self.bind(claim, volume).await,
            Some(volume) if claimant(volume).is_none() => match mismatch(volume, claim).filter(|_| !was_bound) {
                None => return self.bind(claim, volume).await,
                Some(cause) => ("VolumeMismatch", format!("Cannot bind to requested volume {name:?}: {cause}")),
            },
            Some(_) if was_bound => {
                ("ClaimMisbound", "Two claims are bound to the same volume, this one is bound incorrectly".into())
            }
            Some(_) => ("FailedBinding", format!("volume {name:?} already bound to a different claim.")),
            None if was_bound => {
                ("ClaimLost", "Bound claim has lost its PersistentVolume. Data on the volume is lost!".into())
            }
            None => return Ok(None),
        };
        if was_bound {
            self.claims.edit(claim, Part::Status, |it: &mut Value| it.set("status", json!({"phase": "Lost"}))).await?;
        }
        Ok((claim_phase(claim) != "Lost").then(|| Note::warning(reason, message)))
    }

    async fn search(&self, claim: &PersistentVolumeClaim) -> ApiResult<Option<Note>> {
        let class = class_name(claim).and_then(|name| self.classes.get(name));
        let waits = class.as_deref().is_some_and(waits_for_consumer);
        if let Some(volume) = self.best_match(claim, waits) {
            return self.bind(claim, &volume).await;
        }
        let note = match (class_name(claim), class) {
            _ if waits && claim.annotation(SELECTED_NODE).is_none() => {
                Note::normal("WaitForFirstConsumer", "waiting for first consumer to be created before binding")
            }
            (_, Some(class)) => return self.order(claim, &class.provisioner).await,
            (None, _) if let Some(default) = self.default_class() => {
                let assign = |object: &mut Value| object["spec"].set("storageClassName", default.as_str());
                return self.claims.edit_seen(claim, Part::Main, assign).await.map(|_| None);
            }
            (None | Some(""), _) => Note::normal(
                "FailedBinding",
                "no persistent volumes available for this claim and no storage class is set",
            ),
            (Some(name), _) => {
                Note::warning("ProvisioningFailed", format!("storageclass.storage.k8s.io {name:?} not found"))
            }
        };
        Ok(Some(note))
    }

    /// One that is kept for the claim, or else the smallest that suits it. If it waits, the scheduler chooses.
    fn best_match(&self, claim: &PersistentVolumeClaim, waits: bool) -> Option<PersistentVolume> {
        let all = self.volumes.under("");
        let open = all.iter().map(Arc::as_ref).filter(|volume| !waits || claimant(volume).is_some());
        let modes = |volume: &&PersistentVolume| volume.spec.as_ref()?.access_modes.as_ref().map(Vec::len);
        candidates(claim, open).into_iter().min_by_key(modes).cloned()
    }

    fn default_class(&self) -> Option<String> {
        default_class(self.classes.under("").iter().map(Arc::as_ref)).map(str::to_owned)
    }

    async fn order(&self, claim: &PersistentVolumeClaim, provisioner: &str) -> ApiResult<Option<Note>> {
        if provisioner.starts_with("kubernetes.io/") {
            let message = format!("no volume plugin matched name: {provisioner}");
            return Ok(Some(Note::warning("ProvisioningFailed", message)));
        }
        if claim.annotation(PROVISIONER) == Some(provisioner) {
            return Ok(None);
        }
        let ask = |object: &mut Value| {
            [PROVISIONER, BETA_PROVISIONER]
                .iter()
                .for_each(|key| object["metadata"]["annotations"].set(key, provisioner));
        };
        self.claims.edit(claim, Part::Main, ask).await?;
        let message = format!("Waiting for a volume to be created by the external provisioner '{provisioner}'");
        Ok(Some(Note::normal("ExternalProvisioning", message)))
    }

    /// The volume is written first and as it was seen, so of two claims that want it only one gets it.
    async fn bind(&self, claim: &PersistentVolumeClaim, volume: &PersistentVolume) -> ApiResult<Option<Note>> {
        if claimant_uid(volume).is_none() {
            let take = |object: &mut Value| {
                object["metadata"]["annotations"]
                    .default_to(BOUND_BY_CONTROLLER, claimant(volume).is_none().then_some("yes"));
                object["spec"].set("claimRef", claim.as_reference());
            };
            self.volumes.edit_seen(volume, Part::Main, take).await?;
        }
        if claim.annotation(BIND_COMPLETED).is_none() || volume_name(claim).is_none() {
            let complete = |object: &mut Value| {
                let annotations = &mut object["metadata"]["annotations"];
                annotations.default_to(BOUND_BY_CONTROLLER, volume_name(claim).is_none().then_some("yes"));
                annotations.set(BIND_COMPLETED, "yes");
                object["spec"].set("volumeName", volume.name());
            };
            self.claims.edit(claim, Part::Main, complete).await?;
        }
        if let Some(spec) = volume.spec.as_ref().filter(|_| claim_phase(claim) != "Bound") {
            self.volumes.edit(volume, Part::Status, |it: &mut Value| it["status"].set("phase", "Bound")).await?;
            let status = json!({"phase": "Bound", "accessModes": spec.access_modes, "capacity": spec.capacity,
                "currentVolumeAttributesClassName": spec.volume_attributes_class_name});
            self.claims.edit(claim, Part::Status, |it: &mut Value| it.set("status", status.clone())).await?;
        }
        Ok(None)
    }
}
