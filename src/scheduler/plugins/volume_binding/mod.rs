mod filter;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::{PersistentVolumeClaim, PodSpec, Volume};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Built, arguments};
use crate::informer::Watched;
use crate::model::kube::volume::{SELECTED_NODE, is_bound};
use crate::scheduler::plugin::{Filtering, filter_if};
use crate::scheduler::{Binding, Change, NodeInfo, Plugin, PodInfo, Refusal, Snapshot, Task};

/// A pod goes where its volumes can be reached, and a claim that waited for its first pod gets a volume there.
struct VolumeBinding {
    patience: Duration,
    /// By the claim's uid: what was chosen for it, until the snapshot shows it bound.
    promises: Mutex<HashMap<String, Promise>>,
}

#[derive(Clone)]
struct Promise {
    /// The uid of the pod that it was made for.
    pod: String,
    namespace: String,
    claim: String,
    node: String,
    /// `None` if one is to be provisioned.
    volume: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Args {
    bind_timeout_seconds: Option<u32>,
}

pub(super) fn build(args: Value) -> Built {
    let patience = Duration::from_secs(arguments::<Args>(args)?.bind_timeout_seconds.unwrap_or(600).into());
    Ok(Arc::new(VolumeBinding { patience, promises: Mutex::default() }))
}

/// The claims that a pod mounts, each with its volume.
pub(crate) fn claim_names<'a>(pod: &'a str, spec: &'a PodSpec) -> impl Iterator<Item = (String, &'a Volume)> {
    spec.volumes.iter().flatten().filter_map(move |volume| {
        let named = volume.persistent_volume_claim.as_ref().map(|source| source.claim_name.clone());
        Some((named.or_else(|| volume.ephemeral.as_ref().map(|_| format!("{pod}-{}", volume.name)))?, volume))
    })
}

fn usable_claims<'a>(pod: &PodInfo, snapshot: &'a Snapshot) -> Result<Vec<&'a PersistentVolumeClaim>, Refusal> {
    let usable = |(name, volume): (String, &Volume)| {
        let Some(claim) = snapshot.related.claims.get(pod.namespace(), &name) else {
            return Err(match volume.ephemeral {
                Some(_) => {
                    format!("waiting for ephemeral volume controller to create the persistentvolumeclaim {name:?}")
                }
                None => format!("persistentvolumeclaim {name:?} not found"),
            });
        };
        let is_own = claim.metadata.owner_references.iter().flatten().any(|owner| owner.uid == pod.uid());
        if claim.status.as_ref().is_some_and(|status| status.phase.as_deref() == Some("Lost")) {
            let volume = claim.spec.as_ref().and_then(|spec| spec.volume_name.as_deref()).unwrap_or_default();
            Err(format!("persistentvolumeclaim {name:?} bound to non-existent persistentvolume {volume:?}"))
        } else if claim.metadata.deletion_timestamp.is_some() {
            Err(format!("persistentvolumeclaim {name:?} is being deleted"))
        } else if volume.ephemeral.is_some() && !is_own {
            Err(format!("PVC {} was not created for pod {} (pod is not owner)", claim.key(), pod.key()))
        } else {
            Ok(claim)
        }
    };
    let mut claims: Vec<_> =
        claim_names(pod.name(), pod.spec()).map(usable).collect::<Result<_, _>>().map_err(Refusal::unsuitable)?;
    claims.sort_by_key(|claim| claim.uid());
    claims.dedup_by_key(|claim| claim.uid().to_owned());
    Ok(claims)
}

impl VolumeBinding {
    fn needs<'a>(&self, pod: &PodInfo, snapshot: &'a Snapshot) -> Result<Option<filter::Needs<'a>>, Refusal> {
        let claims = usable_claims(pod, snapshot)?;
        if claims.is_empty() {
            return Ok(None);
        }
        let mut promises = self.promises.lock();
        promises.retain(|uid, promise| {
            let claim = snapshot.related.claims.get(&promise.namespace, &promise.claim);
            claim.is_some_and(|claim| claim.uid() == uid && !is_bound(claim))
        });
        filter::Needs::of(claims, &promises, snapshot).map(Some)
    }
}

impl Plugin for VolumeBinding {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Filtering<'a> {
        self.needs(pod, snapshot)?.map_or(Ok(None), |needs| filter_if(true, needs))
    }

    fn reserve(&self, pod: &PodInfo, node: &NodeInfo, snapshot: &Snapshot) -> Result<(), Refusal> {
        let Some(needs) = self.needs(pod, snapshot)? else { return Ok(()) };
        for (claim, volume) in needs.choices(node) {
            let promise = Promise {
                pod: pod.uid().to_owned(),
                namespace: pod.namespace().to_owned(),
                claim: claim.metadata.name.clone().unwrap_or_default(),
                node: node.name().to_owned(),
                volume: volume.map(Watched::key),
            };
            self.promises.lock().entry(claim.uid().to_owned()).or_insert(promise);
        }
        Ok(())
    }

    fn unreserve(&self, pod: &PodInfo) {
        self.promises.lock().retain(|_, promise| promise.pod != pod.uid());
    }

    fn pre_bind<'a>(&'a self, binding: &'a Binding) -> Option<Task<'a>> {
        let pod = binding.pod();
        let names: Vec<_> = claim_names(pod.name(), pod.spec()).map(|(name, _)| name).collect();
        let concerns = |promise: &Promise| promise.namespace == pod.namespace() && names.contains(&promise.claim);
        let mut promises = if names.is_empty() { return None } else { self.promises.lock().clone() };
        promises.retain(|_, promise| concerns(promise));
        Some(Box::pin(async move {
            for (uid, Promise { namespace, claim, node, volume, .. }) in &promises {
                let written = match volume {
                    Some(volume) => binding.api.promise_volume(
                        volume,
                        json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "namespace": namespace,
                            "name": claim, "uid": uid}),
                    ),
                    None => {
                        let selected = json!({"metadata": {"annotations": {SELECTED_NODE: node}}});
                        binding.api.patch_claim(namespace, claim, selected)
                    }
                };
                written.await?;
            }
            for Promise { namespace, claim, .. } in promises.values() {
                binding.api.claim_bound(namespace, claim, self.patience).await?;
            }
            Ok(())
        }))
    }

    fn wakes_on(&self, change: Change) -> bool {
        matches!(change, Change::Storage | Change::NodeUpdated)
    }
}
