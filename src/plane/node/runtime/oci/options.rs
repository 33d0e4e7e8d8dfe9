use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

#[derive(Clone, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OciOptions {
    /// The runc that the oci runtime drives, instead of the one on PATH
    #[arg(long, value_name = "FILE", value_parser = absolute())]
    pub(super) runc: Option<PathBuf>,

    /// Give each pod of the oci runtime a network of its own, by the first CNI configuration in this folder
    #[arg(long, value_name = "DIR", value_parser = absolute(), requires = "cni_bin_dir")]
    pub(super) cni_conf_dir: Option<PathBuf>,

    /// Where the CNI plugins are
    #[arg(long, value_name = "DIR", value_parser = absolute(), requires = "cni_conf_dir")]
    pub(super) cni_bin_dir: Option<PathBuf>,
}

impl OciOptions {
    pub(in crate::plane::node) fn require_unset_unless(&self, is_used: bool) -> Result<()> {
        match is_used || *self == Self::default() {
            true => Ok(()),
            false => Err(Error::config("--runc and the CNI flags are for the oci runtime").hint("add --runtime oci")),
        }
    }
}

/// The plane runs in another folder than the command that starts it.
fn absolute() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(std::path::absolute)
}
