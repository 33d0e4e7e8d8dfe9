//! The servers behind a context, in a form that is the same however their addresses are spelt.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use url::Url;

use super::{CloudRef, ClusterRef, Contexts};
use crate::client::config::clouds::{self, CloudChoice};
use crate::client::http::is_loopback;
use crate::client::identity::Service;
use crate::error::Result;
use crate::home::LOCAL;

/// An API server's address, or for a cloud its Keystone's: host, port and path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Server(String);

impl Server {
    pub(crate) fn at(url: &Url) -> Self {
        let host = if is_loopback(url) { "localhost" } else { url.host_str().unwrap_or_default() };
        let path: String = url.path().split('/').filter(|part| !part.is_empty()).flat_map(|part| ["/", part]).collect();
        Self(format!("{}:{}{path}", host.trim_end_matches('.'), url.port_or_known_default().unwrap_or_default()))
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Contexts<'_> {
    /// One for each half that the context has.
    pub(crate) fn servers_of(self, name: &str) -> Vec<Result<Server>> {
        let cloud = self.cloud_of(name).transpose().map(|cloud| self.keystone_of(cloud?));
        let cluster = self.cluster_of(name).transpose().map(|cluster| self.api_server_of(&cluster?));
        cloud.into_iter().chain(cluster).collect()
    }

    pub(crate) fn plane_cloud(self) -> CloudChoice {
        CloudChoice::File { path: self.home.plane_clouds(), name: LOCAL.to_owned() }
    }

    fn keystone_of(self, cloud: CloudRef) -> Result<Server> {
        let choice = match cloud {
            CloudRef::Plane => self.plane_cloud(),
            CloudRef::Named(name) => CloudChoice::OfContext(name),
            CloudRef::Variables => CloudChoice::FromEnvironment,
        };
        let settings = clouds::resolve(&choice, self.env, &BTreeMap::new())?;
        Ok(Server::at(&Service::IDENTITY.root(settings.url("auth_url")?.ok_or_else(|| settings.missing("auth_url"))?)))
    }

    fn api_server_of(self, cluster: &ClusterRef) -> Result<Server> {
        Ok(Server::at(&self.kubeconfig(&cluster.files)?.resolve(cluster.context.as_deref())?.server))
    }
}
