//! Mounts that another program has left in a folder.

use std::path::Path;

use crate::error::Result;

/// Comes before a folder is removed, which would otherwise empty whatever is mounted in it.
#[cfg(target_os = "linux")]
pub(crate) fn detach_all_in(folder: &Path) -> Result<()> {
    use std::ffi::OsString;
    use std::os::unix::ffi::OsStringExt;
    use std::path::PathBuf;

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
            outcome => outcome.map_err(std::io::Error::from).at("unmount", &point)?,
        }
    }
    Ok(())
}

/// Drivers that mount run only on Linux.
#[cfg(not(target_os = "linux"))]
pub(crate) fn detach_all_in(_: &Path) -> Result<()> {
    Ok(())
}
