//! No runtime runs real containers on these systems, so no volume has files.

use std::fs::FileType;
use std::io;
use std::path::{Path, PathBuf};

fn unsupported<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "volumes need a Unix system"))
}

pub(crate) fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    unsupported()
}

pub(crate) fn link(_: &Path, _: &Path) -> io::Result<()> {
    unsupported()
}

pub(crate) fn kind_of(kind: FileType) -> &'static str {
    if kind.is_dir() { "directory" } else { "file" }
}

pub(crate) fn part_of(_: &Path, _: &Path) -> io::Result<PathBuf> {
    unsupported()
}

pub(crate) fn give_to_group(_: &Path, _: u32, _: bool, _: bool) -> io::Result<()> {
    unsupported()
}
