//! The ConfigMaps, Secrets and claims that a pod cannot start without.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{ConfigMap, Container, KeyToPath, PersistentVolumeClaim, Pod, PodSpec, Secret};

use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, Registry};
use crate::plane::controllers::{Typed, claim_phase, claims_of};

#[derive(Clone, Copy)]
enum Holder {
    ConfigMap,
    Secret,
}

struct Need<'a> {
    holder: Holder,
    name: &'a str,
    keys: Vec<&'a str>,
}

/// `None` for an optional reference.
fn need<'a>(
    holder: Holder,
    name: &'a str,
    optional: Option<bool>,
    keys: impl IntoIterator<Item = &'a String>,
) -> Option<Need<'a>> {
    (optional != Some(true)).then(|| Need { holder, name, keys: keys.into_iter().map(String::as_str).collect() })
}

fn keys_of(items: &Option<Vec<KeyToPath>>) -> impl Iterator<Item = &String> {
    items.iter().flatten().map(|item| &item.key)
}

pub(super) struct References {
    maps: Api<ConfigMap>,
    secrets: Api<Secret>,
    claims: Api<PersistentVolumeClaim>,
}

impl References {
    pub(super) fn new(registry: &Arc<Registry>) -> Self {
        Self { maps: Api::new(registry), secrets: Api::new(registry), claims: Api::new(registry) }
    }

    /// The first volume that cannot be mounted, as the event says it.
    pub(super) fn missing_for_volumes(&self, pod: &Pod, spec: &PodSpec) -> ApiResult<Option<String>> {
        let namespace = pod.namespace();
        for name in claims_of(pod) {
            let cause = match self.claims.get(namespace, &name)? {
                None => format!("persistentvolumeclaims {name:?} not found"),
                Some(claim) if claim.is_deleting() => "PVC is being deleted".to_owned(),
                Some(claim) if claim_phase(&claim) != "Bound" => "PVC is not bound".to_owned(),
                Some(_) => continue,
            };
            return Ok(Some(format!(
                "Unable to attach or mount volumes: error processing PVC {namespace}/{name}: {cause}"
            )));
        }
        for volume in spec.volumes.iter().flatten() {
            let mut needs = Vec::new();
            needs.extend(
                volume.config_map.iter().map(|it| need(Holder::ConfigMap, &it.name, it.optional, keys_of(&it.items))),
            );
            needs.extend(
                volume
                    .secret
                    .iter()
                    .map(|it| need(Holder::Secret, it.secret_name.as_deref()?, it.optional, keys_of(&it.items))),
            );
            for source in volume.projected.iter().flat_map(|projected| projected.sources.iter().flatten()) {
                needs.extend(
                    source
                        .config_map
                        .iter()
                        .map(|it| need(Holder::ConfigMap, &it.name, it.optional, keys_of(&it.items))),
                );
                needs.extend(
                    source.secret.iter().map(|it| need(Holder::Secret, &it.name, it.optional, keys_of(&it.items))),
                );
            }
            if let Some(cause) = self.first_unmet(namespace, needs)? {
                return Ok(Some(format!("MountVolume.SetUp failed for volume {:?} : {cause}", volume.name)));
            }
        }
        Ok(None)
    }

    pub(super) fn missing_for_environment(&self, namespace: &str, container: &Container) -> ApiResult<Option<String>> {
        let mut needs = Vec::new();
        for source in container.env_from.iter().flatten() {
            needs.extend(source.config_map_ref.iter().map(|it| need(Holder::ConfigMap, &it.name, it.optional, [])));
            needs.extend(source.secret_ref.iter().map(|it| need(Holder::Secret, &it.name, it.optional, [])));
        }
        for source in container.env.iter().flatten().filter_map(|variable| variable.value_from.as_ref()) {
            needs.extend(
                source.config_map_key_ref.iter().map(|it| need(Holder::ConfigMap, &it.name, it.optional, [&it.key])),
            );
            needs.extend(source.secret_key_ref.iter().map(|it| need(Holder::Secret, &it.name, it.optional, [&it.key])));
        }
        self.first_unmet(namespace, needs)
    }

    fn first_unmet(&self, namespace: &str, needs: Vec<Option<Need<'_>>>) -> ApiResult<Option<String>> {
        for Need { holder, name, keys } in needs.into_iter().flatten() {
            let (kind, held): (_, Option<Vec<String>>) = match holder {
                Holder::ConfigMap => {
                    let keys = |map: &ConfigMap| {
                        map.data
                            .iter()
                            .flat_map(|data| data.keys())
                            .chain(map.binary_data.iter().flat_map(|data| data.keys()))
                            .cloned()
                            .collect()
                    };
                    ("ConfigMap", self.maps.get(namespace, name)?.as_deref().map(keys))
                }
                Holder::Secret => {
                    let keys = |secret: &Secret| secret.data.iter().flat_map(|data| data.keys()).cloned().collect();
                    ("Secret", self.secrets.get(namespace, name)?.as_deref().map(keys))
                }
            };
            let Some(held) = held else { return Ok(Some(format!("{} {name:?} not found", kind.to_lowercase()))) };
            if let Some(key) = keys.into_iter().find(|key| !held.iter().any(|found| found == key)) {
                return Ok(Some(format!("couldn't find key {key} in {kind} {namespace}/{name}")));
            }
        }
        Ok(None)
    }
}
