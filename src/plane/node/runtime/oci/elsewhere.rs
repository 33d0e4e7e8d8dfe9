//! Stands in for the oci runtime on systems that have no runc.

mod options;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

pub(in crate::plane::node) use options::OciOptions;

use super::Runtime;
use crate::error::{Error, Result};

pub(in crate::plane::node) async fn open(_: &Path, _: &OciOptions) -> Result<Arc<dyn Runtime>> {
    Err(Error::config("the oci runtime needs Linux").hint("leave --runtime out to simulate pods"))
}

pub(crate) fn run_helper(_: &[OsString]) -> Option<ExitCode> {
    None
}

pub(crate) fn remove_leftovers(_: &Path) -> Result<()> {
    Ok(())
}
