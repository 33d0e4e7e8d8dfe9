//! One command's connections to its cloud and its cluster, each made on first use.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::config::clouds::{self, CloudChoice, CloudSettings};
use super::config::contexts::{Chosen, ChosenBy, CloudRef, ClusterRef, Contexts, Files};
use super::config::kubeconfig::{ClusterConfig, Overrides};
use super::environment::Environment;
use super::guard::Confirmed;
use super::http::is_loopback;
use super::identity::Cloud;
use super::kube::{Kube, TokenSource};
use super::user::User;
use crate::error::{Error, Result};
use crate::home::Home;
use crate::model::secret::Secret;

/// What the command line says about the target.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    pub(crate) context: Option<String>,
    pub(crate) os_cloud: Option<String>,
    /// The other `--os-*` flags, by their `clouds.yaml` names.
    pub(crate) os_settings: BTreeMap<String, String>,
    /// Neither reads nor writes the token cache.
    pub(crate) tokens_in_memory: bool,
    pub(crate) kubeconfig: Option<PathBuf>,
    pub(crate) overrides: Overrides,
    pub(crate) namespace: Option<String>,
    pub(crate) insecure_cloud: bool,
    pub(crate) insecure_cluster: bool,
    /// Certificates are checked whatever the configuration says.
    pub(crate) verify_cloud: bool,
    pub(crate) verify_cluster: bool,
    pub(crate) request_timeout: Option<Duration>,
    /// Confirms writes to a protected server.
    pub(crate) yes: bool,
}

pub(crate) struct Session {
    pub(crate) home: Home,
    pub(crate) env: Environment,
    pub(crate) selection: Selection,
    pub(crate) user: Arc<dyn User>,
    pub(super) confirmed: Confirmed,
    cloud: OnceLock<Result<Arc<Cloud>>>,
    kube: OnceLock<Result<Arc<Kube>>>,
}

impl Session {
    pub(crate) fn new(home: Home, env: Environment, selection: Selection, user: Arc<dyn User>) -> Self {
        Self {
            home,
            env,
            selection,
            user,
            confirmed: Confirmed::default(),
            cloud: OnceLock::new(),
            kube: OnceLock::new(),
        }
    }

    /// The same command, as if it had been given `--context name` and no other target.
    pub(crate) fn for_context(&self, name: &str) -> Self {
        let selection = Selection { context: Some(name.to_owned()), os_cloud: None, ..self.selection.clone() };
        self.with_selection(selection)
    }

    pub(crate) fn with_selection(&self, selection: Selection) -> Self {
        Self::new(self.home.clone(), self.env.clone(), selection, self.user.clone())
    }

    /// Whether anything names a cluster, be it usable or not.
    pub(crate) fn has_cluster(&self) -> bool {
        let files = self.contexts().choose_cluster().and_then(|chosen| self.contexts().kubeconfig(&chosen.what.files));
        self.selection.overrides.server.is_some() || !files.is_ok_and(|files| files.contexts().next().is_none())
    }

    pub(crate) fn contexts(&self) -> Contexts<'_> {
        Contexts { home: &self.home, env: &self.env, selection: &self.selection }
    }

    /// The cloud half. The first call reads its settings; none sends anything.
    pub(crate) fn cloud(&self) -> Result<Arc<Cloud>> {
        let connect = || {
            let chosen = self.contexts().choose_cloud()?;
            self.connect_cloud(&chosen.what, chosen.context.is_some(), &self.selection.os_settings)
                .map_err(|error| self.with_plane_in_mind(error, chosen.by))
        };
        self.cloud.get_or_init(connect).clone()
    }

    /// The cluster half. The first call reads the kubeconfig; none sends anything.
    pub(crate) fn kube(&self) -> Result<Arc<Kube>> {
        let connect = || {
            let Chosen { what: cluster, by, .. } = self.contexts().choose_cluster()?;
            let config = self.cluster_config(&cluster).map_err(|error| self.with_plane_in_mind(error, by))?;
            let keystone = cluster.keystone.as_ref().filter(|_| !self.selection.overrides.rule_out_keystone());
            let tokens = keystone.map(|cloud| self.keystone_of_cluster(cloud)).transpose()?;
            Ok(Arc::new(Kube::new(self, config, tokens.map(|cloud| cloud as Arc<dyn TokenSource>))))
        };
        self.kube.get_or_init(connect).clone()
    }

    fn connect_cloud(
        &self,
        cloud: &CloudRef,
        by_context: bool,
        flags: &BTreeMap<String, String>,
    ) -> Result<Arc<Cloud>> {
        let choice = match cloud {
            CloudRef::Named(name) if by_context => CloudChoice::OfContext(name.clone()),
            CloudRef::Named(name) => CloudChoice::Named(name.clone()),
            CloudRef::Variables => CloudChoice::FromEnvironment,
            CloudRef::Plane => {
                self.home.require_plane()?;
                self.contexts().plane_cloud()
            }
        };
        let settings = clouds::resolve(&choice, &self.env, flags)?;
        // The variables of `local env` outlive the plane.
        if *cloud == CloudRef::Variables && self.is_the_planes_cloud(&settings) {
            self.home.require_plane()?;
        }
        Cloud::new(settings, self).map(Arc::new)
    }

    /// A cluster gets the token of its own context's cloud, even while the cloud half is another.
    pub(crate) fn keystone_of_cluster(&self, cloud: &CloudRef) -> Result<Arc<Cloud>> {
        match self.contexts().choose_cloud() {
            Ok(chosen) if chosen.what == *cloud => self.cloud(),
            _ => self.connect_cloud(cloud, true, &BTreeMap::new()),
        }
    }

    pub(crate) fn cluster_config(&self, cluster: &ClusterRef) -> Result<ClusterConfig> {
        if cluster.files == Files::Plane {
            self.home.require_plane()?;
        }
        let files = self.contexts().kubeconfig(&cluster.files)?;
        let config = files.resolve_with(cluster.context.as_deref(), &self.selection.overrides)?;
        if self.is_the_planes_cluster(&config) {
            self.home.require_plane()?;
        }
        Ok(config)
    }

    pub(crate) fn targets_the_plane(&self) -> bool {
        let config = self.contexts().choose_cluster().and_then(|chosen| self.cluster_config(&chosen.what));
        config.is_ok_and(|config| self.is_the_planes_cluster(&config))
    }

    pub(crate) fn is_the_planes_cloud(&self, settings: &CloudSettings) -> bool {
        let server =
            |settings: &CloudSettings| settings.url("auth_url").ok()?.filter(is_loopback).map(|url| url.origin());
        let own = || clouds::resolve(&self.contexts().plane_cloud(), &self.env, &BTreeMap::new()).ok();
        server(settings).is_some_and(|given| own().as_ref().and_then(server) == Some(given))
    }

    /// Points to a plane that is running, in place of the advice to start one.
    fn with_plane_in_mind(&self, error: Error, by: ChosenBy) -> Error {
        let suggests_up = error.hint.as_ref().is_some_and(|hint| hint.contains("cairn local up"));
        if by == ChosenBy::DefaultFiles && suggests_up && self.home.require_plane().is_ok() {
            return error.hint("for the local plane, run `cairn context use local`");
        }
        error
    }

    pub(super) fn is_the_planes_cluster(&self, config: &ClusterConfig) -> bool {
        config.context.source.starts_with(self.home.plane_run()) && self.selection.overrides.server.is_none()
    }
}

impl TokenSource for Cloud {
    fn token(&self) -> BoxFuture<'_, Result<Secret>> {
        Cloud::token(self).map(|token| Ok(token?.id.clone())).boxed()
    }

    fn renew<'a>(&'a self, refused: &'a Secret) -> BoxFuture<'a, Result<Secret>> {
        async move {
            let current = Cloud::token(self).await?;
            Ok(if current.id == *refused { Cloud::renew(self, &current).await? } else { current }.id.clone())
        }
        .boxed()
    }
}
