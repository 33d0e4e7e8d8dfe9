//! The built-in driver. A volume is a folder, staged and published as a link: that needs no root and leaves no mount.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use bytes::Bytes;
use tonic::Status;

use super::HOST_PATH;
use super::messages::*;
use crate::error::Error;
use crate::plane::node::NODE_NAME;
use crate::plane::node::grpc::{Rpc, answer};
use crate::sys::files;

/// The link in a staging folder.
const STAGED: &str = "volume";

pub(super) struct HostPath {
    pub(super) root: PathBuf,
}

impl HostPath {
    pub(super) fn handle(&self, path: &str, request: Bytes) -> Result<Bytes, Status> {
        match path {
            GetPluginInfo::PATH => answer(request, |GetPluginInfo {}| {
                Ok(PluginInfo { name: HOST_PATH.into(), vendor_version: env!("CARGO_PKG_VERSION").into() })
            }),
            GetPluginCapabilities::PATH => {
                answer(request, |GetPluginCapabilities {}| Ok(Capabilities::of(&[can::CONTROL])))
            }
            ControllerGetCapabilities::PATH => {
                answer(request, |ControllerGetCapabilities {}| Ok(Capabilities::of(&[can::CREATE, can::EXPAND])))
            }
            NodeGetCapabilities::PATH => answer(request, |NodeGetCapabilities {}| Ok(Capabilities::of(&[can::STAGE]))),
            NodeGetInfo::PATH => {
                answer(request, |NodeGetInfo {}| Ok(NodeInfo { node_id: NODE_NAME.into(), ..NodeInfo::default() }))
            }
            CreateVolume::PATH => answer(request, |request| self.create(request)),
            DeleteVolume::PATH => answer(request, |request: DeleteVolume| self.delete(&request.volume_id)),
            ControllerExpandVolume::PATH => answer(request, |request: ControllerExpandVolume| {
                let capacity_bytes = request.capacity_range.unwrap_or_default().required_bytes;
                Ok(Expanded { capacity_bytes, node_expansion_required: false })
            }),
            NodeStageVolume::PATH => answer(request, |request: NodeStageVolume| {
                link(&self.existing(&request.volume_id)?, &Path::new(&request.staging_path).join(STAGED))
            }),
            NodeUnstageVolume::PATH => {
                answer(request, |request: NodeUnstageVolume| unlink(&Path::new(&request.staging_path).join(STAGED)))
            }
            NodePublishVolume::PATH => answer(request, |request: NodePublishVolume| {
                link(&Path::new(&request.staging_path).join(STAGED), Path::new(&request.target_path))
            }),
            NodeUnpublishVolume::PATH => {
                answer(request, |request: NodeUnpublishVolume| unlink(Path::new(&request.target_path)))
            }
            _ => Err(Status::unimplemented(format!("{HOST_PATH} has no method {path}"))),
        }
    }

    /// Anyone who may write a PersistentVolume chooses the id.
    fn folder(&self, id: &str) -> Result<PathBuf, Status> {
        match Path::new(id).components().next() {
            Some(Component::Normal(name)) if name == id => Ok(self.root.join(id)),
            _ => Err(Status::invalid_argument(format!("the volume handle {id:?} is not the name of a folder"))),
        }
    }

    fn existing(&self, id: &str) -> Result<PathBuf, Status> {
        let folder = self.folder(id)?;
        let missing = Status::not_found(format!("the volume's folder {} does not exist", folder.display()));
        if folder.is_dir() { Ok(folder) } else { Err(missing) }
    }

    fn create(&self, request: CreateVolume) -> Result<Created, Status> {
        let folder = self.folder(&request.name)?;
        files::create_private_dir(&self.root).map_err(|cause| Status::internal(cause.message))?;
        match fs::create_dir(&folder) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists && folder.is_dir() => {}
            // A container may run as any user. The private folder above keeps this machine's users out.
            made => made.and_then(|()| system::set_mode(&folder, 0o777)).map_err(failed("create", &folder))?,
        }
        let capacity_bytes = request.capacity_range.unwrap_or_default().required_bytes;
        Ok(Created { volume: Some(Volume { capacity_bytes, volume_id: request.name, ..Volume::default() }) })
    }

    fn delete(&self, id: &str) -> Result<(), Status> {
        let folder = self.folder(id)?;
        let mut removed = fs::remove_dir_all(&folder);
        if removed.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied) {
            removed = make_writable(&folder).and_then(|()| fs::remove_dir_all(&folder));
        }
        unless_gone(removed).map_err(failed("remove", &folder))
    }
}

/// Without root, a folder that a container made read-only cannot be emptied.
fn make_writable(root: &Path) -> io::Result<()> {
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        system::set_mode(&folder, 0o700)?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            folders.extend(entry.file_type()?.is_dir().then(|| entry.path()));
        }
    }
    Ok(())
}

fn link(original: &Path, link: &Path) -> Result<(), Status> {
    if fs::read_link(link).is_ok_and(|found| found == original) {
        return Ok(());
    }
    unlink(link)?;
    system::symlink(original, link).map_err(failed("create", link))
}

fn unlink(link: &Path) -> Result<(), Status> {
    unless_gone(fs::remove_file(link)).map_err(failed("remove", link))
}

pub(super) fn unless_gone(removed: io::Result<()>) -> io::Result<()> {
    removed.or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}

fn failed(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Status {
    move |cause| Status::internal(Error::file(action, path, &cause).message)
}

#[cfg(unix)]
mod system {
    pub(super) use std::os::unix::fs::symlink;

    pub(super) fn set_mode(path: &super::Path, mode: u32) -> std::io::Result<()> {
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
    }
}

#[cfg(windows)]
mod system {
    pub(super) use std::os::windows::fs::symlink_dir as symlink;

    pub(super) fn set_mode(_: &super::Path, _: u32) -> std::io::Result<()> {
        Ok(())
    }
}
