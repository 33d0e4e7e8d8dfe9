//! Kubernetes objects, and the rules that the client and the plane share.

pub(crate) mod daemon;
pub(crate) mod disruption;
pub(crate) mod duplicates;
pub(crate) mod edit;
pub(crate) mod indexes;
pub(crate) mod jsonpath;
pub(crate) mod loose;
pub(crate) mod manifest;
pub(crate) mod metrics;
pub(crate) mod names;
pub(crate) mod operations;
pub(crate) mod ownership;
pub(crate) mod pattern;
pub(crate) mod placement;
pub(crate) mod pod;
pub(crate) mod protobuf;
pub(crate) mod quantity;
pub(crate) mod quota;
pub(crate) mod schema;
pub(crate) mod script;
pub(crate) mod selector;
pub(crate) mod share;
pub(crate) mod strategic;
pub(crate) mod stream;
pub(crate) mod three_way;
pub(crate) mod volume;
