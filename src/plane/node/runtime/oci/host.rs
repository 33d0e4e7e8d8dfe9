//! What this machine lets the runtime do, found out once.

use std::path::{Path, PathBuf};

use rustix::thread::CapabilitySet;

use super::namespaces::{Kind, Namespaces, Wanted};
use super::runc::Runc;
use super::{OciOptions, accounting, rights, warden};
use crate::error::{Error, Reason, Result};
use crate::plane::node::cni::Network;

pub(super) struct Host {
    pub(super) folder: PathBuf,
    pub(super) runc: Runc,
    pub(super) version: String,
    /// Without one, pods use the host's.
    pub(super) network: Option<Network>,
    pub(super) rootless: bool,
    pub(super) capabilities: CapabilitySet,
}

impl Host {
    pub(super) async fn examine(state_dir: &Path, options: &OciOptions) -> Result<Self> {
        let (folder, rootless) = (state_dir.join(warden::FOLDER), !rustix::process::geteuid().is_root());
        let has_cgroups = !rootless && accounting::cgroups_are_writable();
        let (runc, version) = Runc::find(options.runc.as_deref(), folder.join("runc"), has_cgroups)?;
        let cni = options.cni_conf_dir.as_deref().zip(options.cni_bin_dir.as_deref());
        if rootless && cni.is_some() {
            return Err(Error::config("CNI plugins need root")
                .hint("leave --cni-conf-dir and --cni-bin-dir out, and pods use the host's network"));
        }
        let network = cni.map(|(configs, programs)| Network::load(configs, programs)).transpose()?;

        let kinds = rootless.then_some(Kind::User).into_iter().chain([Kind::Uts]).collect();
        Namespaces::new(Wanted { kinds, ..Wanted::default() }).await.map_err(|cause| {
            Error::config(format!("the oci runtime {cause}")).hint(match rootless {
                true => "allow unprivileged user namespaces on this machine, or run the plane as root",
                false => "inside a container, the plane needs to be privileged",
            })
        })?;
        // Containers become the plane's children when runc ends, which is how it learns their exit codes.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))
            .map_err(|cause| Error::new(Reason::Io, format!("cannot become the parent of containers: {cause}")))?;
        Ok(Self { folder, runc, version, network, rootless, capabilities: rights::available(rootless) })
    }
}
