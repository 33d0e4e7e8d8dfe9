//! The list-then-watch loop, as a state and a step.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt};

use super::{Cache, Delta, Event, Events, Source, Watched};
use crate::error::{Error, Result};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// Events that have already arrived are handed on together, up to this many.
const LARGEST_BATCH: usize = 512;

pub(crate) enum Update<T> {
    Changed(Vec<Delta<T>>),
    /// A list has been read to its end, or a broken watch has been resumed.
    Synced,
    /// The source failed and will be tried again after a pause. The reader decides whether to keep waiting.
    Failed(Error),
}

enum State<T> {
    Listing { cursor: Option<String>, listed: HashSet<String> },
    Listed,
    Connecting { after_failure: bool },
    Watching(Events<T>),
}

impl<T> State<T> {
    fn relist() -> Self {
        Self::Listing { cursor: None, listed: HashSet::new() }
    }
}

pub(super) struct Reflector<S: Source> {
    source: S,
    cache: Arc<Cache<S::Object>>,
    state: State<S::Object>,
    /// The cache reflects the source up to here.
    pub(super) version: String,
    /// Attempts since a watch last brought anything; a server that keeps hanging up is not hammered.
    fruitless: u32,
}

/// Every change to `source`, beginning with what it holds. It never ends, and dropping a wait loses nothing.
pub(crate) fn updates<S: Source>(source: S) -> BoxStream<'static, Update<S::Object>> {
    let reflector = Reflector::new(source, Arc::new(Cache::new(Vec::new())));
    stream::unfold(reflector, |mut reflector| async { Some((reflector.next().await, reflector)) }).boxed()
}

impl<S: Source> Reflector<S> {
    pub(super) fn new(source: S, cache: Arc<Cache<S::Object>>) -> Self {
        Self { source, cache, state: State::relist(), version: String::new(), fruitless: 0 }
    }

    /// The cache already holds what this returns.
    pub(super) async fn next(&mut self) -> Update<S::Object> {
        loop {
            match self.step().await {
                Ok(Some(Update::Changed(deltas))) if deltas.is_empty() => {}
                Ok(Some(update)) => return update,
                Ok(None) => {}
                Err(error) => return Update::Failed(error),
            }
        }
    }

    async fn step(&mut self) -> Result<Option<Update<S::Object>>> {
        // A step that fails leaves the state that is put here.
        match std::mem::replace(&mut self.state, State::Connecting { after_failure: true }) {
            State::Listing { cursor, listed } => {
                self.state = State::relist();
                self.list(cursor, listed).await.map(|deltas| Some(Update::Changed(deltas)))
            }
            State::Listed => {
                self.state = State::Connecting { after_failure: false };
                Ok(Some(Update::Synced))
            }
            State::Connecting { after_failure } => {
                self.pause().await;
                self.state = State::Watching(self.source.watch(&self.version).await?);
                Ok(after_failure.then_some(Update::Synced))
            }
            State::Watching(events) => self.watch(events).await.map(|deltas| Some(Update::Changed(deltas))),
        }
    }

    async fn pause(&mut self) {
        // A list and its first watch are free.
        if let Some(doublings) = self.fruitless.checked_sub(2) {
            tokio::time::sleep(LONGEST_PAUSE.min(FIRST_PAUSE * (1 << doublings.min(10)))).await;
        }
        self.fruitless = self.fruitless.saturating_add(1);
    }

    async fn list(&mut self, cursor: Option<String>, mut listed: HashSet<String>) -> Result<Vec<Delta<S::Object>>> {
        if cursor.is_none() {
            self.pause().await;
        }
        let (page, mut deltas) = (self.source.list(cursor.as_deref()).await?, Vec::new());
        for object in page.objects {
            listed.insert(object.key());
            self.cache.put(object, &mut deltas);
        }
        self.state = if page.cursor.is_some() {
            State::Listing { cursor: page.cursor, listed }
        } else {
            self.cache.retain(&listed, &mut deltas);
            self.version = page.version;
            State::Listed
        };
        Ok(deltas)
    }

    async fn watch(&mut self, mut events: Events<S::Object>) -> Result<Vec<Delta<S::Object>>> {
        let (mut deltas, mut next) = (Vec::new(), events.next().await);
        loop {
            self.version = match next {
                Some(Ok(Event::Put { object, version })) => {
                    self.cache.put(object, &mut deltas);
                    version
                }
                Some(Ok(Event::Deleted { object, version })) => {
                    self.cache.delete(object, &mut deltas);
                    version
                }
                Some(Ok(Event::Bookmark { version })) => version,
                Some(Ok(Event::Expired)) => {
                    self.state = State::relist();
                    return Ok(deltas);
                }
                Some(Err(error)) if deltas.is_empty() => return Err(error),
                // The deltas matter more than the error, which comes again if it lasts.
                Some(Err(_)) | None => {
                    self.state = State::Connecting { after_failure: false };
                    return Ok(deltas);
                }
            };
            self.fruitless = 0;
            match (deltas.len() < LARGEST_BATCH).then(|| events.next().now_or_never()).flatten() {
                Some(arrived) => next = arrived,
                None => break,
            }
        }
        self.state = State::Watching(events);
        Ok(deltas)
    }
}
