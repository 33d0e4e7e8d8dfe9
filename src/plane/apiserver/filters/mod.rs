//! What every request passes, in this order: where it is going, who sent it, and whether they may.

mod address;
mod authentication;
mod authorization;

pub(super) use address::{Address, Query, Resource, Verb};
pub(super) use authentication::{User, authenticate};
pub(super) use authorization::authorize;
