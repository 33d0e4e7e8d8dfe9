//! The helper that enters a pod's namespaces, mounts a container's root, and becomes runc.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::fs::{CWD, Mode, OFlags, ResolveFlags};
use rustix::mount::{MountFlags, MountPropagationFlags};
use rustix::thread::UnshareFlags;
use serde::{Deserialize, Serialize};

use super::helper::{Doing, shared_path, unshare};

/// The folder of a bundle that becomes the container's root.
pub(super) const ROOT: &str = "rootfs";

#[derive(Serialize, Deserialize)]
pub(super) struct Launch {
    pub(super) lifeline: PathBuf,
    pub(super) namespaces: Vec<PathBuf>,
    /// `None` for one more process in a container that runs.
    pub(super) files: Option<Files>,
    pub(super) rootless: bool,
    pub(super) runc: PathBuf,
    pub(super) arguments: Vec<String>,
}

/// What is mounted in the current folder, for runc to build a container from.
#[derive(Serialize, Deserialize)]
pub(super) struct Files {
    pub(super) image: PathBuf,
    /// The `subPath`s, each with the name to mount it at.
    pub(super) parts: Vec<(PathBuf, PathBuf)>,
}

impl Launch {
    pub(super) fn run(self) -> io::Result<()> {
        // runc inherits it and keeps it from the container, so the warden waits for a start that is under way.
        let _lifeline = rustix::fs::open(&self.lifeline, OFlags::WRONLY | OFlags::NONBLOCK, Mode::empty())?;
        // All are opened first: from inside a user namespace, the plane's files are out of reach.
        for namespace in self.namespaces.iter().map(File::open).collect::<io::Result<Vec<_>>>()? {
            rustix::thread::move_into_link_name_space(namespace.as_fd(), None).doing("enter the pod's namespaces")?;
        }
        if let Some(Files { image, parts }) = &self.files {
            writable_root(image, self.rootless).doing("make the container's root")?;
            parts.iter().try_for_each(|(part, at)| pin(part, at)).doing("mount a subPath")?;
        }
        Err(Command::new(&self.runc).args(&self.arguments).exec()).doing(&format!("run {}", self.runc.display()))
    }
}

/// Another container could put a link in the path's way at any time, and runc would follow it out of the volume.
fn pin(part: &Path, at: &Path) -> io::Result<()> {
    let flags = OFlags::PATH | OFlags::CLOEXEC;
    let found = File::from(rustix::fs::openat2(CWD, part, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS)?);
    if found.metadata()?.is_dir() { std::fs::create_dir(at) } else { std::fs::write(at, "") }?;
    Ok(rustix::mount::mount_bind_recursive(shared_path(&found), at)?)
}

/// The host never sees this mount, and it goes with the container's last process.
fn writable_root(image: &Path, rootless: bool) -> io::Result<()> {
    unshare(UnshareFlags::NEWNS)?;
    rustix::mount::mount_change("/", MountPropagationFlags::DOWNSTREAM | MountPropagationFlags::REC)?;
    for folder in [ROOT, "upper", "work"] {
        std::fs::create_dir(folder)?;
        std::fs::set_permissions(folder, PermissionsExt::from_mode(0o755))?;
    }
    // Through a link, no comma or colon of the path can pass for an option.
    std::os::unix::fs::symlink(image, "image")?;
    // Without `volatile`, each container's end would sync the whole disk.
    let options = match rootless {
        true => c"lowerdir=image,upperdir=upper,workdir=work,volatile,userxattr",
        false => c"lowerdir=image,upperdir=upper,workdir=work,volatile",
    };
    if rustix::mount::mount("overlay", ROOT, "overlay", MountFlags::empty(), options).is_ok() {
        return Ok(());
    }
    // Some file systems cannot hold an overlay, such as the overlay of a container that the plane runs in.
    let copy = Command::new("cp").args(["-a", "image/.", ROOT]).output()?;
    match copy.status.success() {
        true => Ok(()),
        false => Err(io::Error::other(String::from_utf8_lossy(&copy.stderr).trim())),
    }
}
