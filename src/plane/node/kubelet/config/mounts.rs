//! What is mounted in a container: its volumes, `/etc/hosts` and the file for its termination message.

use std::path::{Path, PathBuf};
use std::{fs, io};

use k8s_openapi::api::core::v1::{Container, VolumeMount};

use super::environment::{Variables, expand_sub_path};
use crate::error::plain;
use crate::plane::node::kubelet::turn::Turn;
use crate::plane::node::runtime::Mount;
use crate::sys::volume;

const HOSTS: &str = "/etc/hosts";
const LOOPBACK_HOSTS: &str = "127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\nfe00::0\tip6-localnet\n\
    fe00::0\tip6-mcastprefix\nfe00::1\tip6-allnodes\nfe00::2\tip6-allrouters\n";

fn holds(path: &Path, contents: &str) -> bool {
    fs::read(path).is_ok_and(|old| old == contents.as_bytes())
}

/// In place, since other containers may have the file mounted.
fn write(path: PathBuf, contents: &str, mode: u32) -> Result<PathBuf, String> {
    let written: io::Result<()> = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| {
        if !fs::metadata(&path).is_ok_and(|old| old.len() == contents.len() as u64 && holds(&path, contents)) {
            fs::write(&path, contents)?;
        }
        volume::set_mode(&path, mode)
    });
    written.map_err(|cause| format!("cannot write {}: {}", path.display(), plain(&cause)))?;
    Ok(path)
}

impl Turn<'_> {
    pub(super) fn mounts(&self, container: &Container, attempt: i32, env: &Variables) -> Result<Vec<Mount>, String> {
        if let Some(device) = container.volume_devices.iter().flatten().next() {
            return Err(format!(
                "volume {:?} is asked for as a block device, which this node cannot give",
                device.name
            ));
        }
        let asked = container.volume_mounts.iter().flatten();
        let mut mounts = asked.map(|mount| self.mount(mount, &container.name, env)).collect::<Result<Vec<_>, _>>()?;
        if !mounts.iter().any(|mount| mount.container == HOSTS) {
            let context = container.security_context.as_ref();
            let read_only = context.is_some_and(|context| context.read_only_root_filesystem == Some(true));
            let host = write(self.dir().join("etc-hosts"), &self.hosts(), 0o644)?;
            mounts.push(Mount { host, container: HOSTS.to_owned(), read_only, is_part: false });
        }
        if let Some(path) = container.termination_message_path.clone().filter(|path| !path.is_empty()) {
            let host = write(self.termination_file(&container.name, attempt), "", 0o666)?;
            mounts.push(Mount { host, container: path, read_only: false, is_part: false });
        }
        mounts.sort_by_key(|mount| Path::new(&mount.container).components().count());
        Ok(mounts)
    }

    fn mount(&self, mount: &VolumeMount, container: &str, env: &Variables) -> Result<Mount, String> {
        let name = &mount.name;
        let missing = || format!("cannot find volume {name:?} to mount into container {container:?}");
        let mounted = self.memory.volumes.get(name).ok_or_else(missing)?;
        let expression = mount.sub_path_expr.as_deref().filter(|it| !it.is_empty());
        let expanded = expression.map(|it| expand_sub_path(it, env)).transpose()?;
        let host = match expanded.as_deref().or(mount.sub_path.as_deref()).unwrap_or_default() {
            "" => mounted.path.clone(),
            part => volume::part_of(&mounted.path, Path::new(part)).map_err(|cause| {
                format!(
                    "failed to prepare subPath for volumeMount {name:?} of container {container:?}: {}",
                    plain(&cause)
                )
            })?,
        };
        let (slash, path) = (if mount.mount_path.starts_with('/') { "" } else { "/" }, &mount.mount_path);
        Ok(Mount {
            is_part: host != mounted.path,
            host,
            container: format!("{slash}{path}"),
            read_only: mounted.read_only || mount.read_only == Some(true),
        })
    }

    fn hosts(&self) -> String {
        let mut text = if self.spec.host_network == Some(true) {
            format!(
                "# Kubernetes-managed hosts file (host network).\n{}",
                fs::read_to_string(HOSTS).unwrap_or_default()
            )
        } else {
            let names: Vec<_> = self.full_hostname().into_iter().chain([self.hostname()]).collect();
            let address = self.address().unwrap_or_default();
            format!("# Kubernetes-managed hosts file.\n{LOOPBACK_HOSTS}{address}\t{}\n", names.join("\t"))
        };
        for (index, alias) in self.spec.host_aliases.iter().flatten().enumerate() {
            text += if index == 0 { "\n# Entries added by HostAliases.\n" } else { "" };
            text += &format!("{}\t{}\n", alias.ip, alias.hostnames.as_deref().unwrap_or_default().join("\t"));
        }
        text
    }
}
