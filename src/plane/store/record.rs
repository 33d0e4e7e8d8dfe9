//! Typed values in the store, kept as JSON.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Entry;
use crate::plane::journal;

/// A record's JSON is a stored format: a new field needs a default, and none is renamed.
pub(crate) trait Record: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Such as `/identity/users/`.
    const PREFIX: &'static str;

    fn id(&self) -> String;

    fn key(id: &str) -> String {
        format!("{}{id}", Self::PREFIX)
    }

    /// An entry that does not decode is reported and passed over, so that the others stay usable.
    fn of(entry: &Entry) -> Option<Arc<Self>> {
        let decoded = entry.view(|bytes| serde_json::from_slice(bytes));
        decoded.inspect_err(|cause| journal::error(format_args!("cannot decode {}: {cause}", entry.key))).ok()
    }
}
