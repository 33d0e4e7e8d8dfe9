//! A plane inside this process, with a temporary home of its own.

use std::path::Path;

use tempfile::TempDir;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::{RunDir, Settings, serve};
use crate::error::{AtPath, Error, Reason, Result};
use crate::home::Home;
use crate::plane::journal;

pub(crate) struct Throwaway {
    pub(crate) home: Home,
    folder: TempDir,
    /// Dropping it stops the plane.
    running: oneshot::Sender<()>,
    served: JoinHandle<Result<()>>,
}

impl Throwaway {
    pub(crate) async fn start() -> Result<Self> {
        let folder = tempfile::tempdir().at("create a folder in", &std::env::temp_dir())?;
        let home = Home::under(std::path::absolute(folder.path()).at("resolve", folder.path())?);
        // Its stderr is the user's screen.
        journal::silence();
        let ((running, stopped), (ready, started), run) = (oneshot::channel(), oneshot::channel(), RunDir::new(&home));
        let served = tokio::spawn(async move {
            let settings = Settings { ephemeral: true, ..Settings::default() };
            serve(&run, settings, |_| ready.send(()).map_err(|()| abandoned()), async { drop(stopped.await) }).await
        });
        let plane = Self { home, folder, running, served };
        match started.await {
            Ok(()) => Ok(plane),
            Err(_) => plane.remove().await.and(Err(abandoned())),
        }
    }

    /// For files that should go with the plane.
    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) async fn remove(self) -> Result<()> {
        drop(self.running);
        self.served.await.map_err(|_| abandoned())??;
        let path = self.folder.path().to_owned();
        self.folder.close().at("remove", &path)
    }
}

fn abandoned() -> Error {
    Error::new(Reason::Failed, "the plane ended unexpectedly")
}
