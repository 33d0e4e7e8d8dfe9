//! Where cairn keeps its own files.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::{AtPath, Error, Result};
use crate::sys::files;

/// The name of the local plane's context, cloud and cluster.
pub(crate) const LOCAL: &str = "local";

#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub(crate) config: PathBuf,
    pub(crate) cache: PathBuf,
    pub(crate) state: PathBuf,
}

/// The root URL of each of the plane's services, with no last slash.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Endpoints {
    pub(crate) identity: String,
    pub(crate) image: String,
    pub(crate) kubernetes: String,
    /// Glance's container images. Empty for a running plane of a version that has no registry.
    #[serde(default)]
    pub(crate) registry: String,
}

impl Home {
    /// Everything under `CAIRN_HOME` if that is set, else in the system's usual folders. Creates nothing.
    pub(crate) fn locate() -> Result<Self> {
        if let Some(root) = std::env::var_os("CAIRN_HOME").filter(|root| !root.is_empty()).map(PathBuf::from) {
            return Ok(Self::under(std::path::absolute(&root).at("resolve", &root)?));
        }
        let ours = |folder: Option<PathBuf>| {
            folder
                .map(|folder| folder.join("cairn"))
                .ok_or_else(|| Error::config("this user has no home folder").hint("set CAIRN_HOME"))
        };
        Ok(Self {
            config: ours(dirs::config_dir())?,
            cache: ours(dirs::cache_dir())?,
            state: ours(dirs::state_dir().or_else(dirs::data_local_dir))?,
        })
    }

    pub(crate) fn under(root: PathBuf) -> Self {
        Self { config: root.join("config"), cache: root.join("cache"), state: root.join("state") }
    }

    /// Present in a home that goes with its plane, of which nothing may stay in the user's keyring.
    pub(crate) fn temporary_mark(&self) -> PathBuf {
        self.state.join("temporary")
    }

    /// The local plane's lock, log and client files. Its data lives elsewhere.
    pub(crate) fn plane_run(&self) -> PathBuf {
        self.state.join("run")
    }

    /// A plane holds this for as long as it lives, so a crash never leaves one that seems to run.
    pub(crate) fn plane_lock(&self) -> PathBuf {
        self.plane_run().join("plane.lock")
    }

    /// While the plane is down its ports may be anyone's, and must not be sent its password.
    pub(crate) fn require_plane(&self) -> Result<()> {
        if files::is_locked(&self.plane_lock())? { Ok(()) } else { Err(Error::plane_not_running()) }
    }

    /// What a serving plane says of itself.
    pub(crate) fn plane_announcement(&self) -> PathBuf {
        self.plane_run().join("plane.json")
    }

    pub(crate) fn plane_endpoints(&self) -> Option<Endpoints> {
        #[derive(Deserialize)]
        struct Announcement {
            endpoints: Endpoints,
        }
        let announcement: Announcement =
            serde_json::from_slice(&std::fs::read(self.plane_announcement()).ok()?).ok()?;
        Some(announcement.endpoints)
    }

    pub(crate) fn plane_kubeconfig(&self) -> PathBuf {
        self.plane_run().join("kubeconfig")
    }

    pub(crate) fn plane_clouds(&self) -> PathBuf {
        self.plane_run().join("clouds.yaml")
    }
}
