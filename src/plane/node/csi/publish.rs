//! Brings a volume to a pod and takes it back: attach, stage and publish, and their reverse.

use std::path::PathBuf;

use k8s_openapi::api::core::v1::{PersistentVolume, Pod};
use k8s_openapi::api::storage::v1::CSIDriver;
use tonic::{Code, Status};

use super::messages::*;
use super::mounts::{FORMAT, Record};
use super::parameters::RESERVED;
use super::{Outcome, Refusal, SIMULATED, Volumes, is_built_in, main_capability, source_of};
use crate::error::AtPath;
use crate::informer::Watched;
use crate::plane::apiserver::registry::Api;
use crate::plane::controllers::Typed;

impl Volumes {
    /// Whether a simulated pod publishes the volume too, so that a driver can be tried without a runtime.
    pub(in crate::plane::node) fn is_of_added_driver(&self, volume: &PersistentVolume) -> bool {
        source_of(volume).is_ok_and(|(_, source)| !is_built_in(&source.driver) && self.has_driver(&source.driver))
    }

    /// Returns the folder to mount. It may be called again.
    pub(in crate::plane::node) async fn publish(
        &self,
        pod: &Pod,
        volume: &PersistentVolume,
        read_only: bool,
    ) -> Outcome<PathBuf> {
        let (spec, source) = source_of(volume)?;
        if spec.volume_mode.as_deref() == Some("Block") {
            return Err(Refusal(format!("volume {} is a block device, which this node cannot mount", volume.name())));
        }
        let (driver, _turn) = (self.driver(&source.driver)?, self.lock(volume.name()).await);
        let (channel, profile, mount) = (&driver.channel, driver.profile().await?, self.mounts.of(volume.name()));
        let wishes = Api::<CSIDriver>::new(&self.registry).get("", &source.driver)?;
        let wishes = wishes.map(|driver| driver.spec.clone()).unwrap_or_default();
        let (volume_id, volume_capability) = (&source.volume_handle, main_capability(spec));
        let mut volume_context = source.volume_attributes.clone().unwrap_or_default();
        let record = Record {
            format: FORMAT,
            driver: source.driver.clone(),
            handle: volume_id.clone(),
            attached: profile.controller.has(can::ATTACH) && wishes.attach_required != Some(false),
            attach_secret: source.controller_publish_secret_ref.clone(),
        };
        tokio::task::block_in_place(|| mount.add_pod(pod.uid(), &record))?;

        if source.driver == SIMULATED {
            channel.call(CreateVolume { name: volume_id.clone(), ..CreateVolume::default() }).await?;
        }
        let mut publish_context = Map::new();
        if record.attached {
            let request = ControllerPublishVolume {
                volume_id: volume_id.clone(),
                node_id: profile.info.node_id.clone(),
                volume_capability: volume_capability.clone(),
                readonly: source.read_only == Some(true) && profile.controller.has(can::ATTACH_READ_ONLY),
                secrets: self.secrets(record.attach_secret.as_ref())?,
                volume_context: volume_context.clone(),
            };
            publish_context = channel.call(request).await?.publish_context;
        }
        let (staging_path, target) = (mount.staging_for(profile), mount.target(pod.uid()));
        if !staging_path.is_empty() {
            let request = NodeStageVolume {
                volume_id: volume_id.clone(),
                publish_context: publish_context.clone(),
                staging_path: staging_path.clone(),
                volume_capability: volume_capability.clone(),
                secrets: self.secrets(source.node_stage_secret_ref.as_ref())?,
                volume_context: volume_context.clone(),
            };
            channel.call(request).await?;
        }
        if wishes.pod_info_on_mount == Some(true) {
            volume_context.extend(pod_info(pod));
        }
        let request = NodePublishVolume {
            volume_id: volume_id.clone(),
            publish_context,
            staging_path,
            target_path: target.display().to_string(),
            volume_capability,
            readonly: read_only || source.read_only == Some(true),
            secrets: self.secrets(source.node_publish_secret_ref.as_ref())?,
            volume_context,
        };
        channel.call(request).await?;
        Ok(target.canonicalize().at("find what the driver published at", &target)?)
    }

    /// The uids of the pods that have a volume.
    pub(in crate::plane::node) fn pods(&self) -> Vec<String> {
        self.mounts.volumes().iter().flat_map(|volume| self.mounts.of(volume).pods()).collect()
    }

    /// Takes back all of a pod's volumes. One that fails does not hold up the others.
    pub(in crate::plane::node) async fn unpublish(&self, pod: &str) -> Outcome<()> {
        let mut outcome = Ok(());
        for volume in self.mounts.volumes() {
            if self.mounts.of(&volume).pods().iter().any(|user| user == pod) {
                outcome = outcome.and(Box::pin(self.take_back(&volume, pod)).await);
            }
        }
        outcome
    }

    async fn take_back(&self, volume: &str, pod: &str) -> Outcome<()> {
        let (mount, _turn) = (self.mounts.of(volume), self.lock(volume).await);
        if let Some(Record { driver, handle: volume_id, .. }) = mount.record()? {
            let request = NodeUnpublishVolume { volume_id, target_path: mount.target(pod).display().to_string() };
            undone(self.driver(&driver)?.channel.call(request).await)?;
        }
        // The last pod stays on record until all is undone, so that a failure is tried again.
        let is_last = mount.pods() == [pod];
        if is_last {
            self.withdraw(volume).await?;
        }
        mount.remove_pod(pod)?;
        Ok(if is_last { mount.remove() } else { Ok(()) }?)
    }

    /// Unstages and detaches.
    async fn withdraw(&self, volume: &str) -> Outcome<()> {
        let mount = self.mounts.of(volume);
        let Some(record) = mount.record()? else { return Ok(()) };
        let driver = self.driver(&record.driver)?;
        let profile = driver.profile().await?;
        let staging_path = mount.staging_for(profile);
        if !staging_path.is_empty() {
            undone(driver.channel.call(NodeUnstageVolume { volume_id: record.handle.clone(), staging_path }).await)?;
        }
        if record.attached {
            let (node_id, secrets) = (profile.info.node_id.clone(), self.secrets(record.attach_secret.as_ref())?);
            undone(
                driver.channel.call(ControllerUnpublishVolume { volume_id: record.handle, node_id, secrets }).await,
            )?;
        }
        Ok(())
    }
}

/// A volume that the driver does not know was never published, and its pod must be able to go.
fn undone(answer: Result<(), Status>) -> Result<(), Status> {
    answer.or_else(|status| if status.code() == Code::NotFound { Ok(()) } else { Err(status) })
}

fn pod_info(pod: &Pod) -> [(String, String); 5] {
    let account = pod.spec.as_ref().and_then(|spec| spec.service_account_name.as_deref()).unwrap_or_default();
    let facts = [
        ("pod.name", pod.name()),
        ("pod.namespace", pod.namespace()),
        ("pod.uid", pod.uid()),
        ("serviceAccount.name", account),
        ("ephemeral", "false"),
    ];
    facts.map(|(key, value)| (format!("{RESERVED}{key}"), value.to_owned()))
}
