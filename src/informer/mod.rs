//! Keeps a local copy of a collection current by listing it once and then watching it.
//!
//! Promised: once changes stop and the source answers, the cache equals the source. Each object's deltas come in
//! order, and every object that was reported is reported again when it goes, even if the watch missed that.
//!
//! Not promised: that every version is seen, that the cache is current at any one moment, or any order between
//! two informers.

mod activity;
mod cache;
mod delta;
mod queue;
mod reflector;
mod set;
mod shared;
mod source;
#[cfg(test)]
mod tests;

pub(crate) use activity::{Activity, Worker};
pub(crate) use cache::{Cache, Indexer};
pub(crate) use delta::Delta;
pub(crate) use queue::WorkQueue;
pub(crate) use reflector::{Update, updates};
pub(crate) use set::Informers;
pub(crate) use shared::Informer;
pub(crate) use source::{Event, Events, Page, Source, Watched, object_key};
