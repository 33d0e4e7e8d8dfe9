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
pub(crate) const BETA_CLASS: &str = "volume.beta.kubernetes.io/storage-class";

fn annotation<'a>(metadata: &'a ObjectMeta, key: &str) -> Option<&'a str> {
    metadata.annotations.as_ref()?.get(key).map(String::as_str)
}

pub(crate) fn class_of(claim: &PersistentVolumeClaim) -> &str {
    annotation(&claim.metadata, BETA_CLASS).or_else(|| claim.spec.as_ref()?.storage_class_name.as_deref()).unwrap_or("")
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

const OTHER_CLASS: &str = "storageClassName does not match";

/// Why the volume cannot serve the claim, whoever holds it now.
pub(crate) fn mismatch(volume: &PersistentVolume, claim: &PersistentVolumeClaim) -> Option<&'static str> {
    let (offered, asked) = (volume.spec.as_ref()?, claim.spec.as_ref()?);
    let class = annotation(&volume.metadata, BETA_CLASS).or(offered.storage_class_name.as_deref());
    let offers = |mode| offered.access_modes.iter().flatten().any(|own| own == mode);
    let is_block = |mode: &Option<String>| mode.as_deref() == Some("Block");
    let objections = [
        (volume.metadata.deletion_timestamp.is_some(), "the volume is marked for deletion"),
        (capacity(volume) < requested(claim), "requested PV is too small"),
        (is_block(&offered.volume_mode) != is_block(&asked.volume_mode), "incompatible volumeMode"),
        (!asked.access_modes.iter().flatten().all(offers), "incompatible accessMode"),
        (
            offered.volume_attributes_class_name != asked.volume_attributes_class_name,
            "volumeAttributesClassName does not match",
        ),
        (class.unwrap_or_default() != class_of(claim), OTHER_CLASS),
    ];
    objections.into_iter().find(|(holds, _)| *holds).map(|(_, cause)| cause)
}

/// The volumes that the claim could take, the smallest first. One that is set aside for it is its only choice.
pub(crate) fn candidates<'a>(
    claim: &PersistentVolumeClaim,
    volumes: impl Iterator<Item = &'a PersistentVolume>,
) -> Vec<&'a PersistentVolume> {
    let selector = claim.spec.as_ref().and_then(|spec| spec.selector.as_ref()).map(Selector::from_spec);
    let ObjectMeta { namespace, name, uid, .. } = &claim.metadata;
    let mut found = Vec::new();
    for volume in volumes {
        match (mismatch(volume, claim), volume.spec.as_ref().and_then(|spec| spec.claim_ref.as_ref())) {
            (None | Some(OTHER_CLASS), Some(of))
                if of.namespace == *namespace && of.name == *name && (of.uid.is_none() || of.uid == *uid) =>
            {
                return vec![volume];
            }
            (None, None) => {
                let labels = volume.metadata.labels.as_ref();
                let suits = volume.status.as_ref().is_some_and(|status| status.phase.as_deref() == Some("Available"))
                    && selector.iter().all(|selector| selector.as_ref().is_ok_and(|selector| selector.matches(labels)));
                found.extend(suits.then_some(volume));
            }
            _ => {}
        }
    }
    found.sort_by_cached_key(|volume| capacity(volume));
    found
}

/// Of the classes that call themselves the default, given in the order of their names, the newest and then the first.
pub(crate) fn default_class<'a>(classes: impl DoubleEndedIterator<Item = &'a StorageClass>) -> Option<&'a str> {
    const MARKS: [&str; 2] =
        ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];
    let all = classes.map(|class| &class.metadata);
    let marked = all.filter(|class| MARKS.iter().any(|mark| annotation(class, mark) == Some("true")));
    marked.rev().max_by_key(|class| class.creation_timestamp.as_ref().map(|time| time.0))?.name.as_deref()
}
