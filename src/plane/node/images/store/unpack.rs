//! Applies layers to a folder, and touches nothing outside it.
//!
//! The system is never left to follow a link: `folder` resolves each path itself, as a process confined to the root
//! would see it, and an entry's last name is replaced rather than opened. Nothing else writes there meanwhile.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, lchown, symlink};
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, FileType, Mode, Timespec, Timestamps, XattrFlags};
use tar::EntryType;

use crate::model::oci::tarball::{self, Entry};

const WHITEOUT: &[u8] = b".wh.";
/// After `WHITEOUT`: everything that lower layers put in this folder is gone.
const OPAQUE: &[u8] = b".wh..opq";
const MOST_LINKS: usize = 40;
const LARGEST_ROOT: u64 = 64 << 30;
/// The one extended attribute that is kept. Others could steer overlayfs.
const CAPABILITIES: &str = "security.capability";
const SET_ID: u32 = 0o6000;

pub(super) struct Root {
    path: PathBuf,
    is_privileged: bool,
    size: u64,
    /// What the current layer has put there, with the folders above it. Its own whiteouts spare these.
    fresh: BTreeSet<PathBuf>,
}

impl Root {
    pub(super) fn create(path: PathBuf) -> io::Result<Self> {
        make_folder(&path)?;
        Ok(Self { path, is_privileged: rustix::process::geteuid().is_root(), size: 0, fresh: BTreeSet::new() })
    }

    pub(super) fn apply(&mut self, layer: &mut dyn Read) -> io::Result<()> {
        self.fresh.clear();
        tarball::walk(layer, |entry| self.add(entry))
    }

    fn add(&mut self, entry: &mut Entry<'_, '_>) -> io::Result<()> {
        self.size = self.size.saturating_add(entry.size());
        if self.size > LARGEST_ROOT {
            return Err(io::Error::other("the image unpacks to over 64 GiB"));
        }
        let (written, kind) = (entry.path_bytes().into_owned(), entry.header().entry_type());
        // The oldest format marks a folder only by its last slash.
        let kind = if kind.is_file() && written.ends_with(b"/") { EntryType::Directory } else { kind };
        if kind.is_pax_global_extensions() {
            return Ok(());
        }
        let parts = inside(&written)?;
        let Some((name, above)) = parts.split_last() else {
            return if kind.is_dir() {
                self.describe(&self.path, entry, kind)
            } else {
                Err(ErrorKind::IsADirectory.into())
            };
        };
        if let Some(hidden) = name.strip_prefix(WHITEOUT) {
            return self.white_out(&self.folder(above)?, hidden);
        }
        let folder = self.folder(above)?;
        self.make_folders(&folder)?;
        let path = folder.join(OsStr::from_bytes(name));
        self.fresh.insert(path.clone());
        if !(kind.is_dir() && is_folder(&path)) {
            remove(&path)?;
        }
        let target = entry.link_name_bytes().unwrap_or_default().into_owned();
        match kind {
            EntryType::Directory if is_folder(&path) => {}
            EntryType::Directory => make_folder(&path)?,
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                let mut file = io::BufWriter::with_capacity(128 << 10, File::create_new(&path)?);
                io::copy(entry, &mut file).and_then(|_| file.flush())?;
            }
            EntryType::Symlink => symlink(OsStr::from_bytes(&target), &path)?,
            EntryType::Link => return self.link(&target, &path),
            EntryType::Fifo => rustix::fs::mknodat(CWD, &path, FileType::Fifo, Mode::RUSR, 0)?,
            // A device would open the host's hardware. The runtime provides those that a container may use.
            EntryType::Char | EntryType::Block => return Ok(()),
            _ => return Err(io::Error::other("it is no kind of file that a layer can hold")),
        }
        self.describe(&path, entry, kind)
    }

    /// Where `parts` lead, by a path that has no link in it. It need not exist.
    fn folder(&self, parts: &[&[u8]]) -> io::Result<PathBuf> {
        let mut ahead: Vec<OsString> = parts.iter().rev().map(|part| OsStr::from_bytes(part).to_owned()).collect();
        let (mut at, mut links) = (self.path.clone(), 0);
        while let Some(part) = ahead.pop() {
            match part.as_bytes() {
                b"/" => at.clone_from(&self.path),
                b".." if at != self.path => drop(at.pop()),
                b"." | b".." => {}
                _ => match fs::read_link(at.join(&part)) {
                    Ok(_) if links == MOST_LINKS => return Err(io::Error::other("its path has a loop of links")),
                    Ok(target) => {
                        links += 1;
                        ahead.extend(target.iter().rev().map(OsStr::to_owned));
                    }
                    Err(cause) if is_absent(&cause) || cause.kind() == ErrorKind::InvalidInput => at.push(part),
                    Err(cause) => return Err(cause),
                },
            }
        }
        Ok(at)
    }

    fn make_folders(&mut self, folder: &Path) -> io::Result<()> {
        let below_root: Vec<_> = folder.ancestors().take_while(|above| *above != self.path).collect();
        let missing = below_root.iter().take_while(|above| !is_folder(above)).count();
        below_root[..missing].iter().rev().try_for_each(|above| make_folder(above))?;
        self.fresh.extend(below_root.into_iter().map(Path::to_owned));
        Ok(())
    }

    /// A link to a symbolic link is a link to that, not to what it names.
    fn link(&self, target: &[u8], path: &Path) -> io::Result<()> {
        let parts = inside(target)?;
        let (name, above) = parts.split_last().ok_or(ErrorKind::IsADirectory)?;
        let original = self.folder(above)?.join(OsStr::from_bytes(name));
        rustix::fs::linkat(CWD, &original, CWD, path, AtFlags::empty()).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => io::Error::other("it is a hard link to a file that the image lacks"),
            _ => cause.into(),
        })
    }

    fn white_out(&mut self, folder: &Path, hidden: &[u8]) -> io::Result<()> {
        let mut doomed = match hidden {
            b"" | b"." | b".." => return Err(io::Error::other("it is a whiteout that names no file")),
            OPAQUE => self.make_folders(folder).and_then(|()| children(folder))?,
            name => vec![folder.join(OsStr::from_bytes(name))],
        };
        while let Some(path) = doomed.pop() {
            if !self.fresh.contains(&path) {
                remove(&path)?;
            } else if is_folder(&path) {
                doomed.extend(children(&path)?);
            }
        }
        Ok(())
    }

    /// Gives what was just made its owner, mode and time.
    fn describe(&self, path: &Path, entry: &mut Entry<'_, '_>, kind: EntryType) -> io::Result<()> {
        let header = entry.header();
        let id = |id: io::Result<u64>| u32::try_from(id.unwrap_or(0)).ok().filter(|id| *id != u32::MAX);
        // Root of a user namespace cannot give a file to a user that the namespace lacks.
        let is_owned = self.is_privileged
            && id(header.uid())
                .zip(id(header.gid()))
                .is_some_and(|(uid, gid)| lchown(path, Some(uid), Some(gid)).is_ok());
        if !kind.is_symlink() {
            let mode = header.mode()? & 0o7777;
            // Without root, the files are the user's, who must be able to copy and remove them.
            let needed = if kind.is_dir() { 0o700 } else { 0o400 };
            let mode = if is_owned { mode } else { mode & !SET_ID | needed };
            fs::set_permissions(path, Permissions::from_mode(mode))?;
        }
        let time = Timespec { tv_sec: header.mtime().ok().and_then(|it| it.try_into().ok()).unwrap_or(0), tv_nsec: 0 };
        let times = Timestamps { last_access: time, last_modification: time };
        rustix::fs::utimensat(CWD, path, &times, AtFlags::SYMLINK_NOFOLLOW)?;
        for attribute in entry.pax_extensions()?.into_iter().flatten().flatten().filter(|_| is_owned && kind.is_file())
        {
            if attribute.key().ok().and_then(|key| key.strip_prefix("SCHILY.xattr.")) == Some(CAPABILITIES) {
                // Not every file system has attributes, and the program may well run without.
                let _ = rustix::fs::lsetxattr(path, CAPABILITIES, attribute.value_bytes(), XattrFlags::empty());
            }
        }
        Ok(())
    }
}

fn inside(path: &[u8]) -> io::Result<Vec<&[u8]>> {
    tarball::parts(path).ok_or_else(|| io::Error::other("it reaches outside the image's root"))
}

fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn is_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|found| found.is_dir())
}

/// Whatever the umask is.
fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path).and_then(|()| fs::set_permissions(path, Permissions::from_mode(0o755)))
}

fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|child| Ok(child?.path())).collect()
}

fn remove(path: &Path) -> io::Result<()> {
    match if is_folder(path) { fs::remove_dir_all(path) } else { fs::remove_file(path) } {
        Err(cause) if is_absent(&cause) => Ok(()),
        other => other,
    }
}
