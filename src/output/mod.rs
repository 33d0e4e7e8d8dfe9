//! Turns data into text for people and scripts.

mod console;
pub(crate) mod kube;
pub(crate) mod noun;
mod plain;
pub(crate) mod progress;
pub(crate) mod shell;
mod tabs;

pub(crate) use console::Console;
pub(crate) use plain::PlainOutput;
pub(crate) use tabs::TabWriter;
