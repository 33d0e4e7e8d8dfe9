//! Which cloud and which cluster a command is for. Each half is chosen by the first of these that has one: flags,
//! `CAIRN_CONTEXT`, `OS_*` and `KUBECONFIG`, `context use`, the default files.

use std::fmt;

use super::{CLOUD_PREFIX, CloudRef, ClusterRef, Contexts, Files, KUBE_PREFIX, Saved, reachable};
use crate::client::config::clouds;
use crate::error::{Error, Result};
use crate::home::LOCAL;

const CONTEXT_VARIABLE: &str = "CAIRN_CONTEXT";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChosenBy {
    /// A flag or a variable, by its name.
    Setting(&'static str),
    ContextUse,
    DefaultFiles,
    NothingElse,
}

impl fmt::Display for ChosenBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Setting(name) => name,
            Self::ContextUse => "context use",
            Self::DefaultFiles => "default files",
            Self::NothingElse => "nothing else configured",
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Chosen<T> {
    pub(crate) what: T,
    pub(crate) by: ChosenBy,
    /// The context that was named, if one was.
    pub(crate) context: Option<String>,
}

fn plainly<T>(what: T, by: ChosenBy) -> Chosen<T> {
    Chosen { what, by, context: None }
}

type Half<T> = fn(Contexts<'_>, &str) -> Result<Option<T>>;

impl Contexts<'_> {
    pub(crate) fn choose_cloud(self) -> Result<Chosen<CloudRef>> {
        let half: Half<CloudRef> = |contexts, name| contexts.cloud_of(name);
        if let Some(name) = &self.selection.os_cloud {
            return Ok(plainly(self.cloud_called(name)?, ChosenBy::Setting("--os-cloud")));
        }
        if let Some(chosen) = self.by_flag(half)? {
            return Ok(chosen);
        }
        if self.selection.os_settings.contains_key("auth_url") && self.env.get("OS_CLOUD").is_none() {
            return Ok(plainly(CloudRef::Variables, ChosenBy::Setting("--os-auth-url")));
        }
        if let Some(chosen) = self.by_variable(half)? {
            return Ok(chosen);
        }
        if let Some(name) = self.env.get("OS_CLOUD") {
            return Ok(plainly(self.cloud_called(name)?, ChosenBy::Setting("OS_CLOUD")));
        }
        if self.env.get("OS_AUTH_URL").is_some() {
            return Ok(plainly(CloudRef::Variables, ChosenBy::Setting("OS_AUTH_URL")));
        }
        if let Some(chosen) = self.by_default(half)? {
            return Ok(chosen);
        }
        // The openstack client takes a file's only cloud without being told.
        let only = <[String; 1]>::try_from(clouds::names(self.env)?).map(|[name]| CloudRef::Named(name));
        Ok(plainly(only.unwrap_or(CloudRef::Variables), ChosenBy::DefaultFiles))
    }

    pub(crate) fn choose_cluster(self) -> Result<Chosen<ClusterRef>> {
        let half: Half<ClusterRef> = |contexts, name| contexts.cluster_of(name);
        let current = |by| plainly(ClusterRef::of_kubectl(None), by);
        if let Some(chosen) = self.by_flag(half)? {
            return Ok(chosen);
        }
        if self.selection.kubeconfig.is_some() {
            return Ok(current(ChosenBy::Setting("--kubeconfig")));
        }
        if self.selection.overrides.server.is_some() || self.selection.overrides.cluster.is_some() {
            return Ok(current(ChosenBy::Setting("--server or --cluster")));
        }
        if let Some(chosen) = self.by_variable(half)? {
            return Ok(chosen);
        }
        if self.env.get("KUBECONFIG").is_some() {
            return Ok(current(ChosenBy::Setting("KUBECONFIG")));
        }
        Ok(self.by_default(half)?.unwrap_or(current(ChosenBy::DefaultFiles)))
    }

    /// The context that the user named, if it lacked this half and so left the choice to a weaker source.
    pub(crate) fn passed_over<T>(self, chosen: &Chosen<T>) -> Result<Option<String>> {
        let named = self.selection.context.as_deref().or(self.env.get(CONTEXT_VARIABLE)).map(str::to_owned);
        let named = match chosen.by {
            ChosenBy::Setting(flag) if flag.starts_with("--") => None,
            ChosenBy::DefaultFiles if named.is_none() => Saved::load(self.home)?.current,
            _ => named,
        };
        Ok(named.filter(|name| !name.is_empty() && chosen.context.as_ref() != Some(name)))
    }

    /// The contexts that the two halves come from.
    pub(crate) fn names_in_effect(self) -> Result<Vec<String>> {
        let (saved, cloud, cluster) = (Saved::load(self.home)?, self.choose_cloud()?, self.choose_cluster()?);
        let cloud = cloud.context.or(match cloud.what {
            CloudRef::Named(name) => Some(reachable(&saved, CLOUD_PREFIX, &name)),
            other => other.name(),
        });
        let kubeconfig = self.kubeconfig(&Files::Kubectl)?;
        let cluster = cluster.context.or(kubeconfig.current_context().map(|name| reachable(&saved, KUBE_PREFIX, name)));
        Ok(cloud.into_iter().chain(cluster).collect())
    }

    /// As the openstack client reads the name, and `local` is the plane unless the user has a cloud of that name.
    fn cloud_called(self, name: &str) -> Result<CloudRef> {
        Ok(if name == LOCAL && self.own_cloud(name)?.is_none() {
            CloudRef::Plane
        } else {
            CloudRef::Named(name.to_owned())
        })
    }

    fn by_flag<T>(self, half: Half<T>) -> Result<Option<Chosen<T>>> {
        self.by_name(self.selection.context.as_deref(), ChosenBy::Setting("--context"), half)
    }

    fn by_variable<T>(self, half: Half<T>) -> Result<Option<Chosen<T>>> {
        let chosen = self.by_name(self.env.get(CONTEXT_VARIABLE), ChosenBy::Setting(CONTEXT_VARIABLE), half);
        chosen.map_err(|error| error.context(CONTEXT_VARIABLE))
    }

    fn by_default<T>(self, half: Half<T>) -> Result<Option<Chosen<T>>> {
        if let Some(name) = Saved::load(self.home)?.current {
            let stale = |error: Error| {
                error.context("the current context is unusable").hint("choose another with `cairn context use`")
            };
            return self.by_name(Some(&name), ChosenBy::ContextUse, half).map_err(stale);
        }
        // Nothing is written for this, so the plane stops being the target as soon as anything real is set up.
        let alone = self.home.plane_kubeconfig().exists() && !self.has_anything_else();
        self.by_name(alone.then_some(LOCAL), ChosenBy::NothingElse, half)
    }

    fn by_name<T>(self, name: Option<&str>, by: ChosenBy, half: Half<T>) -> Result<Option<Chosen<T>>> {
        let Some(name) = name.filter(|name| !name.is_empty()) else { return Ok(None) };
        Ok(half(self, name)?.map(|what| Chosen { what, by, context: Some(name.to_owned()) }))
    }

    /// A file that cannot be read counts as something.
    fn has_anything_else(self) -> bool {
        let plane = self.home.plane_kubeconfig();
        ["OS_CLOUD", "OS_AUTH_URL"].iter().any(|name| self.env.get(name).is_some())
            || !clouds::names(self.env).is_ok_and(|names| names.is_empty())
            || !self
                .kubeconfig(&Files::Kubectl)
                .is_ok_and(|files| files.contexts().all(|context| context.source == plane))
    }
}
