//! The names of the resource metrics API.

pub(crate) const GROUP: &str = "metrics.k8s.io";
pub(crate) const VERSION: &str = "v1beta1";
pub(crate) const API_VERSION: &str = "metrics.k8s.io/v1beta1";
/// An annotation on the metrics of a node whose pods run nothing, and so report their requests.
pub(crate) const SIMULATED: &str = "metrics.cairn.local/simulated";
