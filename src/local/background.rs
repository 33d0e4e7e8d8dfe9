//! Starts and stops a plane in a process of its own.

use std::process::Stdio;
use std::time::Duration;

use serde::de::DeserializeOwned;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::{RunDir, Running, Settings};
use crate::error::{AtPath, Error, Reason, Result, plain};
use crate::sys::files;
use crate::sys::process::{self, Stop};

const START_PATIENCE: Duration = Duration::from_secs(60);
const STOP_PATIENCE: Duration = Duration::from_secs(10);

pub(crate) enum Started {
    Now(Running),
    Earlier(Running),
}

/// Returns when the home's plane serves.
pub(crate) async fn up(run: &RunDir, settings: &Settings) -> Result<Started> {
    let _turn = run.lock_control(START_PATIENCE).await?;
    if let Some(running) = run.running()? {
        return Ok(Started::Earlier(running));
    }
    let mut child = spawn(run, settings)?;
    match tokio::time::timeout(START_PATIENCE, report(&mut child)).await {
        Ok(Some(outcome)) => outcome.map(Started::Now),
        unanswered => {
            // It may have ended already.
            let _ = child.kill().await;
            let message = if unanswered.is_ok() { "ended while starting" } else { "did not start within a minute" };
            Err(Error::new(Reason::Failed, format!("the plane {message}")).hint("see `cairn local logs`"))
        }
    }
}

fn spawn(run: &RunDir, settings: &Settings) -> Result<Child> {
    let log = files::private_options().write(true).truncate(true).open(run.log()).at("write", &run.log())?;
    let settings = serde_json::to_string(settings).map_err(|cause| cannot_start(cause.into()))?;
    let mut command = Command::new(std::env::current_exe().map_err(cannot_start)?);
    command.args(["local", "serve", "--launched-with", &settings]);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log);
    // It outlives this command, and should hold neither its folder nor its credentials.
    command.current_dir(run.home.plane_run());
    if let (Some(_), Some(root)) =
        (std::env::var_os("CAIRN_HOME").filter(|root| !root.is_empty()), run.home.state.parent())
    {
        command.env("CAIRN_HOME", root);
    }
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"OS_")) {
        command.env_remove(name);
    }
    process::detach(command.as_std_mut());
    command.spawn().map_err(cannot_start)
}

pub(super) fn cannot_start(cause: std::io::Error) -> Error {
    Error::new(Reason::Io, format!("cannot start the plane: {}", plain(&cause)))
}

/// The one line in which a launched plane says how its start went.
pub(super) async fn report<T: DeserializeOwned>(child: &mut Child) -> Option<Result<T>> {
    let line = BufReader::new(child.stdout.take()?).lines().next_line().await.ok()??;
    serde_json::from_str(&line).ok()
}

/// Returns once the plane has ended, and whether there was one.
pub(crate) async fn down(run: &RunDir) -> Result<bool> {
    if !run.home.plane_run().exists() {
        return Ok(false);
    }
    let _turn = run.lock_control(START_PATIENCE).await?;
    let running = run.running()?;
    for how in [Stop::Gently, Stop::Now] {
        // A failed signal shows below, unless the plane has just ended by itself.
        let refusal = running.as_ref().and_then(|plane| process::stop(plane.pid, how).err());
        if let Some(_lock) = run.lock_plane(STOP_PATIENCE).await? {
            run.sweep(None).await?;
            if running.as_ref().is_some_and(|plane| plane.settings.ephemeral) {
                files::remove(&run.log())?;
            }
            return Ok(running.is_some());
        }
        if let Some(cause) = refusal {
            return Err(Error::new(Reason::Failed, format!("cannot stop the plane: {}", plain(&cause))));
        }
    }
    Err(Error::new(Reason::Timeout, "the plane does not stop").hint("see `cairn local logs`"))
}
