//! The store as an informer's source. Every reader shares the one decoded form of each version.

use std::sync::Arc;

use futures_util::{StreamExt, stream};

use crate::error::{Error, Result};
use crate::informer::{Event, Events, Page, Source, Watched};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::{Change, Entry, Store};

type Decode<T> = Arc<dyn Fn(&Entry) -> ApiResult<Arc<T>> + Send + Sync>;

pub(crate) struct StoreSource<T> {
    store: Store,
    prefix: String,
    decode: Decode<T>,
}

impl<T> StoreSource<T> {
    pub(crate) fn new(
        store: &Store,
        prefix: String,
        decode: impl Fn(&Entry) -> ApiResult<Arc<T>> + Send + Sync + 'static,
    ) -> Self {
        Self { store: store.clone(), prefix, decode: Arc::new(decode) }
    }
}

impl<T: Watched> Source for StoreSource<T> {
    type Object = T;

    async fn list(&mut self, _: Option<&str>) -> Result<Page<T>> {
        let (entries, revision) = self.store.list_at(&self.prefix, None).map_err(ApiError::from)?;
        let objects = entries.iter().map(|entry| (self.decode)(entry)).collect::<ApiResult<_>>()?;
        Ok(Page { objects, version: revision.to_string(), cursor: None })
    }

    async fn watch(&mut self, version: &str) -> Result<Events<T>> {
        let revision = version.parse().map_err(|_| Error::invalid(format!("{version:?} is not a revision")))?;
        let batches = stream::unfold(self.store.watch(&self.prefix, revision), |mut watch| async {
            Some((watch.next().await, watch))
        });
        let decode = self.decode.clone();
        let events = batches.flat_map(move |batch| {
            stream::iter(match batch {
                Ok(changes) => changes.iter().filter_map(|change| event(change, &decode)).collect(),
                Err(_) => vec![Ok(Event::Expired)],
            })
        });
        Ok(events.boxed())
    }
}

fn event<T>(change: &Change, decode: &Decode<T>) -> Option<Result<Event<T>>> {
    let (object, version) = (decode(change.after.as_ref().or(change.before.as_ref())?), change.revision.to_string());
    let event = |object| {
        if change.after.is_some() { Event::Put { object, version } } else { Event::Deleted { object, version } }
    };
    Some(object.map(event).map_err(Error::from))
}
