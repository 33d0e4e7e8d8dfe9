//! One command's connections to its cloud and its cluster, each made on first use.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::config::clouds::{self, CloudChoice, CloudSettings};
use super::config::contexts::{CloudRef, ClusterRef, Contexts, Files};
use super::config::kubeconfig::{ClusterConfig, Kubeconfig};
use super::environment::Environment;
use super::identity::Cloud;
use super::kube::{Kube, TokenSource};
use super::user::User;
use crate::error::{Error, Result};
use crate::home::{Home, LOCAL};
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
    pub(crate) namespace: Option<String>,
    pub(crate) insecure_cloud: bool,
    pub(crate) insecure_cluster: bool,
    pub(crate) request_timeout: Option<Duration>,
}

pub(crate) struct Session {
    pub(crate) home: Home,
    pub(crate) env: Environment,
    pub(crate) selection: Selection,
    pub(crate) user: Arc<dyn User>,
    cloud: OnceLock<Result<Arc<Cloud>>>,
    kube: OnceLock<Result<Arc<Kube>>>,
}

impl Session {
    pub(crate) fn new(home: Home, env: Environment, selection: Selection, user: Arc<dyn User>) -> Self {
        Self { home, env, selection, user, cloud: OnceLock::new(), kube: OnceLock::new() }
    }

    /// The same command, as if it had been given `--context name` and no other target.
    pub(crate) fn for_context(&self, name: &str) -> Self {
        let selection = Selection { context: Some(name.to_owned()), os_cloud: None, ..self.selection.clone() };
        Self::new(self.home.clone(), self.env.clone(), selection, self.user.clone())
    }

    pub(crate) fn contexts(&self) -> Contexts<'_> {
        Contexts { home: &self.home, env: &self.env, selection: &self.selection }
    }

    /// The cloud half. The first call reads its settings; none sends anything.
    pub(crate) fn cloud(&self) -> Result<Arc<Cloud>> {
        let connect = || {
            let chosen = self.contexts().choose_cloud()?;
            self.connect_cloud(&chosen.what, chosen.context.is_some(), &self.selection.os_settings)
        };
        self.cloud.get_or_init(connect).clone()
    }

    /// The cluster half. The first call reads the kubeconfig; none sends anything.
    pub(crate) fn kube(&self) -> Result<Arc<Kube>> {
        let connect = || {
            let cluster = self.contexts().choose_cluster()?.what;
            let config = self.cluster_config(&cluster)?;
            let tokens = cluster.keystone.as_ref().map(|cloud| self.keystone_of_cluster(cloud)).transpose()?;
            Ok(Arc::new(Kube::new(self, config, tokens.map(|cloud| cloud as Arc<dyn TokenSource>))))
        };
        self.kube.get_or_init(connect).clone()
    }

    /// Every command that changes the cloud calls this before its first write.
    pub(crate) fn announce_cloud_write(&self) -> Result<()> {
        let (cloud, chosen) = (self.cloud()?, self.contexts().choose_cloud()?);
        if chosen.context.is_some() || chosen.what == CloudRef::Plane {
            let named = self.selection.os_cloud.as_deref().or(self.env.get("OS_CLOUD"));
            let stock = named.map_or(CloudChoice::FromEnvironment, |name| CloudChoice::Named(name.to_owned()));
            let stock = clouds::resolve(&stock, &self.env, &self.selection.os_settings);
            if !stock.is_ok_and(|stock| place(&stock) == place(cloud.settings())) {
                self.user.tell(&format!("Writing to {} at {}.", cloud.settings(), cloud.auth_url()));
            }
        }
        if let Some(scope) = cloud.switched_scope() {
            self.user.tell(&format!("Working in {scope}, as `cairn login --project` chose."));
        }
        Ok(())
    }

    /// Every command that changes the cluster calls this before its first write.
    pub(crate) fn announce_cluster_write(&self) -> Result<()> {
        let (kube, chosen) = (self.kube()?, self.contexts().choose_cluster()?);
        let ClusterConfig { context, server, .. } = &kube.config;
        if chosen.what.keystone.is_some_and(|cloud| (cloud == CloudRef::Plane) != self.is_the_planes(&kube.config)) {
            return Err(Error::config("this write would touch both the local plane and a real half")
                .hint("pair a local cloud only with the local cluster, or drop --keystone-auth"));
        }
        if chosen.context.is_some() {
            let stock = Kubeconfig::of_kubectl(self.selection.kubeconfig.as_deref(), &self.env).unwrap_or_default();
            let name = self.selection.context.as_deref().or(stock.current_context());
            if !stock.contexts().any(|own| Some(own.name.as_str()) == name && own == context) {
                self.user.tell(&format!("Writing to the cluster {:?} at {server}.", context.name));
            }
        }
        Ok(())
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
                CloudChoice::File { path: self.home.plane_clouds(), name: LOCAL.to_owned() }
            }
        };
        Cloud::new(clouds::resolve(&choice, &self.env, flags)?, self).map(Arc::new)
    }

    /// A cluster gets the token of its own context's cloud, even while the cloud half is another.
    fn keystone_of_cluster(&self, cloud: &CloudRef) -> Result<Arc<Cloud>> {
        match self.contexts().choose_cloud() {
            Ok(chosen) if chosen.what == *cloud => self.cloud(),
            _ => self.connect_cloud(cloud, true, &BTreeMap::new()),
        }
    }

    pub(crate) fn cluster_config(&self, cluster: &ClusterRef) -> Result<ClusterConfig> {
        if cluster.files == Files::Plane {
            self.home.require_plane()?;
        }
        let config = self.contexts().kubeconfig(&cluster.files)?.resolve(cluster.context.as_deref())?;
        if self.is_the_planes(&config) {
            self.home.require_plane()?;
        }
        Ok(config)
    }

    fn is_the_planes(&self, config: &ClusterConfig) -> bool {
        config.context.source == self.home.plane_kubeconfig()
    }
}

/// What decides where a write to a cloud lands.
fn place(settings: &CloudSettings) -> [Option<&str>; 4] {
    ["auth_url", "region_name", "project_id", "project_name"].map(|key| settings.get(key))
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
