//! Moving images between files and Glance.

mod create;
mod import;
mod replace;
mod save;
mod source;
mod upload;

pub(crate) use create::{NewImage, Route, create, fill};
pub(crate) use import::{Import, import};
pub(crate) use replace::replace;
pub(crate) use save::{save, write_out};
pub(crate) use source::Source;
pub(crate) use upload::upload;

use crate::error::{Error, Reason, plain};

fn cannot_hash(cause: std::io::Error) -> Error {
    Error::new(Reason::Failed, format!("cannot compute a hash: {}", plain(&cause)))
}

fn interrupted() -> Error {
    Error::new(Reason::Interrupted, "interrupted before the image was complete")
}
