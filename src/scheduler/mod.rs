//! Decides where a pod goes. It maps a snapshot and a pod to a verdict for each node, and does no I/O.

mod cache;
mod framework;
mod plugins;
mod queue;
mod snapshot;
#[cfg(test)]
mod tests;

pub(crate) use cache::Cache;
pub(crate) use framework::Profile;
pub(crate) use queue::Queue;
pub(crate) use snapshot::PodInfo;
