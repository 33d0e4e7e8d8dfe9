//! What kubectl's global flags change about a kubeconfig's context.

use std::path::PathBuf;

use url::Url;

use super::{ClusterConfig, Context, Kubeconfig, Login};
use crate::client::http::{ClientCertificate, TlsSettings};
use crate::error::{AtPath, Error, Result};

#[derive(Clone, Default)]
pub(crate) struct Overrides {
    /// Other entries of the kubeconfig, by name.
    pub(crate) cluster: Option<String>,
    pub(crate) user: Option<String>,
    pub(crate) server: Option<Url>,
    pub(crate) authority: Option<PathBuf>,
    pub(crate) server_name: Option<String>,
    pub(crate) certificate: Option<PathBuf>,
    pub(crate) key: Option<PathBuf>,
    pub(crate) login: Option<Login>,
    /// `Impersonate-*` headers.
    pub(crate) impersonation: Vec<(String, String)>,
}

impl Overrides {
    /// A context's Keystone token is for its own cluster, and yields to any credentials that are named.
    pub(crate) fn rule_out_keystone(&self) -> bool {
        self.cluster.is_some() || self.server.is_some() || self.user.is_some() || self.has_credentials()
    }

    fn has_credentials(&self) -> bool {
        self.login.is_some() || self.certificate.is_some()
    }

    fn apply(&self, mut config: ClusterConfig) -> Result<ClusterConfig> {
        let read = |path: &PathBuf| std::fs::read(path).at("read", path);
        if let Some(server) = &self.server {
            (config.server, config.tls.server_name) = (server.clone(), None);
        }
        if let Some(path) = &self.authority {
            (config.tls.authorities, config.tls.insecure) = (Some(read(path)?), false);
        }
        config.tls.server_name = self.server_name.clone().or(config.tls.server_name);
        // A server believes a certificate before a token, so the context's own would silently win.
        if self.has_credentials() {
            (config.login, config.tls.certificate) = (self.login.clone().unwrap_or_default(), None);
        }
        if let Some((chain, key)) = self.certificate.as_ref().zip(self.key.as_ref()) {
            config.tls.certificate = Some(ClientCertificate { chain: read(chain)?, key: read(key)? });
        }
        if config.server.scheme() != "https" {
            (config.login, config.tls.certificate) = (Login::None, None);
        }
        Ok(config)
    }
}

impl Kubeconfig {
    /// Like [`Self::resolve`]. With a server or a cluster among the overrides, there need be no context.
    pub(crate) fn resolve_with(&self, name: Option<&str>, overrides: &Overrides) -> Result<ClusterConfig> {
        let stands_alone = overrides.server.is_some() || overrides.cluster.is_some();
        let mut context = match self.context(name) {
            Err(_) if stands_alone && name.or(self.current_context()).is_none() => Context::default(),
            found => found?.clone(),
        };
        for (flag, name, known) in
            [("cluster", &overrides.cluster, &self.clusters), ("user", &overrides.user, &self.users)]
        {
            if let Some(name) = name.as_ref().filter(|name| !known.contains_key(*name)) {
                let names: Vec<_> = known.keys().map(String::as_str).collect();
                return Err(Error::config(format!("{flag} {name:?} does not exist in the kubeconfig"))
                    .hint(format!("it has {}", if names.is_empty() { "none".to_owned() } else { names.join(", ") })));
            }
        }
        context.cluster = overrides.cluster.clone().unwrap_or(context.cluster);
        context.user = overrides.user.clone().or(context.user);
        overrides.apply(match &overrides.server {
            Some(server) if !self.clusters.contains_key(&context.cluster) => {
                let bare = ClusterConfig::anonymous(context, server.clone(), None, TlsSettings::default());
                let user = bare.context.user.as_ref().and_then(|user| self.users.get(user));
                bare.with_user(user, None)?
            }
            _ => self.config_of(context)?,
        })
    }
}
