//! One list and watch, serving many readers.

use std::ops::Deref;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep_until};

use super::reflector::Reflector;
use super::{Cache, Delta, Indexer, Source, Update, Watched, WorkQueue, Worker};
use crate::error::Error;

type Handler<T> = Box<dyn Fn(&Delta<T>) + Send>;

struct Listener<T> {
    handler: Handler<T>,
    /// The period of its resyncs, and when the next is due.
    resync: Option<(Duration, Instant)>,
}

pub(crate) struct Informer<T> {
    cache: Arc<Cache<T>>,
    /// They join between two batches, when the cache holds just what the others have been told.
    joining: Mutex<Vec<Listener<T>>>,
    knocked: Notify,
    /// Up to where the cache and the handlers have heard; empty until the first list is in.
    version: watch::Sender<String>,
}

impl<T: Watched> Informer<T> {
    pub(crate) fn new(indexers: Vec<Indexer<T>>) -> Arc<Self> {
        let cache = Arc::new(Cache::new(indexers));
        Arc::new(Self { cache, joining: Mutex::default(), knocked: Notify::new(), version: watch::Sender::default() })
    }

    /// A handler runs after the cache has changed, and must not block. One that comes late is first told of all
    /// that the cache holds.
    pub(crate) fn on_change(&self, handler: impl Fn(&Delta<T>) + Send + 'static) {
        self.join(Listener { handler: Box::new(handler), resync: None });
    }

    /// As [`Self::on_change`], and each `period` the handler is told again of every object.
    pub(crate) fn on_change_and_every(&self, period: Duration, handler: impl Fn(&Delta<T>) + Send + 'static) {
        self.join(Listener { handler: Box::new(handler), resync: Some((period, Instant::now() + period)) });
    }

    /// Queues the keys that each change calls for.
    pub(crate) fn feed<K: IntoIterator<Item = String>>(
        &self,
        queue: &Arc<WorkQueue>,
        keys: impl Fn(&Delta<T>) -> K + Send + 'static,
    ) {
        let queue = queue.clone();
        self.on_change(move |delta| keys(delta).into_iter().for_each(|key| queue.add(key)));
    }

    /// A queue that gets the key of each object that changes.
    pub(crate) fn queue(&self) -> Arc<WorkQueue> {
        let queue = Arc::default();
        self.feed(&queue, |delta| [delta.object().key()]);
        queue
    }

    fn join(&self, listener: Listener<T>) {
        self.joining.lock().push(listener);
        self.knocked.notify_one();
    }

    pub(crate) async fn run(
        self: Arc<Self>,
        source: impl Source<Object = T>,
        on_failure: fn(Error),
        mut worker: Worker,
    ) {
        let mut updates = pin!(stream::unfold(Reflector::new(source, self.cache.clone()), |mut reflector| async {
            Some(((reflector.next().await, reflector.version.clone()), reflector))
        }));
        let mut listeners: Vec<Listener<T>> = Vec::new();
        loop {
            let resync = listeners.iter().filter_map(|listener| listener.resync).map(|(_, due)| due).min();
            tokio::select! {
                biased;
                () = self.knocked.notified() => self.admit(&mut listeners),
                () = sleep_until(resync.unwrap_or_else(Instant::now)), if resync.is_some() => {
                    self.resync(&mut listeners);
                }
                Some((update, version)) = updates.next() => {
                    match update {
                        Update::Changed(deltas) => {
                            deltas.iter().for_each(|delta| listeners.iter().for_each(|each| (each.handler)(delta)));
                        }
                        Update::Synced => {}
                        Update::Failed(error) => on_failure(error),
                    }
                    self.version.send_replace(version);
                }
                () = worker.rest() => {}
            }
        }
    }

    fn admit(&self, listeners: &mut Vec<Listener<T>>) {
        let joining = std::mem::take(&mut *self.joining.lock());
        for listener in joining {
            self.under("").into_iter().for_each(|object| (listener.handler)(&Delta::Added(object)));
            listeners.push(listener);
        }
    }

    fn resync(&self, listeners: &mut [Listener<T>]) {
        let now = Instant::now();
        for Listener { handler, resync } in listeners {
            if let Some((period, due)) = resync.as_mut().filter(|(_, due)| *due <= now) {
                *due = now + *period;
                self.under("").into_iter().for_each(|new| handler(&Delta::Updated { old: new.clone(), new }));
            }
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
