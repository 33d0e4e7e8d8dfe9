//! Downloads an image. A file gets its name only once it is whole and its hash is right.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use bytes::Bytes;

use super::cannot_hash;
use super::source::read_chunk;
use crate::client::image::{Download, Image, Images};
use crate::error::{AtPath, Error, Reason, Result};
use crate::model::disk::digest::Hasher;
use crate::model::disk::size::human;
use crate::output::progress::{Meter, Progress};

/// Counts and hashes an image's bytes as they pass.
struct Check<'a> {
    image: &'a Image,
    hash: Option<(Hasher, String)>,
    length: u64,
    meter: Meter,
}

impl<'a> Check<'a> {
    fn new(image: &'a Image, progress: Progress) -> Result<Self> {
        let hash = image.hash().map(|(algorithm, hash)| Hasher::start(algorithm).map(|hasher| (hasher, hash)));
        if hash.is_none() {
            progress.note("Warning: the image has no hash, so the download cannot be checked");
        }
        Ok(Self {
            image,
            hash: hash.transpose().map_err(cannot_hash)?,
            length: 0,
            meter: progress.meter("Downloading", image.size()),
        })
    }

    async fn take(&mut self, chunk: Bytes) -> Result<()> {
        self.length += chunk.len() as u64;
        if self.image.size().is_some_and(|size| self.length > size) {
            return Err(self.corrupt("is longer than the image"));
        }
        self.meter.advance(chunk.len() as u64);
        if let Some((hasher, _)) = &self.hash {
            hasher.update(chunk).await;
        }
        Ok(())
    }

    async fn copy(&mut self, mut download: Download<'_>, mut write: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        while let Some(chunk) = download.chunk().await? {
            self.take(chunk.clone()).await?;
            write(&chunk)?;
        }
        Ok(())
    }

    async fn finish(mut self) -> Result<()> {
        if let Some(size) = self.image.size().filter(|size| self.length < *size) {
            let message = format!("the download ended after {} of {size} bytes", self.length);
            return Err(Error::new(Reason::Unreachable, message).hint("try again"));
        }
        let Some((hasher, expected)) = self.hash.take() else { return Ok(()) };
        let is_right = hasher.finish().await.map_err(cannot_hash)? == expected;
        if is_right { Ok(()) } else { Err(self.corrupt("does not match the image's hash")) }
    }

    fn corrupt(&self, how: &str) -> Error {
        Error::new(Reason::Corrupt, format!("the download of {} {how}", self.image.label()))
            .hint("try again, or another store with --store-preference")
    }
}

fn must_have_data(image: &Image) -> Result<()> {
    match image.status() {
        "active" | "deactivated" => Ok(()),
        status => Err(Error::new(Reason::Conflict, format!("the image {} is {status} and has no data", image.label()))
            .hint("save it once it is active")),
    }
}

/// Hands the bytes to `write` as they come. A wrong hash can only be told afterwards.
pub(crate) async fn write_out(
    images: Images<'_>,
    image: &Image,
    preferred: &[String],
    progress: Progress,
    write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    must_have_data(image)?;
    let mut check = Check::new(image, progress)?;
    check.copy(images.download(image.id(), 0, preferred).await?, write).await?;
    check.finish().await
}

/// Saves to `path`, going on from what an interrupted run left beside it.
pub(crate) async fn save(
    images: Images<'_>,
    image: &Image,
    preferred: &[String],
    progress: Progress,
    path: &Path,
) -> Result<()> {
    must_have_data(image)?;
    let existing = fs::metadata(path).ok();
    // A device or a pipe must be written to, not replaced.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        let mut device = OpenOptions::new().write(true).open(path).at("write", path)?;
        return write_out(images, image, preferred, progress, |chunk| device.write_all(chunk).at("write", path)).await;
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut part = Part::open(&target, image)?;
    if let Some(existing) = existing {
        part.file.set_permissions(existing.permissions()).at("write", &part.path)?;
    }
    let was_begun = part.length()? > 0;
    let mut outcome = part.complete(images, image, preferred, progress).await;
    if was_begun && outcome.as_ref().is_err_and(|error| error.reason == Reason::Corrupt) {
        progress.note("What was downloaded earlier is damaged; starting again.");
        part.empty()?;
        outcome = part.complete(images, image, preferred, progress).await;
    }
    match outcome {
        Ok(()) => part.file.sync_all().and_then(|()| fs::rename(&part.path, &target)).at("write", path),
        Err(error) if error.reason == Reason::Corrupt || part.length()? == 0 => {
            fs::remove_file(&part.path).at("remove", &part.path).and(Err(error))
        }
        Err(error) => Err(error.hint(format!("run the command again to resume from {}", part.path.display()))),
    }
}

/// The unfinished file. Its name holds part of the image's ID, so another image never resumes from it.
struct Part {
    path: PathBuf,
    file: File,
}

impl Part {
    fn open(target: &Path, image: &Image) -> Result<Self> {
        let id: String = image.id().chars().filter(char::is_ascii_alphanumeric).take(8).collect();
        let mut path = target.as_os_str().to_owned();
        path.push(format!(".{id}.part"));
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.at("write", target)?;
        // A file system without locks is no reason to give up.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::new(Reason::Conflict, format!("another command is saving {}", target.display()))
                .hint("wait for it to end"));
        }
        Ok(Self { path: path.into(), file })
    }

    fn length(&self) -> Result<u64> {
        self.file.metadata().map(|metadata| metadata.len()).at("read", &self.path)
    }

    fn empty(&mut self) -> Result<()> {
        self.file.set_len(0).and_then(|()| self.file.rewind()).at("write", &self.path)
    }

    async fn complete(
        &mut self,
        images: Images<'_>,
        image: &Image,
        stores: &[String],
        progress: Progress,
    ) -> Result<()> {
        if let kept @ 1.. = self.length()? {
            progress.note(format_args!("Resuming after {}.", human(kept)));
        }
        // What is there is hashed first, so that the server is not kept waiting meanwhile.
        let mut check = Check::new(image, progress)?;
        while let Some(chunk) = read_chunk(&mut self.file).at("read", &self.path)? {
            check.take(chunk).await?;
        }
        if check.length == 0 || image.size() != Some(check.length) {
            let download = images.download(image.id(), check.length, stores).await?;
            if check.length > 0 && !download.is_partial() {
                self.empty()?;
                check = Check::new(image, progress)?;
            }
            check.copy(download, |chunk| self.file.write_all(chunk).at("write", &self.path)).await?;
        }
        check.finish().await
    }
}
