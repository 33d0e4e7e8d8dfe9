//! The archives that have been read through, by their image's id. An image's bytes never change.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use futures_util::TryStreamExt;
use parking_lot::Mutex;
use tempfile::{NamedTempFile, TempPath};
use tokio::sync::OnceCell;
use tokio_util::io::{StreamReader, SyncIoBridge};

use super::layout::Layout;
use super::lookup::unusable;
use super::scan::{Allowance, Members};
use crate::error::plain;
use crate::model::disk::Archive;
use crate::plane::image::Glance;
use crate::plane::image::catalogue::Image;
use crate::plane::image::chunks::{self, Chunks};
use crate::plane::image::fault::{Fault, Outcome};
use crate::sys::files;

#[derive(Default)]
pub(in crate::plane::image) struct Shelf(Mutex<BTreeMap<String, Arc<OnceCell<Arc<Opened>>>>>);

pub(super) struct Opened {
    layout: Layout,
    /// A compressed archive cannot be read from its middle, so it is kept here without its compression.
    plain: Option<TempPath>,
}

impl Deref for Opened {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl Shelf {
    pub(in crate::plane::image) fn forget(&self, id: &str) {
        self.0.lock().remove(id);
    }

    pub(super) fn has(&self, id: &str) -> bool {
        self.0.lock().get(id).is_some_and(|place| place.initialized())
    }
}

impl Glance {
    pub(super) async fn opened(self: &Arc<Self>, image: &Arc<Image>) -> Outcome<Arc<Opened>> {
        let place = self.shelf.0.lock().entry(image.id.clone()).or_default().clone();
        if let Some(opened) = place.get() {
            return Ok(opened.clone());
        }
        let (glance, image) = (self.clone(), image.clone());
        // It runs to its end even if the asker gives up, who will ask again.
        let reading = tokio::spawn(async move { place.get_or_try_init(|| glance.read_through(&image)).await.cloned() });
        reading.await.map_err(io::Error::other)?
    }

    async fn read_through(self: &Arc<Self>, image: &Arc<Image>) -> Outcome<Arc<Opened>> {
        let failure = Arc::new(Mutex::new(None::<Fault>));
        let noted = failure.clone();
        let chunks = self.read(image, 0..image.size.unwrap_or(0))?;
        let chunks = chunks.map_err(move |fault| io::Error::other(noted.lock().insert(fault).clone()));
        let source = SyncIoBridge::new(StreamReader::new(chunks));
        let (scratch, cap) = (self.folders.scratch.clone(), self.caps.decompressed);
        let opened = chunks::blocking(move || Ok(open(source, &scratch, cap))).await?;
        // A store that failed says nothing about the archive.
        let failure = failure.lock().take();
        failure.map_or_else(|| opened.map(Arc::new).map_err(|cause| unusable(image, &plain(&cause))), Err)
    }

    pub(super) async fn read_part(
        self: &Arc<Self>,
        image: &Arc<Image>,
        opened: &Opened,
        range: Range<u64>,
    ) -> Outcome<Chunks<'static>> {
        match &opened.plain {
            Some(path) => Ok(chunks::read_range(chunks::open(path).await?.0, range)),
            None => self.read(image, range),
        }
    }
}

fn open(source: impl Read, scratch: &Path, cap: u64) -> io::Result<Opened> {
    let (packing, mut archive) = Archive::opened(source)?;
    let mut plain = None;
    if packing.is_some() {
        files::create_private_dir(scratch).map_err(io::Error::other)?;
        let (mut file, path) = NamedTempFile::new_in(scratch)?.into_parts();
        io::copy(&mut BufReader::with_capacity(128 << 10, Allowance::new(cap).limit(archive)), &mut file)?;
        archive = Box::new(BufReader::with_capacity(128 << 10, File::open(&path)?));
        plain = Some(path);
    }
    let layout = Layout::of(&Members::scan(&mut archive, cap)?).map_err(io::Error::other)?;
    Ok(Opened { layout, plain })
}
