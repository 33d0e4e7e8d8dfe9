//! What a pod's image name means, and the images of a runtime that has no store of its own.

mod resolver;
#[cfg(target_os = "linux")]
mod store;

pub(super) use resolver::{ImageFailure, Resolver};
#[cfg(target_os = "linux")]
pub(super) use store::{Store, Unpacked};
