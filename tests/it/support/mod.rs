//! What the tests share.

pub mod lab;
pub mod mock;
pub mod provider;
mod run;
mod sandbox;
pub mod tempest;
pub mod terminal;
pub mod webhook;

pub use run::Run;
pub use sandbox::{CAIRN, Sandbox};
pub mod kube_api;
