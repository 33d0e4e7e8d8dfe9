//! One version of one key.

use std::any::Any;
use std::sync::Arc;

use bytes::Bytes;
use parking_lot::Mutex;

/// The stored bytes, and the forms that have been decoded from them.
pub(crate) struct Entry {
    pub(crate) key: Arc<str>,
    pub(crate) revision: u64,
    pub(crate) bytes: Bytes,
    views: Mutex<[Option<Arc<dyn Any + Send + Sync>>; 2]>,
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
        let kept = self.views.lock().iter().flatten().find(|view| view.is::<T>()).cloned();
        if let Some(view) = kept.and_then(|view| view.downcast().ok()) {
            return Ok(view);
        }
        let view = Arc::new(decode(&self.bytes)?);
        if let Some(slot) = self.views.lock().iter_mut().find(|slot| slot.as_ref().is_none_or(|kept| kept.is::<T>())) {
            *slot = Some(view.clone());
        }
        Ok(view)
    }

    pub(super) fn forget_views(&self) {
        *self.views.lock() = Default::default();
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
