//! The local plane: Keystone, Glance and a single-node Kubernetes over one store and one clock.

mod apiserver;
mod calls;
mod clock;
pub(crate) mod control;
mod controllers;
mod era;
mod identity;
mod image;
pub(crate) mod journal;
mod kubernetes;
mod listener;
mod metrics;
mod node;
mod options;
mod pki;
mod ports;
mod reception;
mod services;
mod snapshot;
mod store;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::task::JoinSet;

pub(crate) use image::ImageOptions;
pub(crate) use node::{RuntimeKind, remove_leftovers, remove_orphans, run_helper};
pub(crate) use options::ClusterOptions;
pub(crate) use pki::Pki;
pub(crate) use store::EtcdOptions;

use crate::error::{AtPath, Error, Reason, Result};
use crate::home::Endpoints;
use crate::model::secret::Secret;
use crate::sys::files::{self, Keep};
use crate::sys::process;
use clock::Clock;
use era::Era;
use reception::{Reception, Service};
use services::{Services, Setup};
use store::{DiskLog, EtcdLog, Store};

/// The names that a fresh plane starts with.
pub(crate) const ADMIN_USER: &str = "admin";
pub(crate) const ADMIN_PROJECT: &str = "admin";
pub(crate) const DEFAULT_DOMAIN: &str = "Default";
pub(crate) const REGION: &str = "RegionOne";

const PASSWORD_BYTES: usize = 24;
const STATE_LOCK: &str = "state.lock";

pub(crate) struct Options {
    pub(crate) state_dir: PathBuf,
    /// Nothing is synced, and the caller removes `state_dir` afterwards.
    pub(crate) ephemeral: bool,
    pub(crate) etcd: EtcdOptions,
    pub(crate) cluster: ClusterOptions,
    pub(crate) image: ImageOptions,
}

/// What every service stands on.
#[derive(Clone)]
struct Ground {
    store: Store,
    clock: Clock,
    era: Era,
    reception: Arc<Reception>,
    state_dir: PathBuf,
    /// How hard files in `state_dir` must try to survive.
    keep: Keep,
    endpoints: Endpoints,
}

/// A plane that is serving.
pub(crate) struct Plane {
    pub(crate) endpoints: Endpoints,
    pub(crate) ports_moved: bool,
    pub(crate) pki: Arc<Pki>,
    pub(crate) admin_password: Secret,
    is_ephemeral: bool,
    services: Arc<Services>,
    store: Store,
    tasks: JoinSet<()>,
    _claim: File,
}

impl Plane {
    pub(crate) async fn start(options: Options) -> Result<Self> {
        let state_dir = options.state_dir;
        files::create_private_dir(&state_dir)?;
        let claim = claim(&state_dir)?;
        process::allow_most_open_files();
        let unreadable = |cause| Error::from(cause).hint("it is left as it is; to start afresh, move its folder away");
        let (store, keep) = match options.etcd.place(&state_dir) {
            _ if options.ephemeral => (Store::ephemeral(), Keep::Cheaply),
            None => (Store::open(DiskLog::new(&state_dir.join("state.redb"))).map_err(unreadable)?, Keep::Durably),
            Some((url, prefix)) => {
                let log = EtcdLog::new(&url, &prefix)?;
                (tokio::task::block_in_place(|| Store::open(log))?, Keep::Durably)
            }
        };
        let (listeners, endpoints) = ports::bind(&store).await?;
        let pki = Arc::new(Pki::load_or_create(&state_dir, keep)?);
        let admin_password = admin_password(&state_dir.join("admin-password"), keep)?;
        let (clock, era, reception) = (Clock::new(&store), Era::default(), Arc::default());
        let ground = Ground { store, clock, era, reception, state_dir, keep, endpoints };
        let (cluster, image) = (options.cluster, options.image);
        let setup = Setup { pki: pki.clone(), admin_password: admin_password.clone(), cluster, image };
        let services = Services::start(ground.clone(), setup).await?;

        let mut tasks = JoinSet::new();
        let [identity, images, cluster] =
            [Service::Identity, Service::Image, Service::Kubernetes].map(|service| services.router(service));
        let cluster = cluster.merge(control::lasting_router(&services));
        tasks.spawn(listener::serve("identity", listeners.identity, None, identity));
        tasks.spawn(listener::serve("image", listeners.image, None, images));
        tasks.spawn(listener::serve("registry", listeners.registry, None, services.registry_router()));
        tasks.spawn(listener::serve("kubernetes", listeners.kubernetes, Some(pki.server_config()?), cluster));
        Ok(Self {
            endpoints: ground.endpoints,
            ports_moved: listeners.moved,
            pki,
            admin_password,
            is_ephemeral: options.ephemeral,
            services,
            store: ground.store,
            tasks,
            _claim: claim,
        })
    }

    /// Closes the ports and the log. Every acknowledged write is already safe.
    pub(crate) async fn stop(mut self) {
        self.tasks.shutdown().await;
        self.services.stop(self.is_ephemeral).await;
        self.store.close();
    }
}

/// Homes have locks of their own, but a link can lead two of them to one state folder.
fn claim(state_dir: &Path) -> Result<File> {
    let path = state_dir.join(STATE_LOCK);
    let file = files::private_options().append(true).open(&path).at("open", &path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(cause)) => Err(cause).at("lock", &path),
        Err(TryLockError::WouldBlock) => {
            Err(Error::new(Reason::AlreadyExists, format!("another plane is using {}", state_dir.display()))
                .hint("stop it, or give this one a state folder of its own"))
        }
    }
}

fn admin_password(path: &Path, keep: Keep) -> Result<Secret> {
    if let Some(bytes) = files::read_optional(path)? {
        let text = String::from_utf8(bytes)
            .map_err(|_| Error::new(Reason::Corrupt, format!("{} is not text", path.display())))?;
        return Ok(Secret::new(text.trim_end_matches(['\r', '\n'])));
    }
    let password = Secret::random(PASSWORD_BYTES);
    files::write_private(path, password.expose().as_bytes(), keep)?;
    Ok(password)
}
