//! The data of the built-in driver's volumes, as one tar archive.
//!
//! Containers may be writing to it. So the files are listed before the snapshot's instant and again after they are
//! copied, and the copy counts only if none has changed.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use flate2::{CrcReader, CrcWriter};
use k8s_openapi::api::core::v1::PersistentVolume;

use super::file::damaged;
use crate::error::{AtPath, Error, Reason, Result, plain};
use crate::informer::Source;
use crate::plane::apiserver::registry::Api;
use crate::plane::control::Parts;
use crate::plane::controllers::Typed;
use crate::plane::node::csi::is_built_in;
use crate::sys::files::{self, Keep};
use crate::sys::process;

pub(super) const ARCHIVE: &str = "volumes.tar";
/// Two changes that are closer than this may leave a file the same time.
const TIME_GRAIN: Duration = Duration::from_millis(20);

/// All that is below a folder, with each folder before its contents.
pub(super) struct Listing {
    root: PathBuf,
    found: BTreeMap<PathBuf, Metadata>,
}

impl Listing {
    fn of(root: &Path) -> Result<Self> {
        let (mut found, mut folders) = (BTreeMap::new(), vec![PathBuf::new()]);
        while let Some(folder) = folders.pop() {
            let path = root.join(&folder);
            for entry in if_there(fs::read_dir(&path)).at("read", &path)?.into_iter().flatten() {
                let entry = entry.at("read", &path)?;
                let Some(metadata) = if_there(entry.metadata()).at("read", &entry.path())? else { continue };
                let name = folder.join(entry.file_name());
                folders.extend(metadata.is_dir().then(|| name.clone()));
                found.insert(name, metadata);
            }
        }
        Ok(Self { root: root.to_owned(), found })
    }

    /// Any change after this returns will show in a later listing.
    pub(super) fn before_copying(root: &Path) -> Result<Self> {
        let listing = Self::of(root)?;
        let is_recent = |time: SystemTime| !time.elapsed().is_ok_and(|age| age > TIME_GRAIN);
        if listing.found.values().filter_map(files::last_change).any(is_recent) {
            std::thread::sleep(TIME_GRAIN);
        }
        Ok(listing)
    }

    /// Returns the archive's checksum, if there is anything to keep. Fails with a conflict if a file has changed.
    pub(super) fn archive(&self, to: &Path, keep: Keep) -> Result<Option<u32>> {
        let checksum = (!self.found.is_empty()).then(|| self.copy(to, keep)).transpose();
        let now = Self::of(&self.root)?;
        let stamp = |listing: &Self, name| listing.found.get(name).map(|it| (it.len(), files::last_change(it)));
        let Some(changed) = self.found.keys().chain(now.found.keys()).find(|it| stamp(self, *it) != stamp(&now, *it))
        else {
            return checksum;
        };
        let volume = changed.iter().next().unwrap_or_default().display();
        Err(Error::new(Reason::Conflict, format!("the data of the volume {volume} keeps changing"))
            .hint("stop the pod that writes to it, and save again"))
    }

    fn copy(&self, to: &Path, keep: Keep) -> Result<u32> {
        let file = files::private_options().write(true).open(to).at("create", to)?;
        let mut archive = tar::Builder::new(CrcWriter::new(BufWriter::new(&file)));
        for (name, metadata) in &self.found {
            let path = self.root.join(name);
            append(&mut archive, name, &path, metadata).at("copy", &path)?;
        }
        let mut written = archive.into_inner().at("write", to)?;
        written.flush().and_then(|()| if keep == Keep::Durably { file.sync_all() } else { Ok(()) }).at("write", to)?;
        Ok(written.crc().sum())
    }
}

fn if_there<T>(found: io::Result<T>) -> io::Result<Option<T>> {
    found.map(Some).or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(None) } else { Err(cause) })
}

/// Sockets, pipes and devices hold no data, and are left out.
fn append(archive: &mut tar::Builder<impl Write>, name: &Path, path: &Path, metadata: &Metadata) -> io::Result<()> {
    let mut header = tar::Header::new_gnu();
    header.set_metadata(metadata);
    match metadata.file_type() {
        kind if kind.is_symlink() => archive.append_link(&mut header, name, fs::read_link(path)?),
        kind if kind.is_dir() => archive.append_data(&mut header, name, io::empty()),
        kind if kind.is_file() => archive.append_data(&mut header, name, files::open_plain(path)?.take(metadata.len())),
        _ => Ok(()),
    }
}

pub(super) fn check(archive: &Path, checksum: u32) -> Result<()> {
    let sum = File::open(archive).and_then(|file| {
        let mut reader = CrcReader::new(file);
        io::copy(&mut reader, &mut io::sink()).map(|_| reader.crc().sum())
    });
    match sum {
        Ok(sum) if sum == checksum => Ok(()),
        Ok(_) => Err(damaged("its volumes do not match their checksum")),
        Err(cause) => Err(damaged(format_args!("its volumes cannot be read: {}", plain(&cause)))),
    }
}

pub(super) fn unpack(from: &Path, to: &Path, keep: Keep) -> Result<()> {
    files::create_private_dir(to)?;
    let mut archive = tar::Archive::new(BufReader::new(File::open(from).at("read", from)?));
    archive.set_preserve_permissions(true);
    archive.set_preserve_ownerships(process::is_root());
    archive.unpack(to).at("unpack", from)?;
    if keep == Keep::Durably {
        for (name, metadata) in Listing::of(to)?.found.iter().filter(|(_, metadata)| !metadata.is_symlink()) {
            let path = to.join(name);
            let synced = if metadata.is_dir() { files::sync_dir(&path) } else { files::sync_file(&path) };
            synced.at("sync", &path)?;
        }
        files::sync_dir(to).at("sync", to)?;
    }
    Ok(())
}

/// The names of the volumes whose data is another driver's or the machine's.
pub(super) async fn outside(parts: &Parts) -> Result<Vec<String>> {
    let volumes = Api::<PersistentVolume>::new(&parts.cluster.registry).source().list(None).await?.objects;
    let is_ours = |volume: &PersistentVolume| {
        volume.spec.as_ref().and_then(|spec| spec.csi.as_ref()).is_some_and(|source| is_built_in(&source.driver))
    };
    Ok(volumes.iter().filter(|volume| !is_ours(volume)).map(|volume| volume.name().to_owned()).collect())
}
