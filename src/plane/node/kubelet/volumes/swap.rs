//! Replaces all the files of a volume at once, in upstream's layout, which programs that watch for changes rely on:
//! each name is a link through `..data`, and that is a link to the folder of the current version.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crate::sys::volume::{link, set_mode};

const CURRENT: &str = "..data";
const NEXT: &str = "..data_tmp";

/// By path, each with its mode.
pub(super) type Files = BTreeMap<String, (Vec<u8>, u32)>;

/// Writes a version that no container sees yet, and returns its folder.
pub(super) fn stage(volume: &Path, files: &Files) -> io::Result<PathBuf> {
    let version = volume.join(format!("..{}", uuid::Uuid::new_v4().simple()));
    fs::create_dir(&version)?;
    let written = set_mode(&version, 0o755).and_then(|()| files.iter().try_for_each(|file| write(&version, file)));
    if written.is_err() {
        fs::remove_dir_all(&version)?;
    }
    written.map(|()| version)
}

fn write(version: &Path, (name, (bytes, mode)): (&String, &(Vec<u8>, u32))) -> io::Result<()> {
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if name.starts_with("..") || !Path::new(name).components().all(stays_inside) {
        return Err(io::Error::other(format!("invalid path: {name:?} leaves the volume")));
    }
    let path = version.join(name);
    fs::create_dir_all(path.parent().unwrap_or(version))?;
    path.ancestors().skip(1).take_while(|folder| *folder != version).try_for_each(|folder| set_mode(folder, 0o755))?;
    fs::write(&path, bytes)?;
    set_mode(&path, *mode)
}

pub(super) fn publish(volume: &Path, version: &Path) -> io::Result<()> {
    let _ = fs::remove_file(volume.join(NEXT));
    link(Path::new(version.file_name().unwrap_or_default()), &volume.join(NEXT))?;
    fs::rename(volume.join(NEXT), volume.join(CURRENT))?;
    for entry in fs::read_dir(version)? {
        let name = entry?.file_name();
        if volume.join(&name).symlink_metadata().is_err() {
            link(&Path::new(CURRENT).join(&name), &volume.join(&name))?;
        }
    }
    for entry in fs::read_dir(volume)? {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type()?);
        // What else there is, a runtime made as the place for another mount.
        if kind.is_symlink() && !path.exists() {
            fs::remove_file(path)?;
        } else if kind.is_dir() && path != version && entry.file_name().as_encoded_bytes().starts_with(b"..") {
            fs::remove_dir_all(path)?;
        }
    }
    Ok(())
}
