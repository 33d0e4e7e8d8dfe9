//! Has a driver make, grow and delete a volume.

use k8s_openapi::api::core::v1::{
    CSIPersistentVolumeSource, NodeSelector, NodeSelectorRequirement, NodeSelectorTerm, PersistentVolume,
    PersistentVolumeClaim, PersistentVolumeClaimSpec, PersistentVolumeSpec, SecretReference, VolumeNodeAffinity,
};
use k8s_openapi::api::storage::v1::StorageClass;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::driver::Profile;
use super::messages::*;
use super::parameters::{Parameters, RESERVED};
use super::{Outcome, Refusal, Volumes, capability, is_built_in, main_capability, source_of};
use crate::model::kube::volume::requested;
use crate::plane::apiserver::registry::Api;
use crate::plane::controllers::Typed;

/// On a volume, since its class may be gone by the time that it is deleted.
const DELETION_SECRET: [&str; 2] = [
    "volume.kubernetes.io/provisioner-deletion-secret-name",
    "volume.kubernetes.io/provisioner-deletion-secret-namespace",
];

impl Volumes {
    /// Returns the volume as it is to be stored, less what ties it to the claim.
    pub(in crate::plane) async fn create(
        &self,
        name: &str,
        claim: &PersistentVolumeClaim,
        class: &StorageClass,
    ) -> Outcome<PersistentVolume> {
        let (driver, asked) = (self.driver(&class.provisioner)?, claim.spec.clone().unwrap_or_default());
        let profile = driver.profile().await?;
        let (given, content_source) = if is_built_in(&class.provisioner) {
            // It stands in for any cloud's driver, whatever that one's classes and claims ask for.
            (Map::new(), None)
        } else {
            check_request(&asked, profile)?;
            (class.parameters.clone().unwrap_or_default(), self.original(claim, class, profile)?)
        };
        let Parameters { for_driver: mut parameters, secret, source } = Parameters::read(given, claim, name)?;
        let facts = [("pv/name", name), ("pvc/name", claim.name()), ("pvc/namespace", claim.namespace())];
        parameters.extend(facts.map(|(key, value)| (format!("{RESERVED}{key}"), value.to_owned())));
        let spec = PersistentVolumeSpec {
            access_modes: asked.access_modes,
            volume_mode: asked.volume_mode,
            volume_attributes_class_name: asked.volume_attributes_class_name,
            storage_class_name: class.metadata.name.clone(),
            persistent_volume_reclaim_policy: class.reclaim_policy.clone(),
            mount_options: class.mount_options.clone(),
            csi: Some(source.clone()),
            ..Default::default()
        };
        let here = |topology: &Topology| vec![topology.clone()];
        let topology = profile.info.topology.as_ref().filter(|topology| !topology.segments.is_empty());
        let request = CreateVolume {
            name: name.to_owned(),
            capacity_range: Some(CapacityRange { required_bytes: requested(claim) }),
            volume_capabilities: spec.access_modes.iter().flatten().map(|mode| capability(&spec, mode)).collect(),
            parameters,
            secrets: self.secrets(secret.as_ref())?,
            content_source,
            accessibility: topology.map(|it| TopologyRequirement { requisite: here(it), preferred: here(it) }),
        };
        let made = driver.channel.call(request).await?.volume.filter(|made| !made.volume_id.is_empty());
        let made = made.ok_or_else(|| Refusal("the driver answered CreateVolume with no volume id".into()))?;
        let spec = PersistentVolumeSpec {
            capacity: Some([("storage".to_owned(), granted(claim, made.capacity_bytes)?)].into()),
            node_affinity: affinity(&made.accessible_topology),
            csi: Some(CSIPersistentVolumeSource {
                driver: class.provisioner.clone(),
                volume_handle: made.volume_id,
                volume_attributes: Some(made.volume_context).filter(|context| !context.is_empty()),
                ..source
            }),
            ..spec
        };
        let kept = secret.into_iter().flat_map(|secret| [secret.name, secret.namespace]).flatten();
        let annotations = Some(DELETION_SECRET.map(str::to_owned).into_iter().zip(kept).collect());
        let metadata = ObjectMeta { name: Some(name.to_owned()), annotations, ..Default::default() };
        Ok(PersistentVolume { metadata, spec: Some(spec), status: None })
    }

    /// The volume that the claim wants a clone of.
    fn original(
        &self,
        claim: &PersistentVolumeClaim,
        class: &StorageClass,
        profile: &Profile,
    ) -> Outcome<Option<ContentSource>> {
        let Some(spec) = &claim.spec else { return Ok(None) };
        let (kind, name) = match (&spec.data_source, &spec.data_source_ref) {
            (Some(source), _) => (&source.kind, &source.name),
            (None, Some(source)) if source.namespace.is_none() => (&source.kind, &source.name),
            (None, Some(_)) => return Err(Refusal("a data source in another namespace is not supported".into())),
            (None, None) => return Ok(None),
        };
        if kind != "PersistentVolumeClaim" {
            return Err(Refusal(format!("a {kind} as data source is not supported; only another claim is")));
        }
        if !profile.controller.has(can::CLONE) {
            return Err(Refusal("the driver does not clone volumes".into()));
        }
        let original = self.volume_of(claim.namespace(), name)?;
        let (_, source) = source_of(&original)?;
        if source.driver != class.provisioner {
            return Err(Refusal(format!("claim {name:?} cannot be cloned: its driver is {}", source.driver)));
        }
        Ok(Some(ContentSource { volume: Some(VolumeSource { volume_id: source.volume_handle.clone() }) }))
    }

    fn volume_of(&self, namespace: &str, name: &str) -> Outcome<std::sync::Arc<PersistentVolume>> {
        let claim = Api::<PersistentVolumeClaim>::new(&self.registry).get(namespace, name)?;
        let claim = claim.filter(|claim| crate::plane::controllers::claim_phase(claim) == "Bound");
        let volume = claim.and_then(|claim| claim.spec.as_ref()?.volume_name.clone()).unwrap_or_default();
        let volume = Api::new(&self.registry).get("", &volume)?;
        volume.ok_or_else(|| Refusal(format!("claim {name:?} does not exist or is not bound")))
    }

    pub(in crate::plane) async fn delete(&self, volume: &PersistentVolume) -> Outcome<()> {
        let (_, source) = source_of(volume)?;
        let _turn = self.lock(volume.name()).await;
        if !self.mounts.of(volume.name()).pods().is_empty() {
            return Err(Refusal(format!("persistentvolume {} is still mounted by a pod", volume.name())));
        }
        let [name, namespace] = DELETION_SECRET.map(|key| volume.annotation(key).map(str::to_owned));
        let secret = SecretReference { name, namespace };
        let secrets = self.secrets(Some(&secret).filter(|it| it.name.as_deref() != Some("")))?;
        let request = DeleteVolume { volume_id: source.volume_handle.clone(), secrets };
        Ok(self.driver(&source.driver)?.channel.call(request).await?)
    }

    /// Returns the new size, and whether the file system has it too: some grow only while a pod has them.
    pub(in crate::plane) async fn expand(
        &self,
        volume: &PersistentVolume,
        claim: &PersistentVolumeClaim,
    ) -> Outcome<(Quantity, bool)> {
        let (spec, source) = source_of(volume)?;
        let (driver, _turn) = (self.driver(&source.driver)?, self.lock(volume.name()).await);
        let (profile, required_bytes) = (driver.profile().await?, requested(claim));
        let (volume_id, capacity_range) = (source.volume_handle.clone(), Some(CapacityRange { required_bytes }));
        let expanded = if profile.controller.has(can::EXPAND) {
            let request = ControllerExpandVolume {
                volume_id: volume_id.clone(),
                capacity_range: capacity_range.clone(),
                secrets: self.secrets(source.controller_expand_secret_ref.as_ref())?,
                volume_capability: main_capability(spec),
            };
            driver.channel.call(request).await?
        } else if profile.node.has(can::EXPAND_ON_NODE) {
            Expanded { capacity_bytes: required_bytes, node_expansion_required: true }
        } else {
            return Err(Refusal("the driver does not expand volumes".into()));
        };
        let (size, mount) = (granted(claim, expanded.capacity_bytes)?, self.mounts.of(volume.name()));
        let Some(pod) = mount.pods().pop().filter(|_| expanded.node_expansion_required) else {
            return Ok((size, !expanded.node_expansion_required));
        };
        let request = NodeExpandVolume {
            volume_id,
            volume_path: mount.target(&pod).display().to_string(),
            capacity_range,
            staging_path: mount.staging_for(profile),
            volume_capability: main_capability(spec),
            secrets: self.secrets(source.node_expand_secret_ref.as_ref())?,
        };
        driver.channel.call(request).await?;
        Ok((size, true))
    }
}

fn check_request(asked: &PersistentVolumeClaimSpec, profile: &Profile) -> Outcome<()> {
    let objections = [
        (!profile.controller.has(can::CREATE), "the driver does not create volumes"),
        (asked.selector.is_some(), "claim Selector is not supported"),
        (asked.volume_attributes_class_name.is_some(), "volumeAttributesClassName is not supported"),
    ];
    objections.into_iter().find(|(holds, _)| *holds).map_or(Ok(()), |(_, cause)| Err(Refusal(cause.into())))
}

/// A driver may round up, or say 0 for a size that it does not know.
fn granted(claim: &PersistentVolumeClaim, bytes: i64) -> Outcome<Quantity> {
    let wanted = requested(claim);
    if bytes != 0 && bytes < wanted {
        return Err(Refusal(format!("the driver gave {bytes} bytes, less than the {wanted} requested")));
    }
    let as_asked = claim.spec.as_ref().and_then(|spec| spec.resources.as_ref()?.requests.as_ref()?.get("storage"));
    let units = [(40, "Ti"), (30, "Gi"), (20, "Mi"), (10, "Ki")];
    let (shift, unit) = units.into_iter().find(|(shift, _)| bytes.trailing_zeros() >= *shift).unwrap_or((0, ""));
    Ok(as_asked.filter(|_| bytes <= wanted).cloned().unwrap_or_else(|| Quantity(format!("{}{unit}", bytes >> shift))))
}

fn affinity(places: &[Topology]) -> Option<VolumeNodeAffinity> {
    let is = |(key, value): (&String, &String)| NodeSelectorRequirement {
        key: key.clone(),
        operator: "In".into(),
        values: Some(vec![value.clone()]),
    };
    let terms = places.iter().filter(|place| !place.segments.is_empty()).map(|place| NodeSelectorTerm {
        match_expressions: Some(place.segments.iter().map(is).collect()),
        match_fields: None,
    });
    let required = NodeSelector { node_selector_terms: terms.collect() };
    (!required.node_selector_terms.is_empty()).then_some(VolumeNodeAffinity { required: Some(required) })
}
