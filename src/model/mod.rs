//! Wire types and pure functions on them. Nothing here does I/O.

pub(crate) mod duration;
pub(crate) mod kube;
pub(crate) mod secret;
pub(crate) mod text;
