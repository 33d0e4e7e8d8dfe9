//! A terminal client for Kubernetes on OpenStack, and a local plane that serves the same APIs.
//!
//! The library offers only its entry point and the [`scheduler`]'s plugin interface;
//! `docs/architecture.md` describes the parts.

mod cli;
mod client;
mod error;
#[doc(hidden)]
pub mod fuzzing;
mod home;
mod informer;
mod local;
mod model;
mod ops;
mod output;
mod plane;
#[deny(missing_docs)]
pub mod scheduler;
mod sys;
mod tui;

pub use cli::run;
