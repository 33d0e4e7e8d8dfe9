//! All three services' state at one instant, as a folder: the file `state`, image bytes in `images`, and
//! claims' data in `volumes.tar`.

mod file;
mod restore;
mod volumes;

use std::fmt;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub(super) use restore::{finish as finish_restore, reset, restore};

use super::control::Parts;
use super::node::csi;
use super::{Ground, image, ports};
use crate::error::{AtPath, Error, Reason, Result};
use crate::sys::files::{self, Keep};
use file::Header;
use volumes::Listing;

const IMAGES: &str = "images";
/// Begins the name of a snapshot that is still being written. No other name begins with a dot.
const UNFINISHED: &str = ".saving";
const LONGEST_NAME: usize = 100;
/// An image may be deleted between the instant and the linking of its bytes, and a volume written to.
const ATTEMPTS: usize = 5;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Place {
    /// Among the plane's own.
    Name(String),
    Folder(PathBuf),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Summary {
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    pub(crate) saved_at: Option<Timestamp>,
    pub(crate) objects: usize,
    pub(crate) image_bytes: u64,
    /// Why its header cannot be read.
    pub(crate) problem: Option<String>,
    /// The volumes whose data a save or a restore left alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) outside_volumes: Vec<String>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Folder(folder) => folder.display().fmt(f),
        }
    }
}

impl Place {
    /// What has a slash is a folder.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        match text.contains(std::path::is_separator) {
            true => std::path::absolute(text).map(Self::Folder).map_err(|cause| cause.to_string()),
            false => Self::named(text),
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self, String> {
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        if is_plain && name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.len() <= LONGEST_NAME {
            return Ok(Self::Name(name.to_owned()));
        }
        Err(format!(
            "a name has up to {LONGEST_NAME} letters, digits, '-', '_' and '.', and begins with a letter or digit"
        ))
    }

    fn folder(&self, ground: &Ground) -> Result<PathBuf> {
        match self {
            Self::Name(name) => Self::named(name).map(|_| shelf(ground).join(name)).map_err(Error::invalid),
            Self::Folder(folder) => Ok(folder.clone()),
        }
    }

    fn existing(&self, ground: &Ground) -> Result<PathBuf> {
        let missing = || Error::new(Reason::NotFound, format!("there is no snapshot {self}"));
        let folder = Some(self.folder(ground)?).filter(|folder| folder.is_dir());
        folder.ok_or_else(|| missing().hint("see `cairn local snapshot list`"))
    }
}

impl Summary {
    fn of(place: &Place, folder: PathBuf, header: Result<&Header, &Error>) -> Self {
        Self {
            name: place.to_string(),
            folder,
            saved_at: header.ok().map(|header| header.saved_at),
            objects: header.map_or(0, |header| header.objects),
            image_bytes: header
                .map_or(0, |header| header.files.iter().fold(0, |sum, file| file.size.saturating_add(sum))),
            problem: header.err().map(|problem| problem.message.clone()),
            outside_volumes: Vec::new(),
        }
    }
}

fn shelf(ground: &Ground) -> PathBuf {
    ground.state_dir.join("snapshots")
}

/// Whether a key is about this plane and not about what it serves, so that it is neither saved nor replaced.
fn stays(key: &str) -> bool {
    key == ports::KEY || key == restore::MARKER_KEY || key.starts_with(image::LOOSE)
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|cause| Error::new(Reason::Failed, cause.to_string()))?
}

/// The folder appears whole or not at all.
pub(super) async fn save(parts: &Parts, place: &Place) -> Result<Summary> {
    let folder = place.folder(&parts.ground)?;
    let is_empty = std::fs::read_dir(&folder).is_ok_and(|mut files| files.next().is_none());
    if folder.exists() && !is_empty {
        let hint = if matches!(place, Place::Name(_)) { "delete it first" } else { "name a new or empty folder" };
        return Err(Error::new(Reason::AlreadyExists, format!("{place} already exists")).hint(hint));
    }
    let is_unfinished = |found: &std::fs::DirEntry| found.file_name().to_string_lossy().starts_with(UNFINISHED);
    for left in std::fs::read_dir(shelf(&parts.ground)).into_iter().flatten().flatten().filter(is_unfinished) {
        files::remove(&left.path())?;
    }
    let (store, mut attempts) = (&parts.ground.store, 1);
    loop {
        let mut seen = store.revision();
        match write(parts, &folder).await {
            Ok(header) => {
                let outside_volumes = volumes::outside(parts).await?;
                return Ok(Summary { outside_volumes, ..Summary::of(place, folder, Ok(&header)) });
            }
            Err(cause) => {
                let was_disturbed = cause.reason == Reason::Conflict || store.changed_since(image::ROOT, &mut seen);
                if !was_disturbed || attempts == ATTEMPTS {
                    return Err(cause.context(format_args!("cannot save the snapshot {place}")));
                }
                attempts += 1;
            }
        }
    }
}

async fn write(Parts { ground, identity, images, .. }: &Parts, folder: &Path) -> Result<Header> {
    let parent = folder.parent().unwrap_or(folder).to_owned();
    files::create_private_dir(&parent)?;
    let beside = tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(&parent).at("create a folder in", &parent)?;
    let draft = beside.path().join("snapshot");
    files::create_private_dir(&draft)?;

    let root = ground.state_dir.join(csi::FOLDER);
    let listing = blocking(move || Listing::before_copying(&root)).await?;
    let (token_keys, (mut entries, revision)) = (identity.key_files()?, ground.store.everything());
    entries.retain(|entry| !stays(&entry.key));
    let files = images.keep(&entries, &draft.join(IMAGES)).await?;
    let (folder, keep) = (folder.to_owned(), ground.keep);
    blocking(move || {
        let volumes = listing.archive(&draft.join(volumes::ARCHIVE), keep)?;
        let header =
            Header { saved_at: Timestamp::now(), revision, objects: entries.len(), token_keys, files, volumes };
        let state = draft.join(file::NAME);
        let bytes = file::encode(&header, &entries).map_err(std::io::Error::from).at("write", &state)?;
        files::write_private(&state, &bytes, keep)?;
        std::fs::rename(&draft, &folder).at("create", &folder)?;
        drop(beside);
        if keep == Keep::Durably {
            files::sync_dir(&parent).at("sync", &parent)?;
        }
        Ok(header)
    })
    .await
}

/// In the order of their names.
pub(super) fn list(ground: &Ground) -> Vec<Summary> {
    let found = std::fs::read_dir(shelf(ground)).into_iter().flatten().flatten().filter(|found| found.path().is_dir());
    let summary = |found: std::fs::DirEntry| {
        let place = Place::named(found.file_name().to_str()?).ok()?;
        Some(Summary::of(&place, found.path(), file::read_header(&found.path().join(file::NAME)).as_ref()))
    };
    let mut summaries: Vec<_> = found.filter_map(summary).collect();
    summaries.sort_by(|a, b| a.name.cmp(&b.name));
    summaries
}

/// Only by name: any other folder is its owner's to remove.
pub(super) async fn delete(ground: &Ground, name: String) -> Result<()> {
    let folder = Place::Name(name).existing(ground)?;
    blocking(move || files::remove(&folder)).await
}
