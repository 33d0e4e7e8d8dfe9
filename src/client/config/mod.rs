//! The files and variables that say which cloud and cluster to talk to.

pub(crate) mod kubeconfig;

pub(crate) mod clouds;
