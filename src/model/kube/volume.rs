//! Which volume suits which claim.

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim};
use k8s_openapi::api::storage::v1::StorageClass;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::pod::resources::Amounts;
use super::selector::Selector;

/// On a claim: the node that its volume should be provisioned for.
pub(crate) const SELECTED_NODE: &str = "volume.kubernetes.io/selected-node";
pub(crate) const BIND_COMPLETED: &str = "pv.kubernetes.io/bind-completed";
pub(crate) const BOUND_BY_CONTROLLER: &str = "pv.kubernetes.io/bound-by-controller";
/// The provisioner of a class whose volumes are all made by hand.
pub(crate) const NO_PROVISIONER: &str = "kubernetes.io/no-provisioner";
const OLD_CLASS: &str = "volume.beta.kubernetes.io/storage-class";

fn annotation<'a>(metadata: &'a ObjectMeta, key: &str) -> Option<&'a str> {
    metadata.annotations.as_ref()?.get(key).map(String::as_str)
}

pub(crate) fn class_of(claim: &PersistentVolumeClaim) -> &str {
    annotation(&claim.metadata, OLD_CLASS).or_else(|| claim.spec.as_ref()?.storage_class_name.as_deref()).unwrap_or("")
}

pub(crate) fn is_bound(claim: &PersistentVolumeClaim) -> bool {
    let has_volume =
        claim.spec.as_ref().is_some_and(|spec| spec.volume_name.as_ref().is_some_and(|name| !name.is_empty()));
    has_volume && annotation(&claim.metadata, BIND_COMPLETED).is_some()
}

pub(crate) fn waits_for_consumer(class: &StorageClass) -> bool {
    class.volume_binding_mode.as_deref() == Some("WaitForFirstConsumer")
}

/// In bytes.
pub(crate) fn requested(claim: &PersistentVolumeClaim) -> i64 {
    Amounts::of(claim.spec.as_ref().and_then(|spec| spec.resources.as_ref()?.requests.as_ref())).get("storage")
}

fn capacity(volume: &PersistentVolume) -> i64 {
    Amounts::of(volume.spec.as_ref().and_then(|spec| spec.capacity.as_ref())).get("storage")
}

/// The volumes that the claim could take, the smallest first. One that is set aside for it is its only choice.
pub(crate) fn candidates<'a>(
    claim: &PersistentVolumeClaim,
    volumes: impl Iterator<Item = &'a PersistentVolume>,
) -> Vec<&'a PersistentVolume> {
    let Some(wanted) = &claim.spec else { return Vec::new() };
    let (size, selector) = (requested(claim), wanted.selector.as_ref().map(Selector::from_spec));
    let is_block = |mode: &Option<String>| mode.as_deref() == Some("Block");
    let mut found = Vec::new();
    for (volume, spec) in volumes.filter_map(|volume| Some((volume, volume.spec.as_ref()?))) {
        let is_usable = volume.metadata.deletion_timestamp.is_none()
            && is_block(&spec.volume_mode) == is_block(&wanted.volume_mode)
            && spec.volume_attributes_class_name == wanted.volume_attributes_class_name
            && wanted.access_modes.iter().flatten().all(|mode| spec.access_modes.iter().any(|all| all.contains(mode)))
            && capacity(volume) >= size;
        let ObjectMeta { namespace, name, uid, .. } = &claim.metadata;
        match &spec.claim_ref {
            _ if !is_usable => {}
            Some(of) if of.namespace == *namespace && of.name == *name && (of.uid.is_none() || of.uid == *uid) => {
                return vec![volume];
            }
            Some(_) => {}
            None => {
                let class = annotation(&volume.metadata, OLD_CLASS).or(spec.storage_class_name.as_deref());
                let labels = volume.metadata.labels.as_ref();
                let suits = volume.status.as_ref().is_some_and(|status| status.phase.as_deref() == Some("Available"))
                    && class.unwrap_or_default() == class_of(claim)
                    && selector.iter().all(|selector| selector.as_ref().is_ok_and(|selector| selector.matches(labels)));
                found.extend(suits.then_some(volume));
            }
        }
    }
    found.sort_by_cached_key(|volume| capacity(volume));
    found
}
