//! Kubernetes objects, and the rules that the client and the plane share.

pub(crate) mod manifest;
