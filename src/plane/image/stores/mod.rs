//! The named places that keep image bytes.

mod failover;
mod file;
mod http;
mod s3;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::catalogue::{Image, Location};
use super::chunks::{self, Chunks};
use super::config::{Config, Kind};
use super::fault::{Fault, Outcome};
use super::web::Web;
use crate::plane::reception::Reception;
use crate::plane::store::{Reader, Record, Store, StoreError};
use crate::plane::{Ground, journal};
use failover::Sources;

/// One kind of store. A key is written once and never changed.
pub(super) trait Backend: Send + Sync {
    fn kind(&self) -> &'static str;

    /// What an admin may see of its settings.
    fn properties(&self) -> Value;

    fn url(&self, key: &str) -> String;

    /// The file of a key, if it is one on this machine.
    fn path(&self, _key: &str) -> Option<PathBuf> {
        None
    }

    /// Whether reading is slow enough to be worth the cache.
    fn is_remote(&self) -> bool {
        true
    }

    fn is_read_only(&self) -> bool {
        false
    }

    /// Opens a write. If it takes more than the key to undo an unfinished one, that is returned as a ticket.
    fn prepare<'a>(&'a self, _key: &'a str) -> BoxFuture<'a, Outcome<Option<String>>> {
        Box::pin(async { Ok(None) })
    }

    /// Returns once the bytes would survive a crash.
    fn write<'a>(&'a self, key: &'a str, ticket: Option<String>, chunks: Chunks<'a>) -> BoxFuture<'a, Outcome<()>>;

    /// Fails if what is stored is not `size` bytes long.
    fn read<'a>(&'a self, key: &'a str, size: u64, range: Range<u64>) -> BoxFuture<'a, Outcome<Chunks<'static>>>;

    /// Leaves nothing of a write, whether it was finished, unfinished or never begun.
    fn remove<'a>(&'a self, key: &'a str, ticket: Option<String>) -> BoxFuture<'a, Outcome<()>>;
}

/// Bytes that may be in a store though no image refers to them: not yet, or no longer.
#[derive(Serialize, Deserialize)]
pub(super) struct Loose {
    pub(super) location: Location,
    pub(super) ticket: Option<String>,
}

impl Record for Loose {
    const PREFIX: &'static str = "/image/loose/";

    fn id(&self) -> String {
        self.location.id()
    }
}

pub(super) struct Named {
    pub(super) description: Option<String>,
    pub(super) backend: Arc<dyn Backend>,
}

pub(super) struct Stores {
    pub(super) named: BTreeMap<String, Named>,
    pub(super) default: String,
    records: Store,
    reception: Arc<Reception>,
}

impl Stores {
    pub(super) fn new(config: Config, folder: &Path, ground: &Ground, web: &Arc<Web>) -> Self {
        let named = config.stores.into_iter().map(|(name, declared)| {
            let backend: Arc<dyn Backend> = match declared.kind {
                Kind::File { path } => {
                    Arc::new(file::Folder { path: path.unwrap_or_else(|| folder.join(&name)), keep: ground.keep })
                }
                Kind::S3(bucket) => Arc::new(s3::S3::new(bucket)),
                Kind::Http => Arc::new(http::Http(web.clone())),
            };
            (name, Named { description: declared.description, backend })
        });
        Self {
            named: named.collect(),
            default: config.default_store,
            records: ground.store.clone(),
            reception: ground.reception.clone(),
        }
    }

    pub(super) fn backend(&self, store: &str) -> Outcome<&Arc<dyn Backend>> {
        let missing = || Fault::conflict(format!("Store for identifier {store} not found"));
        self.named.get(store).map(|named| &named.backend).ok_or_else(missing)
    }

    pub(super) fn writable(&self, store: &str) -> Outcome<&Arc<dyn Backend>> {
        match self.backend(store)? {
            backend if backend.is_read_only() => Err(Fault::bad_request(format!("The store {store} is read-only"))),
            backend => Ok(backend),
        }
    }

    /// In alphabetical order.
    pub(super) fn names(&self, read_only: bool) -> impl Iterator<Item = &String> {
        self.named.iter().filter(move |(_, named)| named.backend.is_read_only() == read_only).map(|(name, _)| name)
    }

    pub(super) fn is_remote(&self, location: &Location) -> bool {
        self.backend(&location.store).is_ok_and(|backend| backend.is_remote())
    }

    /// Whether the bytes can change behind our back.
    pub(super) fn is_foreign(&self, location: &Location) -> bool {
        self.backend(&location.store).is_ok_and(|backend| backend.is_read_only())
    }

    /// Keeps `chunks`, or nothing. They stay loose until the location is added to the image or discarded.
    pub(super) async fn write(&self, store: &str, image: &Image, chunks: Chunks<'_>) -> Outcome<Location> {
        let backend = self.writable(store)?;
        meet_fault(&self.reception, store, "create").await?;
        let location = Location { store: store.to_owned(), key: Image::fresh_key(&image.id) };
        let ticket = backend.prepare(&location.key).await?;
        let loose = Loose { location: location.clone(), ticket: ticket.clone() };
        let noted = self.records.transact(|tx| {
            tx.save(&loose);
            Ok::<_, Fault>(())
        });
        noted.await?;
        if let Err(fault) = backend.write(&location.key, ticket, chunks).await {
            self.discard(&[location]).await;
            return Err(fault);
        }
        Ok(location)
    }

    pub(super) fn loose(&self) -> Vec<Location> {
        self.records.records::<Loose>().iter().map(|loose| loose.location.clone()).collect()
    }

    /// Removes those of `locations` that are loose. What cannot be removed now is tried again at the next start.
    pub(super) async fn discard(&self, locations: &[Location]) {
        for location in locations {
            let Some(loose) = self.records.record::<Loose>(&location.id()) else { continue };
            let removal = async {
                meet_fault(&self.reception, &location.store, "delete").await?;
                self.backend(&location.store)?.remove(&location.key, loose.ticket.clone()).await?;
                self.records.transact(|tx| Ok::<_, StoreError>(tx.remove::<Loose>(&loose.id()))).await?;
                Ok::<_, Fault>(())
            };
            if let Err(fault) = removal.await {
                journal::error(format_args!("cannot remove image data from the store {}: {fault}", location.store));
            }
        }
    }

    /// Removes all this plane's bytes that do not lie in `folder`, and leaves the records as they are.
    pub(super) async fn abandon_outside(&self, folder: &Path) {
        let mut all: Vec<_> = self
            .records
            .records::<Loose>()
            .iter()
            .map(|loose| (loose.location.clone(), loose.ticket.clone()))
            .collect();
        for image in self.records.records::<Image>() {
            all.extend(image.locations.iter().map(|location| (location.clone(), None)));
        }
        for (Location { store, key }, ticket) in all {
            let Ok(backend) = self.writable(&store) else { continue };
            if !backend.path(&key).is_some_and(|path| path.starts_with(folder))
                && let Err(fault) = backend.remove(&key, ticket).await
            {
                journal::error(format_args!("cannot remove image data from the store {store}: {fault}"));
            }
        }
    }

    pub(super) fn sources(&self, image: &Image) -> Sources {
        let mut sources = Sources::default();
        for location in image.locations.iter().rev() {
            let (backend, Location { store, key }) = (self.backend(&location.store).cloned(), location.clone());
            let (size, reception) = (image.size.unwrap_or(0), self.reception.clone());
            let open = move |range| {
                Box::pin(async move {
                    meet_fault(&reception, &store, "get").await?;
                    backend?.read(&key, size, range).await
                }) as BoxFuture<_>
            };
            sources.put_first(&format!("the store {}", location.store), Box::new(open));
        }
        sources
    }

    /// The whole image, checked against its hash.
    pub(super) fn read_verified(&self, image: &Image) -> Outcome<Chunks<'static>> {
        let (size, hashes) = image.size.zip(image.hashes.as_ref()).ok_or_else(|| Fault::conflict("It has no data"))?;
        chunks::verified(self.sources(image).read(0..size), hashes, size)
    }
}

/// Fails, or takes its time, if the admin has asked for that.
async fn meet_fault(reception: &Reception, store: &str, verb: &str) -> Outcome<()> {
    let Some(fault) = reception.faults.strike_store(store, verb) else { return Ok(()) };
    fault.delay().await;
    fault
        .status()
        .map_or(Ok(()), |status| Err(Fault::new(status, format!("The store {store} failed: {}", fault.message()))))
}

fn check_length(stored: u64, size: u64) -> Outcome<()> {
    if stored == size { Ok(()) } else { Err(Fault::unavailable(format!("It holds {stored} bytes instead of {size}"))) }
}
