//! The scheduler's plugin interface.
//!
//! A [`Plugin`] judges one pod against a [`Snapshot`] of the cluster. A program that calls [`register`] before
//! `cairn::run` is the whole of `cairn`, with one more plugin for the profiles of `--scheduler-config` to name:
//! in the local plane, in `why` and in `plan`. `examples/gang` is such a program.

mod binding;
mod cache;
mod config;
mod cycle;
mod engine;
mod examine;
mod filters;
mod index;
mod node;
mod plugin;
mod plugins;
mod pod;
mod profile;
mod queue;
mod related;
mod rescue;
mod resources;
mod snapshot;
mod terms;
#[cfg(test)]
mod tests;
mod verdict;

pub use binding::{Binding, Task};
pub use node::NodeInfo;
pub use plugin::{Change, Filter, MAX_SCORE, Permit, Plugin, Scorer};
pub use plugins::register;
pub use pod::PodInfo;
pub use rescue::{Failure, Nomination, Rescue};
pub use snapshot::Snapshot;
pub use verdict::{Finding, Refusal};

pub(crate) use binding::Api;
pub(crate) use cache::{Cache, Object};
pub(crate) use config::{Config, ConfigFile, PUBLISHED};
pub(crate) use cycle::Outcome;
pub(crate) use engine::{Action, Nominated, Scheduler};
pub(crate) use examine::Examined;
pub(crate) use plugins::claim_names;
pub(crate) use profile::{Clearance, Profile};
pub(crate) use resources::amount_text;
