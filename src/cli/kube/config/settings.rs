//! `set-cluster` and `set-credentials`. A setting that is given removes those that it rules out.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::entries::{CLUSTERS, USERS};
use crate::cli::Invocation;
use crate::cli::kube::change::Assignment;
use crate::client::config::kubeconfig::Kubeconfig;
use crate::error::{AtPath, Error, Result};
use crate::model::kube::edit::Edit;

const AUTHORITY: &str = "certificate-authority";

/// Create a cluster of the kubeconfig, or change its settings
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn config set-cluster staging --server=https://staging.example.org:6443")]
pub(crate) struct SetCluster {
    /// The cluster
    name: String,

    /// Its address
    #[arg(long, value_name = "URL")]
    server: Option<String>,

    /// The authority that signed its certificate
    #[arg(long, value_name = "FILE")]
    certificate_authority: Option<String>,

    /// Put in that file's contents, not its name
    #[arg(long, requires = "certificate_authority")]
    embed_certs: bool,

    /// The name that its certificate must have
    #[arg(long, value_name = "NAME")]
    tls_server_name: Option<String>,

    /// The proxy to reach it through
    #[arg(long, value_name = "URL")]
    proxy_url: Option<String>,
}

impl SetCluster {
    pub(super) fn run(&self, cx: &Invocation, merged: &Kubeconfig) -> Result<()> {
        let (insecure, authority) = (cx.session.selection.insecure_cluster, self.certificate_authority.as_deref());
        if insecure && authority.is_some_and(|file| !file.is_empty()) {
            return Err(Error::usage("you cannot specify a certificate authority and insecure mode at the same time"));
        }
        CLUSTERS.set(merged, &self.name, |cluster, kubeconfig| {
            if let Some(server) = &self.server {
                cluster.set("server", server.as_str());
                cluster.set("tls-server-name", ());
            }
            set_texts(cluster, [("tls-server-name", &self.tls_server_name), ("proxy-url", &self.proxy_url)]);
            // As in kubectl, a cluster that is changed is verified again unless the flag is repeated.
            cluster.set("insecure-skip-tls-verify", insecure.then_some(true));
            match authority {
                _ if insecure => set_file(cluster, AUTHORITY, "", false, kubeconfig),
                Some(file) => set_file(cluster, AUTHORITY, file, self.embed_certs, kubeconfig),
                None => Ok(()),
            }
        })?;
        cx.console.line(format_args!("Cluster {:?} set.", self.name))
    }
}

/// Create a user of the kubeconfig, or change how it logs in
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn config set-credentials robot --token=$(cairn create token default)
  cairn config set-credentials me --exec-command=login --exec-api-version=client.authentication.k8s.io/v1")]
pub(crate) struct SetCredentials {
    /// The user
    name: String,

    /// A bearer token
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["username", "password"])]
    token: Option<String>,

    /// A name for basic authentication
    #[arg(long, value_name = "NAME")]
    username: Option<String>,

    /// That name's password
    #[arg(long, allow_hyphen_values = true)]
    password: Option<String>,

    /// A certificate
    #[arg(long, value_name = "FILE")]
    client_certificate: Option<String>,

    /// That certificate's key
    #[arg(long, value_name = "FILE")]
    client_key: Option<String>,

    /// Put in those files' contents, not their names
    #[arg(long)]
    embed_certs: bool,

    /// A program that prints the credentials
    #[arg(long, value_name = "PROGRAM")]
    exec_command: Option<String>,

    /// The version of what it prints
    #[arg(long, value_name = "GROUP/VERSION")]
    exec_api_version: Option<String>,

    /// Its arguments
    #[arg(long, value_name = "ARGUMENT", value_delimiter = ',', allow_hyphen_values = true)]
    exec_arg: Vec<String>,

    /// Set a variable for it, or remove one with NAME-
    #[arg(long, value_name = "NAME=VALUE")]
    exec_env: Vec<String>,

    /// Whether it may prompt
    #[arg(long, value_name = "WHEN", value_parser = ["Never", "IfAvailable", "Always"])]
    exec_interactive_mode: Option<String>,

    /// Whether it is told about the cluster
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    exec_provide_cluster_info: Option<bool>,
}

impl SetCredentials {
    pub(super) fn run(&self, cx: &Invocation, merged: &Kubeconfig) -> Result<()> {
        let files = [("client-certificate", &self.client_certificate), ("client-key", &self.client_key)];
        if self.embed_certs && files.iter().all(|(_, file)| file.is_none()) {
            return Err(Error::usage("you must specify a --client-certificate or --client-key to embed"));
        }
        USERS.set(merged, &self.name, |user, kubeconfig| {
            let is_given = |value: &Option<String>| value.as_ref().is_some_and(|text| !text.is_empty());
            if is_given(&self.token) {
                ["username", "password"].into_iter().for_each(|key| user.set(key, ()));
            } else if is_given(&self.username) || is_given(&self.password) {
                user.set("token", ());
            }
            set_texts(user, [("token", &self.token), ("username", &self.username), ("password", &self.password)]);
            for (key, file) in files {
                file.iter().try_for_each(|file| set_file(user, key, file, self.embed_certs, kubeconfig))?;
            }
            let plugin = self.plugin(user["exec"].take())?;
            user.set("exec", plugin);
            Ok(())
        })?;
        cx.console.line(format_args!("User {:?} set.", self.name))
    }

    fn plugin(&self, mut exec: Value) -> Result<Value> {
        if self.exec_command.is_some() || !self.exec_arg.is_empty() {
            exec.set("args", (!self.exec_arg.is_empty()).then(|| self.exec_arg.clone()));
        }
        set_texts(&mut exec, [("command", &self.exec_command), ("apiVersion", &self.exec_api_version)]);
        set_texts(&mut exec, [("interactiveMode", &self.exec_interactive_mode)]);
        self.exec_provide_cluster_info.inspect(|is_told| exec.set("provideClusterInfo", *is_told));
        for word in &self.exec_env {
            let misuse = || Error::usage("--exec-env takes NAME=VALUE or NAME-");
            let Assignment { key, value } = Assignment::parse(word).ok_or_else(misuse)?;
            exec.keep("env", |variable| variable["name"] != key);
            value.inspect(|value| exec.append("env", json!({"name": key, "value": value})));
        }
        Ok(exec)
    }
}

/// An empty text removes its setting.
fn set_texts<const N: usize>(settings: &mut Value, texts: [(&str, &Option<String>); N]) {
    for (key, text) in texts {
        text.as_deref().inspect(|text| settings.set(key, Some(*text).filter(|text| !text.is_empty())));
    }
}

/// A file at or below the kubeconfig's folder is named from there, so that the two can move together.
fn set_file(settings: &mut Value, key: &str, file: &str, embed: bool, kubeconfig: &Path) -> Result<()> {
    let inline = format!("{key}-data");
    [key, &inline].into_iter().for_each(|key| settings.set(key, ()));
    let absolute = |path: &Path| -> Result<PathBuf> { std::path::absolute(path).at("find", path) };
    if embed {
        settings.set(&inline, STANDARD.encode(std::fs::read(file).at("read", Path::new(file))?));
    } else if !file.is_empty() {
        let (file, kubeconfig) = (absolute(Path::new(file))?, absolute(kubeconfig)?);
        let near = kubeconfig.parent().and_then(|folder| file.strip_prefix(folder).ok());
        settings.set(key, near.unwrap_or(&file).to_string_lossy());
    }
    Ok(())
}
