//! What is staged and published on the node, kept on disk so that it can be undone after a restart.
//!
//! A volume's folder holds `volume.json`, `staging/` and `pods/UID/mount`. It lies apart from the pods' own folders,
//! and is removed an empty folder at a time, so that no removal ever descends into a volume.

use std::fs;
use std::path::{Path, PathBuf};

use k8s_openapi::api::core::v1::SecretReference;
use serde::{Deserialize, Serialize};

use super::driver::Profile;
use super::host_path::unless_gone;
use super::messages::can;
use crate::error::{AtPath, Error, Reason, Result};
use crate::sys::files::{self, Keep};

pub(super) const FORMAT: u32 = 1;

/// Enough to undo the calls when the PersistentVolume is gone.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) format: u32,
    pub(super) driver: String,
    pub(super) handle: String,
    pub(super) attached: bool,
    pub(super) attach_secret: Option<SecretReference>,
}

pub(super) struct Mounts(pub(super) PathBuf);

impl Mounts {
    pub(super) fn volumes(&self) -> Vec<String> {
        names_in(&self.0)
    }

    pub(super) fn of(&self, volume: &str) -> Mount {
        Mount(self.0.join(volume))
    }
}

pub(super) struct Mount(PathBuf);

impl Mount {
    /// Their uids.
    pub(super) fn pods(&self) -> Vec<String> {
        names_in(&self.0.join("pods"))
    }

    pub(super) fn target(&self, pod: &str) -> PathBuf {
        self.pod(pod).join("mount")
    }

    /// Empty for a driver that does not stage.
    pub(super) fn staging_for(&self, profile: &Profile) -> String {
        if profile.node.has(can::STAGE) { self.0.join("staging").display().to_string() } else { String::new() }
    }

    fn pod(&self, pod: &str) -> PathBuf {
        self.0.join("pods").join(pod)
    }

    fn record_path(&self) -> PathBuf {
        self.0.join("volume.json")
    }

    pub(super) fn record(&self) -> Result<Option<Record>> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let path = self.record_path();
        let Some(bytes) = files::read_optional(&path)? else { return Ok(None) };
        let unreadable =
            |cause: String| Error::new(Reason::Corrupt, format!("cannot read {}: {cause}", path.display()));
        match serde_json::from_slice(&bytes) {
            Ok(Version { format }) if format > FORMAT => {
                Err(unreadable(format!("a newer cairn wrote format {format}")))
            }
            _ => serde_json::from_slice(&bytes).map_err(|cause| unreadable(cause.to_string())),
        }
    }

    /// Comes before the calls, since one that fails may still have had its effect.
    pub(super) fn add_pod(&self, pod: &str, record: &Record) -> Result<()> {
        match self.record()? {
            Some(kept) if (&kept.driver, &kept.handle) != (&record.driver, &record.handle) => {
                return Err(Error::new(Reason::Conflict, "an earlier volume of this name is still mounted"));
            }
            Some(_) => {}
            None => {
                let bytes = serde_json::to_vec(record).map_err(|cause| Error::invalid(cause.to_string()))?;
                files::write_private(&self.record_path(), &bytes, Keep::Durably)?;
            }
        }
        files::create_private_dir(&self.0.join("staging"))?;
        files::create_private_dir(&self.pod(pod))
    }

    pub(super) fn remove_pod(&self, pod: &str) -> Result<()> {
        [self.target(pod), self.pod(pod)].iter().try_for_each(|folder| remove_empty(folder))
    }

    pub(super) fn remove(&self) -> Result<()> {
        ["staging", "pods"].iter().try_for_each(|name| remove_empty(&self.0.join(name)))?;
        files::remove(&self.record_path())?;
        remove_empty(&self.0)
    }
}

fn remove_empty(folder: &Path) -> Result<()> {
    unless_gone(fs::remove_dir(folder)).at("remove", folder)
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.path().is_dir()).filter_map(|entry| entry.file_name().into_string().ok()).collect()
}
