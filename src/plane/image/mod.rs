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
mod stores;
mod web;

use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;

pub(crate) use options::ImageOptions;
pub(super) use registry::ImageRegistry;

use super::Ground;
use super::identity::Identity;
use crate::error::Result;
use cache::Cache;
use import::Importer;
use options::Caps;
use quota::Arriving;
use registry::Shelf;
use stores::Stores;
use web::Web;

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

/// The Images API, and the registry over the same images.
pub(super) async fn open(
    ground: Ground,
    identity: Arc<Identity>,
    options: ImageOptions,
) -> Result<(Router, Arc<ImageRegistry>)> {
    let [stores, staging, scratch, cache] =
        ["stores", "staging", "scratch", "cache"].map(|name| ground.state_dir.join("images").join(name));
    let folders = Folders { stores, staging, scratch, cache };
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
    Ok((api::router(glance.clone()), ImageRegistry::new(glance)))
}
