//! Container images: their names, digests and manifests, and the logins for their registries.

mod digest;
pub(crate) mod logins;
pub(crate) mod manifest;
mod reference;
pub(crate) mod tarball;

pub(crate) use digest::{Digest, Digesting};
pub(crate) use reference::{DEFAULT_TAG, GLANCE_HOST, Reference};
