//! What keeps the store's changes.

use std::fmt;
use std::sync::Arc;

use super::{Change, Entry};
use crate::error::{Error, Reason};

/// The version of all that a plane keeps: a log's layout, the records in it and the files in the state folder.
pub(super) const FORMAT: u64 = 1;

pub(crate) trait Log: Send + 'static {
    /// In bytes. The store refuses a larger entry, which would fail every write in its batch.
    const LARGEST_ENTRY: usize = usize::MAX;

    /// The last revision appended, and every key's latest version.
    fn load(&mut self) -> Result<(u64, Vec<Arc<Entry>>), StoreError>;

    /// Keeps all of `changes` or none, and returns only when they would survive a crash.
    fn append(&mut self, changes: &[Change]) -> Result<(), StoreError>;
}

#[derive(Clone, Debug)]
pub(crate) struct StoreError(String);

impl StoreError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(super) fn closed() -> Self {
        Self::new("the plane is stopping")
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<StoreError> for Error {
    fn from(cause: StoreError) -> Self {
        Self::new(Reason::Io, cause.0)
    }
}
