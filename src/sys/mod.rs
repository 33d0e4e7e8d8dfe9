//! What differs between operating systems.

pub(crate) mod browser;
pub(crate) mod files;
pub(crate) mod folders;
pub(crate) mod mounts;
pub(crate) mod network;
pub(crate) mod process;
pub(crate) mod relay;
pub(crate) mod terminal;
pub(crate) mod tls;
#[cfg_attr(not(unix), path = "volume/elsewhere.rs")]
pub(crate) mod volume;
