//! What the commands and the dashboard both do. Nothing here prints.

pub(crate) mod cloud;
pub(crate) mod image;
pub(crate) mod kube;
pub(crate) mod whoami;
