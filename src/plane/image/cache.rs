//! Copies of images from slow stores. One fetch fills a copy, and every reader follows it as it grows.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::sync::watch;

use super::Glance;
use super::catalogue::Image;
use super::chunks::{self, Chunks};
use super::fault::{Fault, Outcome};
use crate::plane::journal;
use crate::plane::store::Reader;

pub(super) struct Cache {
    folder: PathBuf,
    capacity: u64,
    /// By image id.
    copies: Mutex<BTreeMap<String, Cached>>,
}

#[derive(Clone)]
pub(super) struct Cached {
    path: PathBuf,
    /// How many bytes are in the file; `None` until there is a file.
    filled: watch::Receiver<Outcome<Option<u64>>>,
    pub(super) size: u64,
    pub(super) hits: u64,
    pub(super) added_at: Timestamp,
    pub(super) used_at: Timestamp,
}

impl Cached {
    pub(super) fn is_complete(&self) -> bool {
        matches!(*self.filled.borrow(), Ok(Some(filled)) if filled == self.size)
    }

    async fn filled_beyond(&mut self, offset: u64) -> Outcome<u64> {
        let filled = self.filled.wait_for(|filled| filled.as_ref().map_or(true, |bytes| *bytes > Some(offset))).await;
        Ok(filled.map_err(|_| evicted())?.clone()?.unwrap_or(0))
    }

    async fn read(mut self, range: Range<u64>) -> Outcome<Chunks<'static>> {
        self.filled_beyond(range.start).await?;
        let (file, _) = chunks::open(&self.path).await?;
        let following = stream::try_unfold((self, file, range), async |(mut copy, file, range)| {
            if range.is_empty() {
                return Ok(None);
            }
            let filled = copy.filled_beyond(range.start).await?;
            let chunk = chunks::read_chunk(file.clone(), range.start..range.end.min(filled)).await?;
            let rest = range.start + chunk.len() as u64..range.end;
            Ok(Some((chunk, (copy, file, rest))))
        });
        Ok(following.boxed())
    }
}

impl Cache {
    pub(super) fn new(folder: PathBuf, capacity: u64) -> Self {
        Self { folder, capacity, copies: Mutex::default() }
    }

    pub(super) fn copies(&self) -> BTreeMap<String, Cached> {
        self.copies.lock().clone()
    }

    /// Drops the copies that `is_unwanted` picks. Their readers finish from the open file, or from the stores.
    pub(super) async fn evict(&self, is_unwanted: impl Fn(&str, &Cached) -> bool) {
        let evicted: Vec<_> = self.copies.lock().extract_if(.., |id, copy| is_unwanted(id, copy)).collect();
        for (_, copy) in evicted {
            remove(&copy.path).await;
        }
    }

    /// Takes out the least recently used copies until `size` more bytes fit, or none if they cannot.
    fn make_room(&self, copies: &mut BTreeMap<String, Cached>, size: u64) -> Option<Vec<Cached>> {
        let filling: u64 = copies.values().filter(|copy| !copy.is_complete()).map(|copy| copy.size).sum();
        self.capacity.checked_sub(filling + size)?;
        let mut evicted = Vec::new();
        while copies.values().map(|copy| copy.size).sum::<u64>() + size > self.capacity {
            let complete = copies.iter().filter(|(_, copy)| copy.is_complete());
            let oldest = complete.min_by_key(|(_, copy)| copy.used_at)?.0.clone();
            evicted.extend(copies.remove(&oldest));
        }
        Some(evicted)
    }
}

impl Glance {
    /// The image's copy, which is begun now if there is none and it fits.
    pub(super) fn cached(self: &Arc<Self>, image: &Arc<Image>) -> Option<Cached> {
        let mut copies = self.cache.copies.lock();
        if let Some(copy) = copies.get(&image.id) {
            return Some(copy.clone());
        }
        let size = image.size?;
        let evicted = self.cache.make_room(&mut copies, size)?;
        let (now, (progress, filled)) = (self.ground.clock.now(), watch::channel(Ok(None)));
        let path = self.cache.folder.join(Image::fresh_key(&image.id));
        let copy = Cached { path: path.clone(), filled, size, hits: 0, added_at: now, used_at: now };
        copies.insert(image.id.clone(), copy.clone());
        let (glance, image) = (self.clone(), image.clone());
        self.ground.era.spawn(async move {
            for old in evicted {
                remove(&old.path).await;
            }
            if let Err(fault) = glance.fill(&image, &path, &progress).await {
                journal::error(format_args!("cannot cache the image {}: {fault}", image.id));
                glance.cache.evict(|_, copy| copy.path == path).await;
                remove(&path).await;
                progress.send_modify(|filled| *filled = Err(fault));
            }
        });
        Some(copy)
    }

    async fn fill(&self, image: &Image, path: &Path, progress: &watch::Sender<Outcome<Option<u64>>>) -> Outcome<()> {
        let (mut source, file) = (self.stores.read_verified(image)?, chunks::create(path).await?);
        let mut filled = 0;
        loop {
            let is_kept = self.cache.copies.lock().get(&image.id).is_some_and(|copy| copy.path == path);
            if !is_kept || self.ground.store.record::<Image>(&image.id).is_none() {
                return Err(evicted());
            }
            progress.send_modify(|progress| *progress = Ok(Some(filled)));
            let Some(chunk) = source.try_next().await? else { return Ok(()) };
            filled += chunk.len() as u64;
            chunks::append(file.clone(), chunk).await?;
        }
    }

    /// Part of an image, through the cache if it has a copy or the first store is slow, and else from the stores.
    pub(super) fn read(self: &Arc<Self>, image: &Arc<Image>, range: Range<u64>) -> Outcome<Chunks<'static>> {
        let hit = self.cache.copies.lock().get_mut(&image.id).map(|copy| {
            (copy.hits, copy.used_at) = (copy.hits + 1, self.ground.clock.now());
            copy.clone()
        });
        let is_slow = image.locations.first().is_some_and(|first| self.stores.is_remote(first));
        let mut sources = self.stores.sources(image);
        let copy = hit.or_else(|| is_slow.then(|| self.cached(image)).flatten());
        // Any read can end up in a store whose bytes are somebody else's, as when the copy fails.
        let needs_check = (is_slow && copy.is_none()) || image.locations.iter().any(|at| self.stores.is_foreign(at));
        if let Some(copy) = copy {
            sources.put_first("the cache", Box::new(move |range| Box::pin(copy.read(range))));
        }
        match image.hashes.as_ref().zip(image.size) {
            Some((hashes, size)) if needs_check && range == (0..size) => {
                chunks::verified(sources.read(range), hashes, size)
            }
            _ => Ok(sources.read(range)),
        }
    }
}

fn evicted() -> Fault {
    Fault::unavailable("The copy was removed from the cache")
}

async fn remove(path: &Path) {
    if let Err(fault) = chunks::remove(path).await {
        journal::error(fault);
    }
}
