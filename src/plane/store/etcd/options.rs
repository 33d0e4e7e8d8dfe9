//! The flags of `local up` that put the store's log in an etcd.

use std::path::Path;

use aws_lc_rs::digest::{SHA256, digest};
use reqwest::Url;
use serde::{Deserialize, Serialize};

use crate::model::kube::names;

#[derive(Clone, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct EtcdOptions {
    /// Keep objects in this etcd; keys, certificates and image bytes stay in a state folder of their own
    #[arg(long, value_name = "URL", value_parser = server, conflicts_with = "ephemeral")]
    etcd: Option<String>,

    /// Keep them under /cairn/NAME [default: a name made from the path of this home]
    #[arg(long, value_name = "NAME", requires = "etcd")]
    #[arg(value_parser = |name: &str| names::dns_subdomain(name).map(|()| name.to_owned()))]
    etcd_name: Option<String>,
}

fn server(text: &str) -> Result<String, &'static str> {
    let url = Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    let url = url.ok_or("write it as in http://127.0.0.1:2379")?;
    if url.authority().contains('@') { Err("an etcd that needs a login is not supported") } else { Ok(url.into()) }
}

fn short_hash(bytes: &[u8]) -> String {
    hex::encode(&digest(&SHA256, bytes).as_ref()[..6])
}

impl EtcdOptions {
    /// Differs for each log. Were two logs to share a folder, each would sweep away the other's image bytes.
    pub(crate) fn folder_name(&self) -> Option<String> {
        let place = [self.etcd.as_deref()?, self.etcd_name.as_deref().unwrap_or_default()].join(" ");
        Some(format!("etcd-{}", short_hash(place.as_bytes())))
    }

    /// The server and the prefix. `state_dir` lies in the home.
    pub(crate) fn place(&self, state_dir: &Path) -> Option<(Url, String)> {
        let of_home = || short_hash(state_dir.parent().unwrap_or(state_dir).as_os_str().as_encoded_bytes());
        Some((
            self.etcd.as_deref()?.parse().ok()?,
            format!("/cairn/{}", self.etcd_name.clone().unwrap_or_else(of_home)),
        ))
    }
}
