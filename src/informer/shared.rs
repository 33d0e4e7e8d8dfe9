//! One list and watch, serving many readers.

use std::ops::Deref;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::watch;

use super::reflector::Reflector;
use super::{Cache, Delta, Indexer, Source, Update, Watched};
use crate::error::Error;

type Handler<T> = Box<dyn Fn(&Delta<T>) + Send>;

pub(crate) struct Informer<T> {
    cache: Arc<Cache<T>>,
    handlers: Mutex<Vec<Handler<T>>>,
    /// Up to where the cache and the handlers have heard; empty until the first list is in.
    version: watch::Sender<String>,
}

impl<T: Watched> Informer<T> {
    pub(crate) fn new(indexers: Vec<Indexer<T>>) -> Arc<Self> {
        let cache = Arc::new(Cache::new(indexers));
        Arc::new(Self { cache, handlers: Mutex::default(), version: watch::Sender::default() })
    }

    /// Call before [`Self::run`]. A handler runs after the cache has changed, and must not block.
    pub(crate) fn on_change(&self, handler: impl Fn(&Delta<T>) + Send + 'static) {
        self.handlers.lock().push(Box::new(handler));
    }

    pub(crate) async fn run(self: Arc<Self>, source: impl Source<Object = T>, on_failure: fn(Error)) {
        let mut reflector = Reflector::new(source, self.cache.clone());
        loop {
            match reflector.next().await {
                Update::Changed(deltas) => {
                    let handlers = self.handlers.lock();
                    deltas.iter().for_each(|delta| handlers.iter().for_each(|handler| handler(delta)));
                }
                Update::Synced => {}
                Update::Failed(error) => on_failure(error),
            }
            self.version.send_replace(reflector.version.clone());
        }
    }

    /// Returns once a first list is in and the version reached satisfies `enough`.
    pub(crate) async fn reached(&self, enough: impl Fn(&str) -> bool) {
        // The sender is ours, so the wait cannot fail.
        let _ = self.version.subscribe().wait_for(|version| !version.is_empty() && enough(version)).await;
    }
}

impl<T> Deref for Informer<T> {
    type Target = Cache<T>;

    fn deref(&self) -> &Cache<T> {
        &self.cache
    }
}
