//! The folder through which commands find a home's plane.

use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::error::{AtPath, Error, Reason, Result};
use crate::home::{Endpoints, Home};
use crate::plane;
use crate::sys::files::{self, Keep};
use crate::sys::mounts;

const EPHEMERAL: &str = "ephemeral";

/// The system has no timed wait for a file lock.
const LOCK_POLL: Duration = Duration::from_millis(2);

/// What a serving plane says of itself.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Running {
    pub(crate) pid: u32,
    pub(crate) version: String,
    pub(crate) state_dir: PathBuf,
    pub(crate) endpoints: Endpoints,
    pub(crate) ports_moved: bool,
    pub(crate) settings: Settings,
}

#[derive(Clone)]
pub(crate) struct RunDir {
    pub(crate) home: Home,
}

impl RunDir {
    pub(crate) fn new(home: &Home) -> Self {
        Self { home: home.clone() }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.home.plane_run().join(name)
    }

    pub(crate) fn log(&self) -> PathBuf {
        self.file("plane.log")
    }

    /// Holds the kubeconfigs of `--as`.
    pub(super) fn actors(&self) -> PathBuf {
        self.file("as")
    }

    /// An ephemeral plane has a folder of its own, so that it never touches the kept state.
    pub(crate) fn state_dir(&self, settings: &Settings) -> PathBuf {
        match settings.etcd.folder_name() {
            _ if settings.ephemeral => self.file(EPHEMERAL),
            name => self.home.state.join(name.as_deref().unwrap_or("plane")),
        }
    }

    pub(crate) fn running(&self) -> Result<Option<Running>> {
        if !files::is_locked(&self.home.plane_lock())? {
            return Ok(None);
        }
        let path = self.home.plane_announcement();
        let Some(bytes) = files::read_optional(&path)? else { return Ok(None) };
        serde_json::from_slice(&bytes)
            .map_err(|cause| Error::new(Reason::Corrupt, format!("cannot read {}: {cause}", path.display())))
    }

    pub(crate) fn require_running(&self) -> Result<Running> {
        self.running()?.ok_or_else(Error::plane_not_running)
    }

    pub(super) fn announce(&self, running: &Running) -> Result<()> {
        let path = self.home.plane_announcement();
        let json = serde_json::to_vec(running).map_err(std::io::Error::from).at("write", &path)?;
        files::write_private(&path, &json, Keep::Cheaply)
    }

    /// Removes what says that a plane serves, its containers, and all that an ephemeral one made.
    /// Only containers that the `next` plane can adopt are spared. The caller holds the plane's lock.
    pub(super) async fn sweep(&self, next: Option<&Settings>) -> Result<()> {
        files::remove(&self.actors())?;
        let ephemeral = self.file(EPHEMERAL);
        let announced = std::fs::read(self.home.plane_announcement()).ok();
        let last = announced.and_then(|bytes| serde_json::from_slice::<Running>(&bytes).ok());
        files::remove(&self.home.plane_announcement())?;
        for state_dir in last.iter().map(|plane| &plane.state_dir).chain([&ephemeral]) {
            plane::remove_leftovers(state_dir)?;
        }
        let kept = std::fs::read_dir(&self.home.state).into_iter().flatten().flatten().map(|entry| entry.path());
        for state_dir in kept.chain([ephemeral.clone()]) {
            let heir = next.filter(|next| !next.ephemeral && self.state_dir(next) == state_dir);
            plane::remove_orphans(&state_dir, heir.map(|heir| &heir.cluster.node)).await?;
        }
        if ephemeral.exists() {
            mounts::detach_all_in(&ephemeral)?;
            [self.home.plane_kubeconfig(), self.home.plane_clouds(), ephemeral]
                .iter()
                .try_for_each(|path| files::remove(path))?;
        }
        Ok(())
    }

    /// The plane's lock, if it comes free within `patience`.
    pub(super) async fn lock_plane(&self, patience: Duration) -> Result<Option<File>> {
        self.lock(self.home.plane_lock(), patience).await
    }

    /// Makes `up` and `down` take turns.
    pub(super) async fn lock_control(&self, patience: Duration) -> Result<File> {
        self.lock(self.file("control.lock"), patience).await?.ok_or_else(|| {
            Error::new(Reason::Timeout, "another command is still starting or stopping the plane").hint("try again")
        })
    }

    async fn lock(&self, path: PathBuf, patience: Duration) -> Result<Option<File>> {
        files::create_private_dir(&self.home.plane_run())?;
        let deadline = Instant::now() + patience;
        let file = files::private_options().write(true).open(&path).at("open", &path)?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(file)),
                Err(TryLockError::Error(cause)) => return Err(Error::file("lock", &path, &cause)),
                Err(TryLockError::WouldBlock) if Instant::now() >= deadline => return Ok(None),
                Err(TryLockError::WouldBlock) => tokio::time::sleep(LOCK_POLL).await,
            }
        }
    }
}
