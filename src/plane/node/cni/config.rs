//! Reads the network configuration that a CNI folder holds.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::error::{AtPath, Error, Result};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Chain {
    pub(super) cni_version: String,
    pub(super) name: String,
    #[serde(default)]
    pub(super) disable_check: bool,
    pub(super) plugins: Vec<Plugin>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Plugin {
    #[serde(rename = "type")]
    pub(super) program: String,
    #[serde(flatten)]
    pub(super) settings: Map<String, Value>,
}

impl Chain {
    /// The first file by name counts, as for other runtimes.
    pub(super) fn first_in(folder: &Path) -> Result<(PathBuf, Self)> {
        let paths = std::fs::read_dir(folder).at("read", folder)?.flatten().map(|entry| entry.path());
        let is_config =
            |path: &PathBuf| path.extension().is_some_and(|end| end == "conflist" || end == "conf" || end == "json");
        let path = paths.filter(is_config).min().ok_or_else(|| {
            Error::config(format!("{} holds no CNI configuration", folder.display()))
                .hint("put a .conflist file there; docs/runtimes.md has one to copy")
        })?;
        let bytes = std::fs::read(&path).at("read", &path)?;
        match Self::parse(&bytes) {
            Ok(chain) => Ok((path, chain)),
            Err(cause) => Err(Error::config(format!("{} is no CNI configuration: {cause}", path.display()))),
        }
    }

    fn parse(bytes: &[u8]) -> serde_json::Result<Self> {
        let mut fields: Map<String, Value> =
            serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))?;
        if fields.contains_key("type") && !fields.contains_key("plugins") {
            fields.insert("plugins".into(), vec![fields.clone()].into());
        }
        let chain: Self = serde_json::from_value(fields.into())?;
        match chain.plugins.is_empty() {
            true => Err(serde::de::Error::custom("it lists no plugins")),
            false => Ok(chain),
        }
    }

    /// The plugins, and those to which they delegate addresses.
    pub(super) fn programs(&self) -> impl Iterator<Item = &str> {
        self.plugins.iter().flat_map(|plugin| {
            let addresses = plugin.settings.get("ipam").and_then(|ipam| ipam["type"].as_str());
            std::iter::once(plugin.program.as_str()).chain(addresses)
        })
    }

    /// CHECK came with version 0.4.
    pub(super) fn can_check(&self) -> bool {
        !self.disable_check && !["0.1.", "0.2.", "0.3."].iter().any(|old| self.cni_version.starts_with(old))
    }
}
