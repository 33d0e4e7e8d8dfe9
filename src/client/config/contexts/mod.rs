//! A context pairs a cloud with a cluster; either may be missing.
//!
//! A name means, in this order: the plane (`local`), a saved pair, or the kubeconfig context and the cloud that bear it.
//! `kube:NAME` and `cloud:NAME` reach those that an earlier meaning hides.

mod choice;
mod saved;
mod server;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub(crate) use choice::{Chosen, ChosenBy};
pub(crate) use saved::{Pair, Saved};
pub(crate) use server::Server;

use super::clouds;
use super::kubeconfig::Kubeconfig;
use crate::client::Selection;
use crate::client::environment::Environment;
use crate::error::{Error, Result};
use crate::home::{Home, LOCAL};
use crate::model::text::nearest;

pub(crate) const CLOUD_PREFIX: &str = "cloud:";
pub(crate) const KUBE_PREFIX: &str = "kube:";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CloudRef {
    Plane,
    /// An entry of the user's `clouds.yaml`.
    Named(String),
    /// Whatever `OS_*` and `--os-*` describe.
    Variables,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClusterRef {
    pub(crate) files: Files,
    /// `None` is the files' own current context.
    pub(crate) context: Option<String>,
    /// The cloud whose token the cluster gets in place of the kubeconfig's credentials.
    pub(crate) keystone: Option<CloudRef>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Files {
    Plane,
    /// Those that kubectl would read now.
    Kubectl,
    These(Vec<PathBuf>),
}

/// What names mean for one command. Each file is read only when a question needs it.
#[derive(Clone, Copy)]
pub(crate) struct Contexts<'a> {
    pub(crate) home: &'a Home,
    pub(crate) env: &'a Environment,
    pub(crate) selection: &'a Selection,
}

impl CloudRef {
    /// From a name as a pair keeps it.
    pub(crate) fn parse(name: &str) -> Self {
        if name == LOCAL {
            Self::Plane
        } else {
            Self::Named(name.strip_prefix(CLOUD_PREFIX).unwrap_or(name).to_owned())
        }
    }

    pub(crate) fn name(&self) -> Option<String> {
        match self {
            Self::Plane => Some(LOCAL.to_owned()),
            Self::Named(name) if name == LOCAL || name.starts_with(CLOUD_PREFIX) => {
                Some(format!("{CLOUD_PREFIX}{name}"))
            }
            Self::Named(name) => Some(name.clone()),
            Self::Variables => None,
        }
    }
}

impl ClusterRef {
    fn plane(keystone: Option<CloudRef>) -> Self {
        Self { files: Files::Plane, context: Some(LOCAL.to_owned()), keystone }
    }

    fn of_kubectl(context: Option<&str>) -> Self {
        Self { files: Files::Kubectl, context: context.map(str::to_owned), keystone: None }
    }

    /// As a pair keeps it.
    pub(crate) fn name(&self) -> Option<String> {
        let name = self.context.as_ref()?;
        let hidden = self.files != Files::Plane && (name == LOCAL || name.starts_with(KUBE_PREFIX));
        Some(if hidden { format!("{KUBE_PREFIX}{name}") } else { name.clone() })
    }
}

impl Pair {
    fn cluster(&self) -> Option<ClusterRef> {
        let keystone = self.cloud.as_deref().filter(|_| self.keystone_auth).map(CloudRef::parse);
        Some(match self.kube_context.as_deref()? {
            LOCAL => ClusterRef::plane(keystone),
            name => {
                let files =
                    if self.kubeconfig.is_empty() { Files::Kubectl } else { Files::These(self.kubeconfig.clone()) };
                ClusterRef { files, context: Some(name.strip_prefix(KUBE_PREFIX).unwrap_or(name).to_owned()), keystone }
            }
        })
    }
}

impl Contexts<'_> {
    pub(crate) fn kubeconfig(self, files: &Files) -> Result<Kubeconfig> {
        match (files, self.selection.kubeconfig.as_deref()) {
            (Files::Plane, None) => Kubeconfig::load(&[self.home.plane_kubeconfig()]),
            (Files::These(paths), None) => Kubeconfig::load(paths),
            (_, flag) => Kubeconfig::of_kubectl(flag, self.env),
        }
    }

    /// The cloud of the context `name`, if it has one. A name that means nothing is an error.
    pub(crate) fn cloud_of(self, name: &str) -> Result<Option<CloudRef>> {
        if name == LOCAL {
            return Ok(Some(CloudRef::Plane));
        }
        if let Some(pair) = Saved::load(self.home)?.contexts.get(name) {
            return Ok(pair.cloud.as_deref().map(CloudRef::parse));
        }
        match self.own_cloud(name)? {
            None if self.own_cluster(name)?.is_none() => Err(self.unknown(name)),
            cloud => Ok(cloud),
        }
    }

    /// The cluster of the context `name`, if it has one. A name that means nothing is an error.
    pub(crate) fn cluster_of(self, name: &str) -> Result<Option<ClusterRef>> {
        if name == LOCAL {
            // A file that is named outright is read as kubectl would read it.
            let named_file = self.selection.kubeconfig.is_some();
            return Ok(Some(if named_file {
                ClusterRef::of_kubectl(Some(LOCAL))
            } else {
                ClusterRef::plane(Some(CloudRef::Plane))
            }));
        }
        if let Some(pair) = Saved::load(self.home)?.contexts.get(name) {
            return Ok(pair.cluster());
        }
        match self.own_cluster(name)? {
            None if self.own_cloud(name)?.is_none() => Err(self.unknown(name)),
            cluster => Ok(cluster),
        }
    }

    /// The entry of `clouds.yaml` that `name` or `cloud:NAME` means.
    pub(crate) fn own_cloud(self, name: &str) -> Result<Option<CloudRef>> {
        let known = clouds::names(self.env)?;
        Ok(spellings(name, CLOUD_PREFIX)
            .find(|name| known.iter().any(|own| own == name))
            .map(|name| CloudRef::Named(name.to_owned())))
    }

    /// The kubeconfig context that `name` or `kube:NAME` means.
    pub(crate) fn own_cluster(self, name: &str) -> Result<Option<ClusterRef>> {
        let kubeconfig = self.kubeconfig(&Files::Kubectl)?;
        let found = spellings(name, KUBE_PREFIX).find(|name| kubeconfig.contexts().any(|own| own.name == *name));
        Ok(found.map(|name| ClusterRef::of_kubectl(Some(name))))
    }

    /// Every context, by the name that reaches it.
    pub(crate) fn names(self) -> Result<BTreeSet<String>> {
        let (saved, kubeconfig) = (Saved::load(self.home)?, self.kubeconfig(&Files::Kubectl)?);
        let own = kubeconfig.contexts().map(|context| (KUBE_PREFIX, context.name.clone()));
        let own = own.chain(clouds::names(self.env)?.into_iter().map(|name| (CLOUD_PREFIX, name)));
        let own: Vec<_> = own.map(|(prefix, name)| reachable(&saved, prefix, &name)).collect();
        Ok(own.into_iter().chain(saved.contexts.into_keys()).chain([LOCAL.to_owned()]).collect())
    }

    fn unknown(self, name: &str) -> Error {
        let known = self.names().unwrap_or_default();
        let hint = match nearest(name, known.iter().map(String::as_str)) {
            Some(close) => format!("did you mean {close:?}?"),
            None => "`cairn context list` shows those there are".to_owned(),
        };
        Error::config(format!("context {name:?} does not exist")).hint(hint)
    }
}

fn spellings<'a>(name: &'a str, prefix: &str) -> impl Iterator<Item = &'a str> {
    name.strip_prefix(prefix).into_iter().chain([name])
}

/// The name of a kubeconfig context or a cloud, with its prefix if something else has taken the bare one.
fn reachable(saved: &Saved, prefix: &str, name: &str) -> String {
    if name == LOCAL || saved.contexts.contains_key(name) { format!("{prefix}{name}") } else { name.to_owned() }
}
