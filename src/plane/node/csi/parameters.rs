//! A StorageClass's parameters: those for the driver, and those under `csi.storage.k8s.io/`, which are for us.

use k8s_openapi::api::core::v1::{CSIPersistentVolumeSource, PersistentVolumeClaim, SecretReference};

use super::messages::Map;
use super::{Outcome, Refusal};
use crate::plane::controllers::Typed;

pub(super) const RESERVED: &str = "csi.storage.k8s.io/";

pub(super) struct Parameters {
    pub(super) for_driver: Map,
    /// For making and deleting the volume.
    pub(super) secret: Option<SecretReference>,
    /// The file system and the other secrets, as the volume keeps them.
    pub(super) source: CSIPersistentVolumeSource,
}

impl Parameters {
    pub(super) fn read(mut given: Map, claim: &PersistentVolumeClaim, volume: &str) -> Outcome<Self> {
        let fs_type = given.remove(&format!("{RESERVED}fstype"));
        let mut secret = |prefix: &str| {
            let [name, namespace] = ["name", "namespace"].map(|part| format!("{RESERVED}{prefix}secret-{part}"));
            match (given.remove(&name), given.remove(&namespace)) {
                (None, None) => Ok(None),
                (Some(name), Some(namespace)) => Ok(Some(SecretReference {
                    name: Some(expand(&name, claim, volume, true)?),
                    namespace: Some(expand(&namespace, claim, volume, false)?),
                })),
                _ => Err(Refusal(format!("the class must have both {name} and {namespace}, or neither"))),
            }
        };
        let fallback = secret("")?;
        let mut secret = |prefix| secret(prefix).map(|own| own.or_else(|| fallback.clone()));
        let source = CSIPersistentVolumeSource {
            fs_type,
            controller_publish_secret_ref: secret("controller-publish-")?,
            controller_expand_secret_ref: secret("controller-expand-")?,
            node_stage_secret_ref: secret("node-stage-")?,
            node_publish_secret_ref: secret("node-publish-")?,
            node_expand_secret_ref: secret("node-expand-")?,
            ..Default::default()
        };
        let secret = secret("provisioner-")?;
        if let Some(key) = given.keys().find(|key| key.starts_with(RESERVED)) {
            return Err(Refusal(format!("found unknown parameter key {key:?} with reserved namespace {RESERVED}")));
        }
        Ok(Self { for_driver: given, secret, source })
    }
}

/// Fills in `${…}`. What a claim's author writes may choose a secret's name, and never its namespace.
fn expand(template: &str, claim: &PersistentVolumeClaim, volume: &str, is_name: bool) -> Outcome<String> {
    let mut pieces = template.split("${");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let value = piece.split_once('}').and_then(|(token, rest)| {
            let value = match token {
                "pv.name" => volume,
                "pvc.namespace" => claim.namespace(),
                _ if !is_name => return None,
                "pvc.name" => claim.name(),
                _ => claim.annotation(token.strip_prefix("pvc.annotations['")?.strip_suffix("']")?)?,
            };
            Some([value, rest])
        });
        text.extend(value.ok_or_else(|| Refusal(format!("cannot fill in the class's parameter {template:?}")))?);
    }
    Ok(text)
}
