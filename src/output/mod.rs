//! Turns data into text for people and scripts.

mod console;
pub(crate) mod diff;
mod jq;
pub(crate) mod kube;
pub(crate) mod noun;
mod plain;
pub(crate) mod progress;
mod reshape;
pub(crate) mod shell;
mod tabs;
mod terminal;

pub(crate) use console::{Console, Stdout};
pub(crate) use jq::Jq;
pub(crate) use plain::PlainOutput;
pub(crate) use reshape::Reshaper;
pub(crate) use tabs::TabWriter;
