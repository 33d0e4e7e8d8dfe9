//! One version of one key.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;

/// The stored bytes, and the forms that have been decoded from them.
pub(crate) struct Entry {
    pub(crate) key: Arc<str>,
    pub(crate) revision: u64,
    pub(crate) bytes: Bytes,
    views: [OnceLock<Arc<dyn Any + Send + Sync>>; 2],
}

impl Entry {
    pub(super) fn new(key: Arc<str>, revision: u64, bytes: Vec<u8>) -> Arc<Self> {
        Arc::new(Self { key, revision, bytes: bytes.into_boxed_slice().into(), views: Default::default() })
    }

    /// Other bytes for the same version of the same key, outside the store.
    pub(crate) fn with_bytes(&self, bytes: Vec<u8>) -> Arc<Self> {
        Self::new(self.key.clone(), self.revision, bytes)
    }

    /// The bytes as a `T`, decoded once and then shared. An entry remembers two types.
    pub(crate) fn view<T: Any + Send + Sync, E>(
        &self,
        decode: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let mut kept = self.views.iter().filter_map(OnceLock::get);
        if let Some(view) = kept.find_map(|view| view.clone().downcast().ok()) {
            return Ok(view);
        }
        let view = Arc::new(decode(&self.bytes)?);
        for slot in &self.views {
            if slot.get_or_init(|| view.clone()).is::<T>() {
                break;
            }
        }
        Ok(view)
    }
}

/// A key before and after one revision. At least one side is there.
#[derive(Clone)]
pub(crate) struct Change {
    pub(crate) key: Arc<str>,
    pub(crate) revision: u64,
    pub(crate) before: Option<Arc<Entry>>,
    pub(crate) after: Option<Arc<Entry>>,
}
