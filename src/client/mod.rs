//! Talks to real clouds and clusters, and to the local plane in just the same way.

mod announce;
pub(crate) mod config;
pub(crate) mod environment;
pub(crate) mod guard;
pub(crate) mod http;
pub(crate) mod identity;
pub(crate) mod image;
pub(crate) mod kube;
mod paging;
mod session;
pub(crate) mod user;

pub(crate) use session::{Selection, Session};
