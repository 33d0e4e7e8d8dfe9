//! Gives each of a pod's volumes a place on the node. A simulated pod only waits for what its volumes name.

mod content;
mod host_path;
mod swap;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim, Volume};

use super::turn::Turn;
use crate::error::plain;
use crate::informer::Watched;
use crate::plane::apiserver::registry::Api;
use crate::plane::controllers::{Typed, claim_phase};
use crate::sys::{files, volume};

/// In a pod's folder: the volumes that end with it.
pub(super) const FOLDER: &str = "volumes";

#[derive(Default)]
pub(super) struct Mounted {
    pub(super) path: PathBuf,
    pub(super) read_only: bool,
    /// A hash of the files that were last written into it.
    written: Option<u64>,
    /// By file, each with the time at which to renew it.
    tokens: HashMap<String, (String, Timestamp)>,
}

pub(super) struct Fault {
    pub(super) message: String,
    /// Only an update failed, so the pod goes on with what it has.
    pub(super) was_mounted: bool,
}

impl Mounted {
    fn at(path: PathBuf, read_only: bool) -> Self {
        Self { path, read_only, ..Self::default() }
    }
}

impl Turn<'_> {
    /// Also brings up to date those that hold objects. One that fails does not hold up the others.
    pub(super) async fn mount_volumes(&mut self) -> Result<(), Fault> {
        let mut faults = Vec::new();
        for volume in self.spec.volumes.iter().flatten() {
            let was_mounted = self.memory.volumes.contains_key(&volume.name);
            if let Err(message) = Box::pin(self.set_up(volume, was_mounted)).await {
                self.reads_objects = true;
                faults.push(Fault { message, was_mounted });
            }
        }
        faults.into_iter().min_by_key(|fault| fault.was_mounted).map_or(Ok(()), Err)
    }

    async fn set_up(&mut self, volume: &Volume, was_mounted: bool) -> Result<(), String> {
        let failed = |cause: String| format!("MountVolume.SetUp failed for volume {:?} : {cause}", volume.name);
        let is_claim = volume.persistent_volume_claim.is_some() || volume.ephemeral.is_some();
        // A driver that was added sees simulated pods too, also after a restart of the plane.
        let has_driver = self.kubelet.cluster.options.node.csi_endpoint.is_some();
        if self.is_simulated() && self.is_up() && !(is_claim && has_driver) {
            return Ok(());
        }
        if let Some(projection) = content::projection(volume) {
            return self.project(&volume.name, &projection).await.map_err(failed);
        }
        let mounted = match volume {
            _ if was_mounted => None,
            _ if is_claim => {
                let (bound, read_only) = (self.bound_volume(volume)?, volume.persistent_volume_claim.as_ref());
                self.persistent(&bound, read_only.is_some_and(|it| it.read_only == Some(true))).await.map_err(failed)?
            }
            _ if self.is_simulated() => None,
            Volume { empty_dir: Some(_), .. } => {
                let path = self.own_folder(&volume.name).map_err(failed)?;
                self.share(&path, true).map_err(failed)?;
                Some(Mounted::at(path, false))
            }
            Volume { host_path: Some(source), .. } => {
                Some(Mounted::at(host_path::prepare(source).map_err(failed)?, false))
            }
            _ => return Err(failed("this node has no plugin for its type".to_owned())),
        };
        self.memory.volumes.extend(mounted.map(|mounted| (volume.name.clone(), mounted)));
        Ok(())
    }

    fn bound_volume(&self, volume: &Volume) -> Result<Arc<PersistentVolume>, String> {
        let (registry, namespace) = (&self.kubelet.cluster.registry, self.pod.namespace());
        let named = volume.persistent_volume_claim.as_ref().map(|source| source.claim_name.clone());
        let name = named.unwrap_or_else(|| format!("{}-{}", self.pod.name(), volume.name));
        let is_own =
            |claim: &PersistentVolumeClaim| claim.controller().is_some_and(|owner| owner.uid == self.pod.uid());
        let has_run = self.address().is_some();
        let cause = match Api::<PersistentVolumeClaim>::new(registry).get(namespace, &name).ok().flatten() {
            None => format!("persistentvolumeclaims {name:?} not found"),
            Some(claim) if claim.is_deleting() && !has_run => "PVC is being deleted".to_owned(),
            Some(claim) if volume.ephemeral.is_some() && !is_own(&claim) => {
                "PVC was not created for the pod".to_owned()
            }
            Some(claim) if claim_phase(&claim) != "Bound" => "PVC is not bound".to_owned(),
            Some(claim) => {
                let bound = claim.spec.as_ref().and_then(|spec| spec.volume_name.as_deref()).unwrap_or_default();
                // A user who may write a claim's status could otherwise name anybody's volume.
                let is_claims = |volume: &Arc<PersistentVolume>| {
                    let claimant = volume.spec.as_ref().and_then(|spec| spec.claim_ref.as_ref()?.uid.as_deref());
                    claimant == Some(claim.uid())
                };
                match Api::<PersistentVolume>::new(registry).get("", bound).ok().flatten().filter(is_claims) {
                    Some(volume) => return Ok(volume),
                    None => format!("no PV {bound:?} is bound to it"),
                }
            }
        };
        Err(format!("Unable to attach or mount volumes: error processing PVC {namespace}/{name}: {cause}"))
    }

    async fn persistent(&self, volume: &PersistentVolume, read_only: bool) -> Result<Option<Mounted>, String> {
        let volumes = &self.kubelet.cluster.volumes;
        let Some(spec) = volume.spec.as_ref().filter(|_| !self.is_simulated() || volumes.is_of_added_driver(volume))
        else {
            return Ok(None);
        };
        self.kubelet.cluster.registry.may_really_mount(self.pod, volume)?;
        let read_only = read_only || spec.csi.as_ref().is_some_and(|source| source.read_only == Some(true));
        let path = match (&spec.host_path, &spec.local) {
            (Some(source), _) => return Ok(Some(Mounted::at(host_path::prepare(source)?, read_only))),
            (_, Some(local)) if Path::new(&local.path).is_dir() => PathBuf::from(&local.path),
            (_, Some(local)) => return Err(format!("path {:?} does not exist", local.path)),
            _ => volumes.publish(self.pod, volume, read_only).await.map_err(|refusal| refusal.0)?,
        };
        if !read_only && !self.is_simulated() {
            self.share(&path, true)?;
        }
        Ok(Some(Mounted::at(path, read_only)))
    }

    /// Any user of the pod's containers may write in it. The folders above it keep the host's other users out.
    fn own_folder(&self, name: &str) -> Result<PathBuf, String> {
        let path = self.dir().join(FOLDER).join(name);
        if !path.is_dir() {
            files::create_private_dir(&path).map_err(|cause| cause.to_string())?;
            volume::set_mode(&path, 0o777).map_err(|cause| plain(&cause))?;
        }
        Ok(path)
    }

    /// Gives the files to the pod's `fsGroup`.
    fn share(&self, folder: &Path, writable: bool) -> Result<(), String> {
        let Some(context) = &self.spec.security_context else { return Ok(()) };
        let Some(group) = context.fs_group.and_then(|group| u32::try_from(group).ok()) else { return Ok(()) };
        let trusts_root = writable && context.fs_group_change_policy.as_deref() == Some("OnRootMismatch");
        let shared = tokio::task::block_in_place(|| volume::give_to_group(folder, group, writable, trusts_root));
        shared.map_err(|cause| format!("cannot give it to fsGroup {group}: {}", plain(&cause)))
    }
}
