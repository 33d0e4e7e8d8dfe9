//! A path of the host as a volume.

use std::fs;
use std::path::PathBuf;

use k8s_openapi::api::core::v1::HostPathVolumeSource;

use crate::error::plain;
use crate::sys::volume;

pub(super) fn prepare(source: &HostPathVolumeSource) -> Result<PathBuf, String> {
    let (path, kind) = (PathBuf::from(&source.path), source.type_.as_deref().unwrap_or_default());
    let made = match kind {
        _ if path.exists() => Ok(()),
        // With no type it is the runtimes that make a folder, upstream.
        "" | "DirectoryOrCreate" => fs::create_dir_all(&path),
        "FileOrCreate" => fs::File::create_new(&path).map(drop),
        _ => Ok(()),
    };
    made.map_err(|cause| format!("cannot create {}: {}", source.path, plain(&cause)))?;
    let wanted = match kind.trim_end_matches("OrCreate") {
        "" => return Ok(path),
        "Directory" => "directory",
        "File" => "file",
        "Socket" => "socket file",
        "CharDevice" => "character device",
        _ => "block device",
    };
    if fs::metadata(&path).is_ok_and(|found| volume::kind_of(found.file_type()) == wanted) {
        Ok(path)
    } else {
        Err(format!("hostPath type check failed: {} is not a {wanted}", source.path))
    }
}
