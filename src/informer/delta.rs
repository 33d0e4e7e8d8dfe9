//! What a reader is told. The reflector queues deltas in order, and hands on all that have arrived together.

use std::sync::Arc;

/// One change to the cache.
pub(crate) enum Delta<T> {
    Added(Arc<T>),
    /// In a resync, both are the same.
    Updated {
        old: Arc<T>,
        new: Arc<T>,
    },
    Deleted(Arc<T>),
    /// A delete that the watch missed, so this is the last state seen and perhaps not the final one.
    Vanished(Arc<T>),
}

impl<T> Delta<T> {
    /// The newest state known.
    pub(crate) fn object(&self) -> &Arc<T> {
        match self {
            Self::Added(object)
            | Self::Updated { new: object, .. }
            | Self::Deleted(object)
            | Self::Vanished(object) => object,
        }
    }

    pub(crate) fn is_gone(&self) -> bool {
        matches!(self, Self::Deleted(_) | Self::Vanished(_))
    }

    /// The state before an update, and the newest one.
    pub(crate) fn states(&self) -> impl Iterator<Item = &Arc<T>> {
        let old = if let Self::Updated { old, .. } = self { Some(old) } else { None };
        old.into_iter().chain([self.object()])
    }

    /// False only for an update that leaves this aspect of the object as it was.
    pub(crate) fn alters<'a, V: PartialEq>(&'a self, aspect: impl Fn(&'a T) -> V) -> bool {
        !matches!(self, Self::Updated { old, new } if aspect(old) == aspect(new))
    }
}
