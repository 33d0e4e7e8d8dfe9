//! A throwaway plane in a process that lives only while its standard input is open.
//!
//! The system closes that pipe however its holder ends, so the plane cleans up even after a SIGKILL. Each line sent down
//! it replaces the last, and names a process that must not outlive the holder, or none.

use std::path::PathBuf;
use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};

use super::background::{cannot_start, report};
use super::{RunDir, Settings, Throwaway, down};
use crate::client::config::contexts::Saved;
use crate::error::{Error, Reason, Result};
use crate::home::{Home, LOCAL};
use crate::sys::process::{self, Stop};
use crate::sys::{files, relay};

/// The holder's end.
pub(crate) struct Tether {
    keeper: Child,
    root: Option<PathBuf>,
}

impl Tether {
    pub(crate) fn launch(settings: &Settings) -> Result<Self> {
        let settings = serde_json::to_string(settings).map_err(|cause| cannot_start(cause.into()))?;
        let mut command = Command::new(std::env::current_exe().map_err(cannot_start)?);
        command.args(["local", "serve", "--tethered", "--launched-with", &settings]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        // The plane must still serve while the command deals with a Ctrl-C.
        relay::own_group(command.as_std_mut());
        Ok(Self { keeper: command.spawn().map_err(cannot_start)?, root: None })
    }

    /// The plane's home, once it serves.
    pub(crate) async fn ready(&mut self) -> Result<Home> {
        let ended = || Error::new(Reason::Failed, "the plane ended while starting");
        let root: PathBuf = report(&mut self.keeper).await.ok_or_else(ended)??;
        Ok(Home::under(self.root.insert(root).clone()))
    }

    /// Has this process killed if the holder dies first.
    pub(crate) async fn tie(&mut self, pid: Option<u32>) {
        let line = format!("{}\n", pid.map(|pid| pid.to_string()).unwrap_or_default());
        if let Some(pipe) = &mut self.keeper.stdin {
            // A keeper that has died shows in `cut`.
            let _ = pipe.write_all(line.as_bytes()).await;
        }
    }

    /// Returns when the plane and its home are gone.
    pub(crate) async fn cut(mut self) -> Result<()> {
        // Waiting closes the pipe.
        let ended_well = self.keeper.wait().await.is_ok_and(|status| status.success());
        let Some(root) = self.root.filter(|_| !ended_well) else { return Ok(()) };
        down(&RunDir::new(&Home::under(root.clone()))).await?;
        files::remove(&root)?;
        Err(Error::new(Reason::Failed, "the plane ended unexpectedly"))
    }
}

/// The plane's end. `stop` ends the plane alone, since the holder's command may go on using the home.
pub(crate) async fn keep(plane: &mut Throwaway, stop: impl Future<Output = ()>) -> Result<()> {
    let mut cut = std::pin::pin!(async {
        let (mut lines, mut tied) = (BufReader::new(tokio::io::stdin()).lines(), None);
        while let Ok(Some(line)) = lines.next_line().await {
            tied = line.parse().ok();
        }
        if let Some(pid) = tied {
            // These are asked, since one may have a plane of its own to remove.
            let others = process::descendants(pid).into_iter().map(|pid| (pid, Stop::Gently));
            for (pid, how) in [(pid, Stop::Now)].into_iter().chain(others) {
                // It may have been killed together with the holder.
                let _ = process::stop(pid, how);
            }
        }
    });
    tokio::select! {
        () = &mut cut => Ok(()),
        () = stop => tokio::join!(plane.stop(), cut).0,
    }
}

/// A temporary home hides the user's contexts, but must not lift the protection of their servers.
pub(crate) fn carry_protection(from: &Home, to: &Home) -> Result<()> {
    let mut protected = Saved::load(from)?.protected;
    protected.remove(LOCAL);
    if protected.is_empty() {
        return Ok(());
    }
    Saved::change(to, |saved| {
        saved.protected = protected;
        Ok(())
    })
}
