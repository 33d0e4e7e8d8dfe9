//! One command's connections to its cloud and its cluster, each made on first use.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::config::clouds::{self, CloudChoice};
use super::config::kubeconfig;
use super::environment::Environment;
use super::identity::Cloud;
use super::kube::Kube;
use super::user::User;
use crate::error::Result;
use crate::home::Home;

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

    // cloud half
    cloud: OnceLock<Result<Arc<Cloud>>>,

    // cluster half
    kube: OnceLock<Result<Arc<Kube>>>,
}

impl Session {
    pub(crate) fn new(home: Home, env: Environment, selection: Selection, user: Arc<dyn User>) -> Self {
        Self { home, env, selection, user, cloud: OnceLock::new(), kube: OnceLock::new() }
    }

    /// The cloud half. The first call reads its settings; none sends anything.
    pub(crate) fn cloud(&self) -> Result<Arc<Cloud>> {
        let connect = || {
            let settings = clouds::resolve(&self.cloud_choice()?, &self.env, &self.selection.os_settings)?;
            Cloud::new(settings, self).map(Arc::new)
        };
        self.cloud.get_or_init(connect).clone()
    }

    fn cloud_choice(&self) -> Result<CloudChoice> {
        let named = self.selection.os_cloud.as_deref().or(self.env.get("OS_CLOUD"));
        Ok(named.map_or(CloudChoice::FromEnvironment, |name| CloudChoice::Named(name.to_owned())))
    }

    /// Every command that changes the cloud calls this before its first write.
    pub(crate) fn announce_cloud_write(&self) -> Result<()> {
        if let Some(scope) = self.cloud()?.switched_scope() {
            self.user.tell(&format!("Working in {scope}, as `cairn login --project` chose."));
        }
        Ok(())
    }

    /// The cluster half. The first call reads the kubeconfig; none sends anything.
    pub(crate) fn kube(&self) -> Result<Arc<Kube>> {
        let connect = || Ok(Arc::new(Kube::new(self, kubeconfig::choose(&self.selection, &self.env)?, None)));
        self.kube.get_or_init(connect).clone()
    }

    /// Every command that changes the cluster calls this before its first write.
    pub(crate) fn announce_cluster_write(&self) -> Result<()> {
        self.kube().map(drop)
    }
}
