//! Glance v2.
//!
//! - An image turns active only with bytes that were judged, hashed and synced whole.
//! - Bytes that no image refers to are on record as loose, so they are found again after a crash.
//! - Stored bytes never change, and their key is never used twice.

mod address;
mod api;
mod cache;
mod catalogue;
mod chunks;
mod config;
mod fault;
mod import;
mod intake;
mod options;
mod quota;
mod recovery;
mod registry;
mod snapshot;
mod stores;
mod web;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;

pub(super) use api::resources;
pub(crate) use options::ImageOptions;
pub(super) use registry::ImageRegistry;
pub(super) use snapshot::{KeptFile, check_kept, keeping_track_of_bytes};

use super::identity::Identity;
use super::store::Record;
use super::{Ground, journal};
use crate::error::Result;
use crate::informer::Activity;
use cache::Cache;
use import::Importer;
use options::Caps;
use quota::Arriving;
use registry::Shelf;
use stores::Stores;
use web::Web;

/// Where the store keeps all of Glance's records, and those of loose bytes.
pub(super) const ROOT: &str = "/image/";
pub(super) const LOOSE: &str = stores::Loose::PREFIX;
/// In the state folder.
pub(super) const STAGING_FOLDER: &str = "images/staging";

/// Glance, as the rest of the plane holds it.
pub(super) struct Images(Arc<Glance>);

impl Images {
    pub(super) fn router(&self) -> Router {
        api::router(self.0.clone())
    }

    /// The distribution API over the same images.
    pub(super) fn registry(&self) -> Arc<ImageRegistry> {
        ImageRegistry::new(self.0.clone())
    }

    pub(super) fn store_names(&self) -> Vec<&str> {
        self.0.stores.named.keys().map(String::as_str).collect()
    }

    /// For an ephemeral plane that has stopped, whose state folder is about to go.
    pub(super) async fn remove_outside_bytes(&self) {
        // A store that does not answer must not keep the plane from ending.
        const PATIENCE: Duration = Duration::from_secs(5);
        if tokio::time::timeout(PATIENCE, self.0.stores.abandon_outside(&self.0.ground.state_dir)).await.is_err() {
            journal::error("some image data stays in its store, which was too slow to remove it");
        }
    }

    /// Each unfinished import is among its workers.
    pub(super) fn imports(&self) -> &Activity {
        &self.0.importer.activity
    }
}

struct Glance {
    ground: Ground,
    identity: Arc<Identity>,
    folders: Folders,
    caps: Caps,
    arriving: Arriving,
    stores: Stores,
    cache: Cache,
    shelf: Shelf,
    importer: Importer,
    web: Arc<Web>,
}

/// The service's own folders. Each is made when it is first written to.
struct Folders {
    /// A folder for each file store that was not given a path.
    stores: PathBuf,
    /// A file for each staged image, named by its id.
    staging: PathBuf,
    /// A folder for each running import, and a file for each compressed archive that the registry serves.
    scratch: PathBuf,
    cache: PathBuf,
}

pub(super) async fn open(ground: Ground, identity: Arc<Identity>, options: ImageOptions) -> Result<Images> {
    let [stores, scratch, cache] =
        ["stores", "scratch", "cache"].map(|name| ground.state_dir.join("images").join(name));
    let folders = Folders { stores, staging: ground.state_dir.join(STAGING_FOLDER), scratch, cache };
    let web = Arc::new(Web::new(options.import_allow_host.clone()));
    let config = config::load(options.config.as_deref())?;
    let glance = Arc::new(Glance {
        caps: options.caps(),
        arriving: Arriving::default(),
        stores: Stores::new(config, &folders.stores, &ground, &web),
        cache: Cache::new(folders.cache.clone(), options.caps().cache),
        shelf: Shelf::default(),
        importer: Importer::new(&options).await?,
        ground,
        identity,
        folders,
        web,
    });
    glance.recover().await?;
    Ok(Images(glance))
}
