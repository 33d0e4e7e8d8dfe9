//! Kubernetes objects in kubectl's formats.

pub(crate) mod describe;
pub(crate) mod explain;
mod format;
pub(crate) mod go_json;
pub(crate) mod jsonpath;
mod logs;
mod objects;
pub(crate) mod order;
pub(crate) mod page;
pub(crate) mod plan;
mod table;
mod template;
pub(crate) mod why;
mod yaml;

pub(crate) use format::OutputFlags;
pub(crate) use logs::{LogFormat, LogPrinter};
pub(crate) use objects::{Framing, ObjectPrinter, hide_managed_fields};
pub(crate) use table::{TablePrinter, TableStyle, cell_text};
pub(crate) use yaml::to_yaml;
