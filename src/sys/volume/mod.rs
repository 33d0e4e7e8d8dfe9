//! Files in a volume, which a container may be changing meanwhile: nothing here writes through a link.

use std::fs::{self, File, FileType};
use std::io;
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, fchown};
use std::path::{Component, Path, PathBuf};

use rustix::fs::{AtFlags, Dir, Mode, OFlags};
use rustix::io::Errno;

const SET_GROUP: u32 = 0o2000;
/// Each level holds a descriptor and a frame of the stack.
const DEEPEST: usize = 256;

pub(crate) fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, PermissionsExt::from_mode(mode))
}

pub(crate) fn link(target: &Path, at: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, at)
}

pub(crate) fn kind_of(kind: FileType) -> &'static str {
    let kinds = [
        (kind.is_dir(), "directory"),
        (kind.is_socket(), "socket file"),
        (kind.is_char_device(), "character device"),
        (kind.is_block_device(), "block device"),
    ];
    kinds.into_iter().find_map(|(is_it, name)| is_it.then_some(name)).unwrap_or("file")
}

fn open_in(folder: &File, name: impl rustix::path::Arg, flags: OFlags) -> rustix::io::Result<File> {
    let always = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    rustix::fs::openat(folder, name, flags | always, Mode::empty()).map(File::from)
}

/// Where `part` of a volume really is. What is missing of it is made, as folders with the volume's mode.
pub(crate) fn part_of(volume: &Path, part: &Path) -> io::Result<PathBuf> {
    let outside = || io::Error::other(format!("subpath {part:?} is not within the volume"));
    if !part.components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir)) {
        return Err(outside());
    }
    let root = volume.canonicalize()?;
    let found = part.ancestors().find_map(|known| Some((root.join(known).canonicalize().ok()?, known)));
    let (real, known) = found.ok_or_else(outside)?;
    let inside = real.strip_prefix(&root).map_err(|_| outside())?;
    let missing = part.strip_prefix(known).map_err(|_| outside())?;
    if missing.as_os_str().is_empty() {
        return Ok(real);
    }
    let mut folder = File::open(&root)?;
    let mode = folder.metadata()?.permissions();
    for step in inside.iter().chain(missing) {
        let is_new = match rustix::fs::mkdirat(&folder, step, Mode::RWXU) {
            Err(Errno::EXIST) => false,
            made => made.map(|()| true)?,
        };
        folder = open_in(&folder, step, OFlags::DIRECTORY).map_err(|_| outside())?;
        if is_new {
            folder.set_permissions(mode.clone())?;
        }
    }
    Ok(real.join(missing))
}

/// Lets a group read, or also write, all that is in a folder. With `trusts_root`, a folder that is right is not entered.
pub(crate) fn give_to_group(folder: &Path, group: u32, writable: bool, trusts_root: bool) -> io::Result<()> {
    let (root, rights) = (File::open(folder)?, if writable { 0o660 } else { 0o440 });
    let found = root.metadata()?;
    if trusts_root && found.gid() == group && found.mode() & (rights | SET_GROUP) == rights | SET_GROUP {
        return Ok(());
    }
    match give(&root, group, rights, DEEPEST) {
        // Without root, all of a container's users are the plane's own.
        Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied && !rustix::process::geteuid().is_root() => {
            Ok(())
        }
        outcome => outcome,
    }
}

fn give(file: &File, group: u32, rights: u32, levels: usize) -> io::Result<()> {
    let found = file.metadata()?;
    if found.is_dir() {
        let levels = levels.checked_sub(1).ok_or_else(|| io::Error::other("its folders are nested too deeply"))?;
        for entry in Dir::read_from(file)? {
            let entry = entry?;
            let name = entry.file_name();
            // Opening a device may set it off, and a link is not to be followed.
            let is_plain = rustix::fs::statat(file, name, AtFlags::SYMLINK_NOFOLLOW).is_ok_and(|it| {
                use rustix::fs::FileType as Kind;
                matches!(Kind::from_raw_mode(it.st_mode), Kind::RegularFile | Kind::Directory)
            });
            if is_plain
                && ![c".", c".."].contains(&name)
                && let Ok(inner) = open_in(file, name, OFlags::empty())
            {
                give(&inner, group, rights, levels)?;
            }
        }
    }
    // The root comes last, so that it speaks for the rest.
    fchown(file, None, Some(group))?;
    let more = if found.is_dir() { rights | 0o110 | SET_GROUP } else { rights };
    file.set_permissions(PermissionsExt::from_mode(found.mode() | more))
}
