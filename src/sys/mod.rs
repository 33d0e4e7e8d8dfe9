//! What differs between operating systems.

pub(crate) mod files;
pub(crate) mod process;
