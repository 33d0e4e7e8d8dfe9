//! Mounts on the host: those that a program has left in a folder, and passing ones of our own.

use std::io;
use std::path::{Path, PathBuf};

use crate::error::Result;

/// Comes before a folder is removed, which would otherwise empty whatever is mounted in it.
#[cfg(target_os = "linux")]
pub(crate) fn detach_all_in(folder: &Path) -> Result<()> {
    use std::ffi::OsString;
    use std::os::unix::ffi::OsStringExt;

    use rustix::io::Errno;
    use rustix::mount::{UnmountFlags, unmount};

    use crate::error::AtPath;

    /// The table writes a space, a tab, a line end and a backslash as `\NNN`, in octal.
    fn unescaped(field: &[u8]) -> PathBuf {
        let mut pieces = field.split(|byte| *byte == b'\\');
        let mut path = pieces.next().unwrap_or_default().to_vec();
        for (digits, rest) in pieces.filter_map(|piece| piece.split_at_checked(3)) {
            path.push(digits.iter().fold(0, |code, digit| (code << 3) | (digit & 7)));
            path.extend(rest);
        }
        OsString::from_vec(path).into()
    }

    let folder = folder.canonicalize().at("resolve", folder)?;
    let table = std::fs::read("/proc/self/mountinfo").unwrap_or_default();
    let points = table.rsplit(|byte| *byte == b'\n').filter_map(|line| line.split(|byte| *byte == b' ').nth(4));
    for point in points.map(unescaped).filter(|point| point.starts_with(&folder) && *point != folder) {
        match unmount(&point, UnmountFlags::DETACH | UnmountFlags::NOFOLLOW) {
            // It went with another.
            Err(Errno::INVAL | Errno::NOENT) => {}
            outcome => outcome.map_err(io::Error::from).at("unmount", &point)?,
        }
    }
    Ok(())
}

/// Drivers that mount run only on Linux.
#[cfg(not(target_os = "linux"))]
pub(crate) fn detach_all_in(_: &Path) -> Result<()> {
    Ok(())
}

/// A file or folder, mounted where nobody can put a link in its place.
pub(crate) struct Pinned(pub(crate) PathBuf);

#[cfg(target_os = "linux")]
impl Pinned {
    /// Fails if `source` has a link in it. It takes root.
    pub(crate) fn new(source: &Path, folder: &Path) -> io::Result<Self> {
        use std::fs::{self, File};
        use std::os::fd::AsRawFd;

        use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat2};

        let flags = OFlags::PATH | OFlags::CLOEXEC;
        let found = File::from(openat2(CWD, source, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS)?);
        let point = Self(folder.join(hex::encode(rand::random::<[u8; 16]>())));
        if found.metadata()?.is_dir() { fs::create_dir(&point.0) } else { File::create_new(&point.0).map(drop) }?;
        rustix::mount::mount_bind(format!("/proc/self/fd/{}", found.as_raw_fd()), &point.0)?;
        Ok(point)
    }
}

#[cfg(target_os = "linux")]
impl Drop for Pinned {
    fn drop(&mut self) {
        // It may not have been mounted, and what stays is found by `detach_all_in`.
        let _ = rustix::mount::unmount(&self.0, rustix::mount::UnmountFlags::DETACH);
        let _ = std::fs::remove_dir(&self.0).or_else(|_| std::fs::remove_file(&self.0));
    }
}

#[cfg(not(target_os = "linux"))]
impl Pinned {
    pub(crate) fn new(_: &Path, _: &Path) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
