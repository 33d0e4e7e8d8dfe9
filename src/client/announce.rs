//! What a command checks and says before its first write, so that none lands on a target by surprise.

use super::Session;
use super::config::clouds::{self, CloudChoice, CloudSettings};
use super::config::contexts::{CloudRef, Files};
use super::config::kubeconfig::{ClusterConfig, Kubeconfig};
use crate::error::{Error, Result};

impl Session {
    /// Every command that changes the cloud calls this before its first write.
    pub(crate) fn announce_cloud_write(&self) -> Result<()> {
        let (contexts, cloud) = (self.contexts(), self.cloud()?);
        let chosen = contexts.choose_cloud()?;
        let passed_over = contexts.passed_over(&chosen)?;
        if let Some(name) = &passed_over
            && contexts.cluster_of(name)?.is_some_and(|cluster| cluster.files == Files::Plane)
            && !self.is_the_planes_cloud(cloud.settings())
        {
            return Err(mixed().hint(format!("context {name:?} has no cloud; name one with --os-cloud")));
        }
        let stock_differs = || {
            let named = self.selection.os_cloud.as_deref().or(self.env.get("OS_CLOUD"));
            let stock = named.map_or(CloudChoice::FromEnvironment, |name| CloudChoice::Named(name.to_owned()));
            let stock = clouds::resolve(&stock, &self.env, &self.selection.os_settings);
            !stock.is_ok_and(|stock| place(&stock) == place(cloud.settings()))
        };
        if passed_over.is_some() || ((chosen.context.is_some() || chosen.what == CloudRef::Plane) && stock_differs()) {
            self.user.tell(&format!("Writing to {} at {}.", cloud.settings(), cloud.auth_url()));
        }
        if let Some(scope) = cloud.switched_scope() {
            self.user.tell(&format!("Working in {scope}, as `cairn login --project` chose."));
        }
        cloud.guard.permit()
    }

    /// Every command that changes the cluster calls this before its first write.
    pub(crate) fn announce_cluster_write(&self) -> Result<()> {
        let (contexts, kube) = (self.contexts(), self.kube()?);
        let (chosen, is_local) = (contexts.choose_cluster()?, self.is_the_planes_cluster(&kube.config));
        if chosen.what.keystone.as_ref().is_some_and(|cloud| (*cloud == CloudRef::Plane) != is_local) {
            return Err(mixed().hint("pair a local cloud only with the local cluster, or drop --keystone-auth"));
        }
        let passed_over = contexts.passed_over(&chosen)?;
        if let Some(name) = &passed_over
            && contexts.cloud_of(name)? == Some(CloudRef::Plane)
            && !is_local
        {
            return Err(mixed().hint(format!("context {name:?} has no cluster; name one with --kubeconfig")));
        }
        let ClusterConfig { context, server, .. } = &kube.config;
        let stock_differs = || {
            let stock = Kubeconfig::of_kubectl(self.selection.kubeconfig.as_deref(), &self.env).unwrap_or_default();
            let name = self.selection.context.as_deref().or(stock.current_context());
            !stock.contexts().any(|own| Some(own.name.as_str()) == name && own == context)
        };
        if passed_over.is_some() || (chosen.context.is_some() && stock_differs()) {
            self.user.tell(&format!("Writing to the cluster {:?} at {server}.", context.name));
        }
        kube.guard.permit()
    }

    /// Comes before the other two in a command that changes both.
    pub(crate) fn require_matching_halves(&self) -> Result<()> {
        if self.is_the_planes_cloud(self.cloud()?.settings()) != self.is_the_planes_cluster(&self.kube()?.config) {
            return Err(mixed().hint("choose both with --context, or split the manifests"));
        }
        Ok(())
    }
}

fn mixed() -> Error {
    Error::config("this write would touch both the local plane and a real half")
}

/// What decides where a write to a cloud lands.
fn place(settings: &CloudSettings) -> [Option<&str>; 4] {
    ["auth_url", "region_name", "project_id", "project_name"].map(|key| settings.get(key))
}
