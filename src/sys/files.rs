//! Files that only their owner may read, replaced whole or not at all.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use crate::error::{AtPath, Result};

/// Creates `path` and its missing parents with mode 0700.
pub(crate) fn create_private_dir(path: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).at("create the folder", path)
}

/// Options that create a file with mode 0600.
pub(crate) fn private_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true);
    options
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// The file survives a power cut.
    Durably,
    /// The file can be made again, so it is not worth a sync.
    Cheaply,
}

/// Replaces `path` with a 0600 file, creating its folder. A reader sees the old contents or the new.
pub(crate) fn write_private(path: &Path, contents: &[u8], keep: Keep) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    create_private_dir(folder)?;
    let replace = || {
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(contents)?;
        if keep == Keep::Durably {
            file.as_file().sync_all()?;
        }
        file.persist(path)?;
        if keep == Keep::Durably { sync_dir(folder) } else { Ok(()) }
    };
    replace().at("write", path)
}

/// A temporary file whose mode is `mode` less the umask, where files have modes.
pub(crate) fn temporary_in(folder: &Path, mode: u32) -> io::Result<tempfile::NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    #[cfg(not(unix))]
    let _ = mode;
    builder.prefix(".cairn-").tempfile_in(folder)
}

/// Replaces a file of the user's at once, keeping its mode, its owner and any links that lead to it.
pub(crate) fn rewrite(path: &Path, contents: &[u8]) -> Result<()> {
    const MOST_LINKS: usize = 40;
    let followed = |link: &std::path::PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let path = std::path::absolute(path).at("resolve", path)?;
    let path = std::iter::successors(Some(path.clone()), followed).take(MOST_LINKS).last().unwrap_or(path);
    let replace = || {
        let folder = path.parent().unwrap_or(&path);
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        if let Ok(old) = fs::metadata(&path) {
            if old.permissions().readonly() || !old.is_file() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root can give a file away, and only root's would otherwise change hands.
                let _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        sync_dir(folder)
    };
    replace().at("write", &path)
}

/// Syncs a big file's bytes so far and lets the page cache go of them. Its next bytes then reuse those pages, which
/// costs a third of getting fresh ones, and other programs keep their cache.
pub(crate) fn sync_and_release(file: &File) -> io::Result<()> {
    file.sync_data()?;
    // Only advice.
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::DontNeed);
    Ok(())
}

/// Makes the names in a folder durable. Windows cannot open a folder, and journals names itself.
pub(crate) fn sync_dir(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// Windows syncs only what is open for writing.
pub(crate) fn sync_file(path: &Path) -> io::Result<()> {
    OpenOptions::new().read(true).write(cfg!(windows)).open(path)?.sync_all()
}

/// Opens a file that another process may have swapped for a link or a pipe: it neither follows nor waits.
pub(crate) fn open_plain(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    {
        let flags = rustix::fs::OFlags::NOFOLLOW | rustix::fs::OFlags::NONBLOCK;
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, flags.bits().cast_signed());
    }
    options.read(true).open(path)
}

/// When a file's bytes, name or mode last changed. On Unix, no writer can set this back.
pub(crate) fn last_change(metadata: &fs::Metadata) -> Option<SystemTime> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let since = std::time::Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
        SystemTime::UNIX_EPOCH.checked_add(since)
    }
    #[cfg(not(unix))]
    metadata.modified().ok()
}

/// The file's bytes, or `None` if there is no such file.
pub(crate) fn read_optional(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some).at("read", path),
    }
}

/// The files in `folder` whose names are numbers, by number.
pub(crate) fn read_numbered(folder: &Path) -> Result<BTreeMap<u64, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).at("read the folder", folder)? {
        let entry = entry.at("read the folder", folder)?;
        let (number, path) = (entry.file_name().to_str().and_then(|name| name.parse().ok()), entry.path());
        if let Some(number) = number.filter(|_| path.is_file()) {
            files.insert(number, fs::read(&path).at("read", &path)?);
        }
    }
    Ok(files)
}

/// Whether some process holds an exclusive lock on `path`.
pub(crate) fn is_locked(path: &Path) -> Result<bool> {
    let file = match File::open(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(false),
        other => other.at("open", path)?,
    };
    match file.try_lock_shared() {
        Ok(()) => Ok(false),
        Err(TryLockError::WouldBlock) => Ok(true),
        Err(TryLockError::Error(cause)) => Err(cause).at("lock", path),
    }
}

/// Removes a file or a whole folder; one that is not there is fine.
pub(crate) fn remove(path: &Path) -> Result<()> {
    match if path.is_dir() { remove_folder(path) } else { fs::remove_file(path) } {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other.at("remove", path),
    }
}

fn remove_folder(path: &Path) -> io::Result<()> {
    match fs::remove_dir_all(path) {
        // Images and containers leave folders that not even their owner may change.
        #[cfg(unix)]
        Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
            let mut pending = vec![path.to_owned()];
            while let Some(folder) = pending.pop() {
                if folder.symlink_metadata().is_ok_and(|found| found.is_dir()) {
                    let _ = fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
                    pending.extend(fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path()));
                }
            }
            fs::remove_dir_all(path)
        }
        outcome => outcome,
    }
}

/// Opens a file to append to, and makes it private even if it was there before.
pub(crate) fn open_private_log(path: &Path) -> io::Result<File> {
    let file = private_options().append(true).open(path)?;
    // A pipe or a terminal is not ours to change.
    #[cfg(unix)]
    if file.metadata()?.is_file() {
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }
    Ok(file)
}
