//! Where an informer's objects come from: a server over HTTP, or the plane's store.

use std::sync::Arc;

use futures_util::stream::BoxStream;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use crate::error::Result;

pub(crate) trait Watched: Send + Sync + 'static {
    /// Unique in the collection; see [`object_key`].
    fn key(&self) -> String;
    /// Tells an object from a later one of the same name.
    fn uid(&self) -> &str;
    /// Differs whenever the object does.
    fn version(&self) -> &str;
}

/// `namespace/name`, or just the name.
pub(crate) fn object_key(namespace: Option<&str>, name: &str) -> String {
    namespace
        .filter(|namespace| !namespace.is_empty())
        .map_or_else(|| name.to_owned(), |namespace| format!("{namespace}/{name}"))
}

impl<T: k8s_openapi::Metadata<Ty = ObjectMeta> + Send + Sync + 'static> Watched for T {
    fn key(&self) -> String {
        object_key(self.metadata().namespace.as_deref(), self.metadata().name.as_deref().unwrap_or_default())
    }

    fn uid(&self) -> &str {
        self.metadata().uid.as_deref().unwrap_or_default()
    }

    fn version(&self) -> &str {
        self.metadata().resource_version.as_deref().unwrap_or_default()
    }
}

pub(crate) struct Page<T> {
    pub(crate) objects: Vec<Arc<T>>,
    /// Where a watch goes on from this list.
    pub(crate) version: String,
    /// Asks for the next page, if there is one.
    pub(crate) cursor: Option<String>,
}

/// A watch's event. `version` is where a new watch would go on from.
pub(crate) enum Event<T> {
    Put {
        object: Arc<T>,
        version: String,
    },
    Deleted {
        object: Arc<T>,
        version: String,
    },
    Bookmark {
        version: String,
    },
    /// The source no longer has the version asked for (a 410), so only a new list can help.
    Expired,
}

pub(crate) type Events<T> = BoxStream<'static, Result<Event<T>>>;

pub(crate) trait Source: Send + 'static {
    type Object: Watched;

    fn list(&mut self, cursor: Option<&str>) -> impl Future<Output = Result<Page<Self::Object>>> + Send;

    /// The changes after `version`. The stream may end or fail at any time.
    fn watch(&mut self, version: &str) -> impl Future<Output = Result<Events<Self::Object>>> + Send;
}
