//! `contexts.yaml`: the pairs that `context set` made, the choice of `context use`, and what is protected.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Server;
use crate::error::{AtPath, Error, Result};
use crate::home::Home;
use crate::model::{settings, text};
use crate::sys::files::{self, Keep};

/// The second format adds `protected`. It is written only while that is in use, so that a cairn which would not
/// honour it refuses to run.
const FORMAT: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Saved {
    format: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) current: Option<String>,
    pub(crate) contexts: BTreeMap<String, Pair>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) protected: BTreeMap<String, Protected>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Protected {
    pub(crate) readonly: bool,
    /// As they were when it was protected, since the files that define a context come and go with `KUBECONFIG`.
    pub(crate) servers: Vec<Server>,
}

/// The plane's cloud is `local` and the user's own of that name `cloud:local`; likewise `kube:local`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Pair {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cloud: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) kube_context: Option<String>,
    /// The files that hold `kube_context`, so that a later `KUBECONFIG` does not change what the pair means.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) kubeconfig: Vec<PathBuf>,
    pub(crate) keystone_auth: bool,
}

impl Saved {
    pub(crate) fn path(home: &Home) -> PathBuf {
        home.config.join("contexts.yaml")
    }

    pub(crate) fn load(home: &Home) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Version {
            format: u32,
        }

        let path = Self::path(home);
        let Some(bytes) = files::read_optional(&path)? else { return Ok(Self::default()) };
        let unreadable = |cause: String| {
            Error::config(format!("cannot read {}: {cause}", path.display())).hint("correct or remove it")
        };
        let text = text::decode(&bytes).map_err(|cause| unreadable(cause.to_string()))?;
        match settings::parse(&text).map_err(unreadable)? {
            None => Ok(Self::default()),
            Some(Version { format }) if format > FORMAT => {
                Err(Error::config(format!("{} has format {format}", path.display())).hint("it needs a newer cairn"))
            }
            Some(_) => settings::parse(&text).map(Option::unwrap_or_default).map_err(unreadable),
        }
    }

    /// Changes the file, taking turns with other commands. If `edit` fails, nothing is written.
    pub(crate) fn change<T>(home: &Home, edit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (path, lock_path) = (Self::path(home), home.config.join("contexts.lock"));
        files::create_private_dir(&home.config)?;
        let lock = files::private_options().write(true).open(&lock_path).at("open", &lock_path)?;
        lock.lock().at("lock", &lock_path)?;

        let mut saved = Self::load(home)?;
        let outcome = edit(&mut saved)?;
        saved.format = if saved.protected.is_empty() { 1 } else { FORMAT };
        let text = serde_saphyr::to_string(&saved).map_err(std::io::Error::other).at("write", &path)?;
        files::write_private(&path, text.as_bytes(), Keep::Durably)?;
        Ok(outcome)
    }
}
