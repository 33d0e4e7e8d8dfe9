//! The tar archives of `cp`. One from a container is not trusted: it makes only files and folders, and only in its
//! target.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use tar::{Archive, Builder, EntryType};

use crate::error::{AtPath, Error, Reason, Result, plain};

/// Archives `source` under another name. Links in it stay links.
pub(super) fn pack(source: &Path, name: &Path, to: impl Write) -> io::Result<()> {
    let mut archive = Builder::new(to);
    archive.follow_symlinks(false);
    // BusyBox cannot read sparse entries.
    archive.sparse(false);
    if source.is_dir() { archive.append_dir_all(name, source) } else { archive.append_path_with_name(source, name) }?;
    archive.into_inner()?.flush()
}

/// Makes the entry `root`, and all below it, into `target`. Returns what was left out, and why.
pub(super) fn unpack(from: impl Read, root: &Path, target: &Path, keep_modes: bool) -> Result<Vec<String>> {
    let corrupt = |cause| Error::new(Reason::Corrupt, format!("cannot read the container's archive: {cause}"));
    let damaged = |cause: io::Error| corrupt(plain(&cause));
    let (mut archive, mut skipped, mut written, mut is_empty) = (Archive::new(from), Vec::new(), HashSet::new(), true);
    for entry in archive.entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        let (name, kind) = (entry.path().map_err(damaged)?.into_owned(), entry.header().entry_type());
        let inner = below(root, &name).ok_or_else(|| {
            let message = format!("the container sent {name:?}, which is outside of what was asked for");
            Error::invalid(message).hint("nothing was written for it; do not trust this container's tar")
        })?;
        let mode = entry.header().mode().ok().filter(|_| keep_modes).map_or(0o666, |mode| mode & 0o777);
        let place = || if inner.as_os_str().is_empty() { Ok(only_file(root, target)) } else { way_to(target, &inner) };
        is_empty = false;
        match kind {
            EntryType::Directory => drop(folders(target, &inner)?),
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                let (path, size) = (place()?, entry.size());
                let is_named_by_user = path == target;
                write(&path, is_named_by_user, mode, |file| match io::copy(&mut entry, file) {
                    Ok(copied) if copied < size => Err(corrupt(format!("it ends within {name:?}"))),
                    copied => copied.map(drop).at("write", &path),
                })?;
                written.insert(path);
            }
            EntryType::Link => {
                let original = entry.link_name().map_err(damaged)?.and_then(|original| below(root, &original));
                match original.map(|inner| target.join(inner)).filter(|original| written.contains(original)) {
                    Some(original) => {
                        let (path, mut from) = (place()?, File::open(&original).at("read", &original)?);
                        write(&path, false, mode, |file| io::copy(&mut from, file).map(drop).at("write", &path))?;
                    }
                    None => skipped.push(format!("skipping {name:?}, a link to a file that was not copied")),
                }
            }
            EntryType::Symlink if inner.as_os_str().is_empty() => {
                let to = entry.link_name().map_err(damaged)?.unwrap_or_default();
                let message = format!("{root:?} is a symbolic link to {to:?}, so nothing was copied");
                return Err(Error::invalid(message).hint("copy what it points to"));
            }
            EntryType::Symlink => {
                let to = entry.link_name().map_err(damaged)?.unwrap_or_default();
                skipped.push(format!("skipping symlink: {name:?} -> {to:?}"));
            }
            EntryType::XGlobalHeader => {}
            _ => skipped.push(format!("skipping {name:?}, which is neither a file nor a folder")),
        }
    }
    if is_empty { Err(corrupt("it is empty".to_owned())) } else { Ok(skipped) }
}

/// The part of an entry's name that follows `root`, if it cannot lead anywhere else.
fn below(root: &Path, name: &Path) -> Option<PathBuf> {
    fn steps(path: &Path) -> impl Iterator<Item = Component<'_>> {
        path.components().filter(|step| *step != Component::CurDir)
    }
    let mut rest = steps(name);
    let begins_with_root = steps(root).all(|step| rest.next() == Some(step));
    // On Windows, a later step such as `C:` would replace all before it.
    let is_plain = |step: &Component| matches!(Path::new(step).components().next(), Some(Component::Normal(_)));
    rest.map(|step| Some(step).filter(is_plain)).collect::<Option<PathBuf>>().filter(|_| begins_with_root)
}

/// Where a single file goes.
fn only_file(root: &Path, target: &Path) -> PathBuf {
    let is_folder = target.is_dir() || target.to_string_lossy().ends_with(std::path::is_separator);
    if is_folder { target.join(root) } else { target.to_owned() }
}

fn way_to(target: &Path, inner: &Path) -> Result<PathBuf> {
    folders(target, inner.parent().unwrap_or(Path::new(""))).map(|_| target.join(inner))
}

/// Makes the folders of `inner`, through no link that the target already holds.
fn folders(target: &Path, inner: &Path) -> Result<PathBuf> {
    let mut path = target.to_owned();
    fs::create_dir_all(&path).at("create", &path)?;
    for step in inner {
        path.push(step);
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_dir() => {}
            Ok(found) if found.is_symlink() => {
                let message = format!("{} is a symbolic link, and cp writes through none", path.display());
                return Err(Error::new(Reason::Io, message).hint("remove it, or copy to another folder"));
            }
            _ => fs::create_dir(&path).at("create", &path)?,
        }
    }
    Ok(path)
}

/// Replaces a file only once all of the new one has come. A link is replaced too, unless the user named it.
fn write(path: &Path, is_named_by_user: bool, mode: u32, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    // Such as /dev/stdout.
    if is_named_by_user && fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(&mut File::create(path).at("write", path)?);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).at("create", folder)?;
    let mut file = crate::sys::files::temporary_in(folder, mode).at("write", path)?;
    fill(file.as_file_mut())?;
    file.persist(path).map(drop).map_err(|failed| Error::file("write", path, &failed.error))
}
