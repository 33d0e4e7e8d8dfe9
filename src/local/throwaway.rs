//! A plane inside this process, with a temporary home of its own.

use std::path::Path;

use tempfile::TempDir;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::{RunDir, Settings, down, serve};
use crate::error::{AtPath, Error, Reason, Result};
use crate::home::Home;
use crate::plane::journal;
use crate::sys::files::{self, Keep};

pub(crate) struct Throwaway {
    pub(crate) home: Home,
    folder: TempDir,
    /// Dropping the sender stops the plane.
    serving: Option<(oneshot::Sender<()>, JoinHandle<Result<()>>)>,
}

impl Throwaway {
    pub(crate) async fn start(settings: Settings) -> Result<Self> {
        let parent = std::env::temp_dir();
        let parent = std::path::absolute(&parent).at("resolve", &parent)?;
        let folder = tempfile::Builder::new().prefix("cairn-").tempdir_in(&parent).at("create a folder in", &parent)?;
        let run = RunDir::new(&Home::under(folder.path().to_owned()));
        files::write_private(&run.home.temporary_mark(), b"", Keep::Cheaply)?;
        files::create_private_dir(&run.home.plane_run())?;
        // Its stderr is the user's screen, or a pipe that nobody reads.
        journal::divert(files::open_private_log(&run.log()).at("write", &run.log())?);

        let ((running, stopped), (ready, started), home) = (oneshot::channel(), oneshot::channel(), run.home.clone());
        let served = tokio::spawn(async move {
            let settings = Settings { ephemeral: true, ..settings };
            serve(&run, settings, |_| ready.send(()).map_err(|()| abandoned()), async { drop(stopped.await) }).await
        });
        let plane = Self { home, folder, serving: Some((running, served)) };
        match started.await {
            Ok(()) => Ok(plane),
            Err(_) => plane.remove().await.and(Err(abandoned())),
        }
    }

    /// The root of its home, and a place for files that should go with the plane.
    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Leaves the home.
    pub(super) async fn stop(&mut self) -> Result<()> {
        let Some((running, served)) = self.serving.take() else { return Ok(()) };
        drop(running);
        served.await.map_err(|_| abandoned())?
    }

    pub(crate) async fn remove(mut self) -> Result<()> {
        let stopped = self.stop().await;
        // A test may have restarted the plane with `local down` and `local up`.
        down(&RunDir::new(&self.home)).await?;
        let path = self.folder.path().to_owned();
        stopped.and(self.folder.close().at("remove", &path))
    }
}

fn abandoned() -> Error {
    Error::new(Reason::Failed, "the plane ended unexpectedly")
}
