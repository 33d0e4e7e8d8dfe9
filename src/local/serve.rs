//! Runs a plane in this process.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{RunDir, Running, access};
use crate::error::{Error, Reason, Result};
use crate::home::Endpoints;
use crate::plane::{self, ClusterOptions, EtcdOptions, ImageOptions, Plane, journal};

/// Commands that only look for the plane hold its lock for an instant.
const LOCK_PATIENCE: Duration = Duration::from_millis(500);

/// How a plane is started.
#[derive(Clone, Default, PartialEq, clap::Args, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// Start empty and keep nothing; the kept state is left as it is
    #[arg(long)]
    pub(crate) ephemeral: bool,

    #[command(flatten)]
    #[serde(default)]
    pub(crate) etcd: EtcdOptions,

    #[command(flatten)]
    #[serde(default)]
    pub(crate) cluster: ClusterOptions,

    #[command(flatten)]
    pub(crate) image: ImageOptions,
}

/// Serves until `stop` ends. `ready` is called once every API answers.
pub(crate) async fn serve(
    run: &RunDir,
    settings: Settings,
    ready: impl FnOnce(&Running) -> Result<()>,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let Some(_lock) = run.lock_plane(LOCK_PATIENCE).await? else {
        return Err(Error::new(Reason::AlreadyExists, "a local plane is already running")
            .hint("stop it with `cairn local down`, or give this one another CAIRN_HOME"));
    };
    run.sweep(Some(&settings)).await?;
    let outcome = serve_locked(run, settings, ready, stop).await;
    outcome.and(run.sweep(None).await)
}

async fn serve_locked(
    run: &RunDir,
    settings: Settings,
    ready: impl FnOnce(&Running) -> Result<()>,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let state_dir = run.state_dir(&settings);
    let options = plane::Options {
        state_dir: state_dir.clone(),
        ephemeral: settings.ephemeral,
        etcd: settings.etcd.clone(),
        cluster: settings.cluster.clone(),
        image: settings.image.clone(),
    };
    let plane = Plane::start(options).await?;
    let (pid, version) = (std::process::id(), env!("CARGO_PKG_VERSION").to_owned());
    let running = Running {
        pid,
        version,
        state_dir,
        endpoints: plane.endpoints.clone(),
        ports_moved: plane.ports_moved,
        settings,
    };

    let outcome = access::write(&run.home, &plane).and_then(|()| run.announce(&running)).and_then(|()| {
        let Endpoints { identity, image, kubernetes, .. } = &running.endpoints;
        journal::info(format_args!("serving Keystone at {identity}, Glance at {image} and Kubernetes at {kubernetes}"));
        ready(&running)
    });
    if outcome.is_ok() {
        stop.await;
    }
    plane.stop().await;
    journal::info("stopped");
    outcome
}
