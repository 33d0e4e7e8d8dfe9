//! Image bytes on their way into and out of a snapshot. Stored bytes never change, so a hard link is as good as a copy.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_util::TryStreamExt;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::catalogue::{Hashes, Image, Location};
use super::fault::{Fault, Outcome};
use super::stores::Loose;
use super::{Images, chunks};
use crate::error::{Error, Reason, Result, plain};
use crate::plane::store::{Entry, Reader, Record, Store, Transaction};
use crate::sys::files::{self, Keep};

/// One file of a snapshot, which is named by its place in the list of these.
#[derive(Serialize, Deserialize)]
pub(crate) struct KeptFile {
    image: String,
    /// None for bytes that are staged.
    location: Option<Location>,
    pub(crate) size: u64,
    /// While this stays the same, the hash need not be checked.
    modified: Option<Timestamp>,
    hashes: Option<Hashes>,
}

/// For each location in a snapshot, the one at which this plane has those bytes.
#[derive(Default)]
pub(crate) struct Moves(HashMap<Location, Location>);

fn numbered<'a>(files: &'a [KeptFile], folder: &'a Path) -> impl Iterator<Item = (&'a KeptFile, PathBuf)> {
    files.iter().enumerate().map(|(number, file)| (file, folder.join(number.to_string())))
}

fn modified(path: &Path) -> Option<Timestamp> {
    std::fs::metadata(path).ok()?.modified().ok()?.try_into().ok()
}

fn failure(image: &str, fault: Fault) -> Error {
    Error::new(Reason::Io, format!("the data of the image {image}: {fault}"))
}

/// Copies where no link can be made, as across file systems.
async fn link(from: &Path, to: &Path, keep: Keep) -> Outcome<()> {
    let folder = to.parent().unwrap_or(to);
    files::create_private_dir(folder)?;
    // Writing over it could write through an earlier link.
    files::remove(to)?;
    match std::fs::hard_link(from, to) {
        Ok(()) if keep == Keep::Durably => Ok(files::sync_dir(folder)?),
        Ok(()) => Ok(()),
        Err(_) => chunks::write_file(to, chunks::read_file(from).await?, keep).await.map(drop),
    }
}

impl Images {
    /// Puts the bytes of the images among `entries` in `folder`, except those that are somebody else's.
    pub(in crate::plane) async fn keep(&self, entries: &[Arc<Entry>], folder: &Path) -> Result<Vec<KeptFile>> {
        let (glance, mut kept) = (&self.0, Vec::new());
        let images = entries.iter().filter(|entry| entry.key.starts_with(Image::PREFIX));
        for image in images.filter_map(|entry| Image::of(entry)).collect::<Vec<_>>() {
            let Some(size) = image.size else { continue };
            let mut places: Vec<_> = image.locations.iter().cloned().map(Some).collect();
            places.retain(|place| !place.as_ref().is_some_and(|location| glance.stores.is_foreign(location)));
            places.extend(
                (image.locations.is_empty() && glance.folders.staging.join(&image.id).exists()).then_some(None),
            );
            for location in places {
                let path = folder.join(kept.len().to_string());
                let copied = self.keep_one(&image.id, location.as_ref(), size, &path).await;
                copied.map_err(|fault| failure(&image.id, fault))?;
                let hashes = image.hashes.clone().filter(|_| location.is_some());
                kept.push(KeptFile { image: image.id.clone(), location, size, modified: modified(&path), hashes });
            }
        }
        Ok(kept)
    }

    async fn keep_one(&self, id: &str, location: Option<&Location>, size: u64, to: &Path) -> Outcome<()> {
        let (glance, keep) = (&self.0, self.0.ground.keep);
        let Some(Location { store, key }) = location else {
            return link(&glance.folders.staging.join(id), to, keep).await;
        };
        let backend = glance.stores.backend(store)?;
        match backend.path(key) {
            Some(path) => link(&path, to, keep).await,
            None if size == 0 => chunks::create(to).await.map(drop),
            None => chunks::write_file(to, backend.read(key, size, 0..size).await?, keep).await.map(drop),
        }
    }

    pub(in crate::plane) fn check_stores(&self, files: &[KeptFile]) -> Result<()> {
        let mut stores = files.iter().filter_map(|file| Some(&file.location.as_ref()?.store));
        match stores.find(|store| self.0.stores.writable(store).is_err()) {
            None => Ok(()),
            Some(store) => Err(Error::invalid(format!("it needs the image store {store}, which this plane lacks"))
                .hint("declare it in the file of `local up --config`")),
        }
    }

    /// Adds the bytes that `store`'s images lack, as loose ones, and puts those that were staged in `staging`.
    pub(in crate::plane) async fn bring_back(
        &self,
        store: &Store,
        files: &[KeptFile],
        folder: &Path,
        staging: &Path,
    ) -> Result<Moves> {
        let images = store.transact(|tx| Ok::<_, Error>(tx.records::<Image>())).await?;
        let images: HashMap<_, _> = images.into_iter().map(|image| (image.id.clone(), image)).collect();
        let mut moves = Moves::default();
        for (file, path) in numbered(files, folder).collect::<Vec<_>>() {
            let failed = |fault| failure(&file.image, fault);
            let Some(saved) = &file.location else {
                link(&path, &staging.join(&file.image), self.0.ground.keep).await.map_err(failed)?;
                continue;
            };
            let same = images.get(&file.image).filter(|image| image.hashes.is_some() && image.hashes == file.hashes);
            let location = match same.and_then(|image| self.held_in(&saved.store, image)) {
                Some(held) => held,
                None => self.store_one(store, &saved.store, &file.image, &path).await.map_err(failed)?,
            };
            moves.0.insert(saved.clone(), location);
        }
        Ok(moves)
    }

    fn held_in(&self, store: &str, image: &Image) -> Option<Location> {
        let location = image.locations.iter().find(|location| location.store == store)?;
        let path = self.0.stores.backend(store).ok()?.path(&location.key);
        path.is_none_or(|path| path.exists()).then(|| location.clone())
    }

    /// Under a new key: planes may share a store, and the saved key may be another's, which would lose its bytes with ours.
    async fn store_one(&self, records: &Store, store: &str, image: &str, from: &Path) -> Outcome<Location> {
        let (backend, key) = (self.0.stores.writable(store)?, Image::fresh_key(image));
        let ticket = backend.prepare(&key).await?;
        let loose = Loose { location: Location { store: store.to_owned(), key: key.clone() }, ticket: ticket.clone() };
        let note = |tx: &mut Transaction<'_>| {
            tx.save(&loose);
            Ok::<_, Fault>(())
        };
        records.transact(note).await?;
        match backend.path(&key) {
            Some(path) => link(from, &path, self.0.ground.keep).await?,
            None => backend.write(&key, ticket, chunks::read_file(from).await?).await?,
        }
        Ok(loose.location)
    }
}

/// Says what is wrong with the first of a snapshot's files that is not as it was saved.
pub(in crate::plane) async fn check_kept(files: &[KeptFile], folder: &Path) -> Result<(), String> {
    for (file, path) in numbered(files, folder).collect::<Vec<_>>() {
        let wrong = |how: &str| format!("the data of the image {} {how}", file.image);
        if Path::new(&file.image).file_name() != Some(std::ffi::OsStr::new(&file.image)) {
            return Err(wrong("has a path for its name"));
        }
        let found = std::fs::metadata(&path).map_err(|cause| wrong(&format!("cannot be read: {}", plain(&cause))))?;
        if found.len() != file.size {
            return Err(wrong(&format!("has {} bytes instead of {}", found.len(), file.size)));
        }
        if let Some(hashes) = file.hashes.as_ref().filter(|_| modified(&path) != file.modified) {
            let verified = async {
                let mut chunks = chunks::verified(chunks::read_file(&path).await?, hashes, file.size)?;
                while chunks.try_next().await?.is_some() {}
                Ok::<_, Fault>(())
            };
            verified.await.map_err(|fault| wrong(&format!("fails its check: {fault}")))?;
        }
    }
    Ok(())
}

/// Runs `replace` and points its images at their bytes. Then those that no image refers to any more are loose, and no others.
pub(in crate::plane) fn keeping_track_of_bytes(
    tx: &mut Transaction<'_>,
    moves: &Moves,
    replace: impl FnOnce(&mut Transaction<'_>),
) {
    let before = locations(tx);
    replace(tx);
    for saved in tx.records::<Image>() {
        let mut image = Image::clone(&saved);
        image.locations = saved.locations.iter().map(|at| moves.0.get(at).unwrap_or(at).clone()).collect();
        if image.locations != saved.locations {
            tx.save(&image);
        }
    }
    let after = locations(tx);
    before.difference(&after).for_each(|lost| tx.save(&Loose { location: lost.clone(), ticket: None }));
    for held in after {
        tx.remove::<Loose>(&held.id());
    }
}

fn locations(reader: &impl Reader) -> HashSet<Location> {
    reader.records::<Image>().iter().flat_map(|image| image.locations.clone()).collect()
}
