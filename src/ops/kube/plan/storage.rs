//! The claims and volumes of a plan.
//!
//! A new claim that would be bound at once has no volume yet to judge nodes by. So here every class waits for the first
//! pod, and such a claim allows any node where a volume could be found or made for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim};
use k8s_openapi::api::storage::v1::StorageClass;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::{Value, json};

use super::{typed, uid_of};
use crate::error::Result;
use crate::informer::Watched;
use crate::model::kube::edit::Edit;
use crate::model::kube::volume::{self, BIND_COMPLETED, NO_PROVISIONER};
use crate::scheduler::{Cache, Object};

/// Each by its key.
#[derive(Default)]
pub(super) struct Storage {
    /// Whether the cluster's own could be read.
    pub(super) is_known: bool,
    claims: BTreeMap<String, Arc<PersistentVolumeClaim>>,
    new_claims: BTreeMap<String, PersistentVolumeClaim>,
    volumes: BTreeMap<String, Arc<PersistentVolume>>,
    classes: BTreeMap<String, StorageClass>,
}

impl Storage {
    pub(super) fn new(is_known: bool) -> Self {
        Self { is_known, ..Self::default() }
    }

    pub(super) fn add_claim(&mut self, claim: Arc<PersistentVolumeClaim>) {
        self.claims.insert(claim.key(), claim);
    }

    /// One that exists stays as it is.
    pub(super) fn add_volume(&mut self, volume: Arc<PersistentVolume>) {
        self.volumes.entry(volume.key()).or_insert(volume);
    }

    pub(super) fn set_class(&mut self, class: &StorageClass) {
        self.classes.insert(class.key(), class.clone());
    }

    pub(super) fn plan_claim(&mut self, claim: PersistentVolumeClaim) {
        if !self.claims.contains_key(&claim.key()) {
            self.new_claims.entry(claim.key()).or_insert(claim);
        }
    }

    /// Those that controllers would make for a pod: of its ephemeral volumes, and of its StatefulSet's `templates`.
    pub(super) fn plan_claims_of(&mut self, pod: &Value, templates: &[Value]) -> Result<()> {
        let (namespace, name) = (pod["metadata"].text("namespace"), pod["metadata"].text("name"));
        let owner = json!([{"apiVersion": "v1", "kind": "Pod", "name": name, "uid": uid_of(pod)}]);
        let claim = |name: String, template: &Value| {
            let metadata = json!({"namespace": namespace, "name": name, "ownerReferences": owner,
                "annotations": template["metadata"]["annotations"]});
            typed::<PersistentVolumeClaim>(json!({"metadata": metadata, "spec": template["spec"]}))
        };
        for template in templates {
            self.plan_claim(claim(format!("{}-{name}", template["metadata"].text("name")), template)?);
        }
        for volume in pod["spec"].items("volumes").iter().filter(|volume| volume.get("ephemeral").is_some()) {
            let own = claim(format!("{name}-{}", volume.text("name")), &volume["ephemeral"]["volumeClaimTemplate"])?;
            // An old one goes with the pod that this one replaces.
            self.claims.remove(&own.key());
            self.plan_claim(own);
        }
        Ok(())
    }

    pub(super) fn fill(mut self, cache: &mut Cache) {
        for mut claim in self.claims.into_values() {
            // One that should have been bound at once is stuck, and naming a volume keeps it so.
            if !self.classes.get(volume::class_of(&claim)).is_some_and(volume::waits_for_consumer) {
                Arc::make_mut(&mut claim)
                    .spec
                    .get_or_insert_default()
                    .volume_name
                    .get_or_insert_with(|| "?".to_owned());
            }
            cache.hear(Object::Claim(claim), false);
        }
        let default = volume::default_class(self.classes.values()).map(str::to_owned);
        for mut claim in self.new_claims.into_values() {
            let spec = claim.spec.get_or_insert_default();
            spec.storage_class_name = spec.storage_class_name.take().or(default.clone());
            if spec.volume_name.is_some() {
                claim.metadata.annotations.get_or_insert_default().insert(BIND_COMPLETED.to_owned(), "yes".to_owned());
            }
            // A class that does not exist can still pair a claim with a volume made by hand.
            let name = volume::class_of(&claim).to_owned();
            self.classes.entry(name.clone()).or_insert_with(|| StorageClass {
                metadata: ObjectMeta { name: Some(name), ..ObjectMeta::default() },
                provisioner: NO_PROVISIONER.to_owned(),
                ..StorageClass::default()
            });
            cache.hear(Object::Claim(Arc::new(claim)), false);
        }
        self.volumes.into_values().for_each(|volume| cache.hear(Object::Volume(volume), false));
        for class in self.classes.into_values() {
            let waiting = StorageClass { volume_binding_mode: Some("WaitForFirstConsumer".to_owned()), ..class };
            cache.hear(Object::Class(Arc::new(waiting)), false);
        }
    }
}
