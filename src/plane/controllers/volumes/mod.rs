//! PersistentVolumes and their claims: binding, release, protection and provisioning.

pub(super) mod binder;
pub(super) mod ephemeral;
mod phases;
pub(super) mod protection;
pub(crate) mod provisioner;

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim, Pod};

use super::Typed;
use crate::informer::{Indexer, Watched, object_key};
use crate::model::kube::pod::resources::{Amounts, ResourceList};
use crate::model::kube::volume::{BETA_CLASS, BOUND_BY_CONTROLLER, SELECTED_NODE};
use crate::scheduler::claim_names;

const STORAGE: &str = "storage";
/// On a claim, who is to make its volume.
const PROVISIONER: &str = "volume.kubernetes.io/storage-provisioner";
/// On a volume, who made it and so must delete it.
const PROVISIONED_BY: &str = "pv.kubernetes.io/provisioned-by";
/// Files a pod or a volume under the key of each claim that it refers to.
const BY_CLAIM: &str = "claim";

/// The names of the claims that a pod mounts, its own ephemeral ones too.
pub(crate) fn claims_of(pod: &Pod) -> impl Iterator<Item = String> {
    pod.spec.iter().flat_map(|spec| claim_names(pod.name(), spec)).map(|(name, _)| name)
}

fn claim_keys(pod: &Pod) -> Vec<String> {
    claims_of(pod).map(|name| pod.key_beside(&name)).collect()
}

fn pods_by_claim() -> Indexer<Pod> {
    Indexer { name: BY_CLAIM, values: claim_keys }
}

/// The key of the claim that a volume is bound to, or kept for.
fn claimant(volume: &PersistentVolume) -> Option<String> {
    let claim = volume.spec.as_ref()?.claim_ref.as_ref()?;
    Some(object_key(claim.namespace.as_deref(), claim.name.as_deref()?))
}

/// `None` while the volume is only kept for a claim of that name.
fn claimant_uid(volume: &PersistentVolume) -> Option<&str> {
    volume.spec.as_ref()?.claim_ref.as_ref()?.uid.as_deref()
}

fn is_meant_for(volume: &PersistentVolume, claim: &PersistentVolumeClaim) -> bool {
    claimant(volume) == Some(claim.key()) && claimant_uid(volume).is_none_or(|uid| uid == claim.uid())
}

fn volume_name(claim: &PersistentVolumeClaim) -> Option<&str> {
    claim.spec.as_ref()?.volume_name.as_deref()
}

/// `None` leaves the choice to the default class, and `""` asks for none.
fn class_name(claim: &PersistentVolumeClaim) -> Option<&str> {
    claim.annotation(BETA_CLASS).or_else(|| claim.spec.as_ref()?.storage_class_name.as_deref())
}

fn requests(claim: &PersistentVolumeClaim) -> Option<&ResourceList> {
    claim.spec.as_ref()?.resources.as_ref()?.requests.as_ref()
}

fn size(list: Option<&ResourceList>) -> i64 {
    Amounts::of(list).get(STORAGE)
}

fn volume_phase(volume: &PersistentVolume) -> &str {
    volume.status.as_ref().and_then(|status| status.phase.as_deref()).unwrap_or_default()
}

pub(crate) fn claim_phase(claim: &PersistentVolumeClaim) -> &str {
    claim.status.as_ref().and_then(|status| status.phase.as_deref()).unwrap_or_default()
}
