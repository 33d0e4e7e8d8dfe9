//! CSI v1: the drivers, and what a cluster's provisioner, attacher, resizer and kubelet ask of them.

mod driver;
mod host_path;
mod messages;
mod mounts;
mod parameters;
mod provision;
mod publish;
mod registration;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock, Weak};

use k8s_openapi::api::core::v1::SecretReference;
use k8s_openapi::api::core::v1::{CSIPersistentVolumeSource, PersistentVolume, PersistentVolumeSpec, Secret};
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::grpc::{self, Endpoint, Server};
use crate::error::Error;
use crate::plane::apiserver::ApiError;
use crate::plane::apiserver::registry::{Api, Registry};
use crate::plane::controllers::Typed;
use driver::Driver;
use host_path::HostPath;
use messages::{Enumerated, Map, MountVolume, VolumeCapability};
use mounts::Mounts;

/// In the state folder: the built-in driver's volumes.
pub(in crate::plane) const FOLDER: &str = "volumes";
/// The built-in driver.
pub(in crate::plane) const HOST_PATH: &str = "hostpath.cairn.local";
/// Its other name, which stored classes and volumes may have. Such a volume may have no folder yet.
const SIMULATED: &str = "simulated.cairn.local";

pub(in crate::plane) fn is_built_in(driver: &str) -> bool {
    [HOST_PATH, SIMULATED].contains(&driver)
}

/// Why a volume could not be handled, as it goes into an event.
pub(in crate::plane) struct Refusal(pub(in crate::plane) String);

type Outcome<T> = Result<T, Refusal>;

impl From<tonic::Status> for Refusal {
    fn from(status: tonic::Status) -> Self {
        Self(grpc::describe(&status))
    }
}

impl From<ApiError> for Refusal {
    fn from(failure: ApiError) -> Self {
        Self(failure.to_string())
    }
}

impl From<Error> for Refusal {
    fn from(failure: Error) -> Self {
        Self(failure.to_string())
    }
}

pub(in crate::plane) struct Volumes {
    registry: Arc<Registry>,
    built_in: Driver,
    /// The one at `--csi-endpoint`.
    added: OnceLock<(String, Driver)>,
    mounts: Mounts,
    busy: parking_lot::Mutex<HashMap<String, Weak<Mutex<()>>>>,
}

impl Volumes {
    pub(in crate::plane) fn new(registry: &Arc<Registry>, state_dir: &Path) -> Self {
        let driver = HostPath { root: state_dir.join(FOLDER) };
        let handler: grpc::Handler = Arc::new(move |path, request| driver.handle(path, request));
        Self {
            registry: registry.clone(),
            built_in: Driver::new(Server::channel(Endpoint(state_dir.join("csi.sock")), handler)),
            added: OnceLock::new(),
            mounts: Mounts(state_dir.join("mounts")),
            busy: parking_lot::Mutex::default(),
        }
    }

    pub(in crate::plane) fn has_driver(&self, name: &str) -> bool {
        self.driver(name).is_ok()
    }

    fn driver(&self, name: &str) -> Outcome<&Driver> {
        match self.added.get() {
            _ if is_built_in(name) => Ok(&self.built_in),
            Some((added, driver)) if added == name => Ok(driver),
            _ => Err(Refusal(format!(
                "driver name {name} not found in the list of registered CSI drivers; add it with `cairn local up --csi-endpoint`"
            ))),
        }
    }

    /// CSI allows a volume one call at a time.
    async fn lock(&self, volume: &str) -> OwnedMutexGuard<()> {
        let lock = {
            let mut busy = self.busy.lock();
            busy.retain(|_, lock| lock.strong_count() > 0);
            let lock = busy.get(volume).and_then(Weak::upgrade).unwrap_or_default();
            busy.insert(volume.to_owned(), Arc::downgrade(&lock));
            lock
        };
        lock.lock_owned().await
    }

    fn secrets(&self, reference: Option<&SecretReference>) -> Outcome<Map> {
        let Some(SecretReference { name: Some(name), namespace: Some(namespace) }) = reference else {
            return Ok(Map::new());
        };
        let secret = Api::<Secret>::new(&self.registry).get(namespace, name)?;
        let secret = secret.ok_or_else(|| Refusal(format!("secret {name:?} not found in namespace {namespace:?}")))?;
        let entries = secret.data.iter().flatten().map(|(key, value)| match std::str::from_utf8(&value.0) {
            Ok(text) => Ok((key.clone(), text.to_owned())),
            Err(_) => Err(Refusal(format!("key {key} of secret {namespace}/{name} is not text, as CSI needs it"))),
        });
        entries.collect()
    }
}

fn source_of(volume: &PersistentVolume) -> Outcome<(&PersistentVolumeSpec, &CSIPersistentVolumeSource)> {
    let found = volume.spec.as_ref().and_then(|spec| Some((spec, spec.csi.as_ref()?)));
    found.ok_or_else(|| Refusal(format!("volume {} is not a CSI volume", volume.name())))
}

/// How a volume is to be used in one of Kubernetes' access modes.
fn capability(spec: &PersistentVolumeSpec, mode: &str) -> VolumeCapability {
    const SINGLE_NODE_WRITER: i32 = 1;
    const MULTI_NODE_READER_ONLY: i32 = 3;
    const MULTI_NODE_MULTI_WRITER: i32 = 5;
    let value = match mode {
        "ReadOnlyMany" => MULTI_NODE_READER_ONLY,
        "ReadWriteMany" => MULTI_NODE_MULTI_WRITER,
        _ => SINGLE_NODE_WRITER,
    };
    let is_block = spec.volume_mode.as_deref() == Some("Block");
    let mount = (!is_block).then(|| MountVolume {
        fs_type: spec.csi.as_ref().and_then(|source| source.fs_type.clone()).unwrap_or_default(),
        mount_flags: spec.mount_options.clone().unwrap_or_default(),
    });
    VolumeCapability { block: is_block.then_some(()), mount, access_mode: Some(Enumerated { value }) }
}

/// As the kubelet has it, the first mode speaks for the volume.
fn main_capability(spec: &PersistentVolumeSpec) -> Option<VolumeCapability> {
    Some(capability(spec, spec.access_modes.iter().flatten().next().map_or("", String::as_str)))
}
