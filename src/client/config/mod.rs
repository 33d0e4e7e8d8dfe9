//! The files and variables that say which cloud and cluster to talk to.

pub(crate) mod clouds;
pub(crate) mod contexts;
pub(crate) mod kubeconfig;
