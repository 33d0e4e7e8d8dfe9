//! The informer's source over HTTP, for whole objects or for table rows.

use std::sync::Arc;

use futures_util::stream::{self, BoxStream, StreamExt};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::list::{ListMeta, PAGE_SIZE, RawList, decode, whole_object};
use super::table::{Include, Row, RowMeta, TableReader};
use super::{Call, Collection, Kube, Lines, Resource, status};
use crate::client::paging::Paging;
use crate::error::Result;
use crate::informer::{self, Event, Events, Page, Source, Update, Watched, object_key};
use crate::model::kube::loose::Loose;

/// The server ends a watch after this long, and the informer opens the next.
const WATCH_SECONDS: u32 = 300;
const LARGEST_EVENT: usize = 64 << 20;

/// A whole object.
pub(crate) struct Object(pub(crate) Value);

impl Watched for Object {
    fn key(&self) -> String {
        object_key(Some(self.0.namespace()), self.0.name())
    }

    fn uid(&self) -> &str {
        self.0["metadata"]["uid"].text()
    }

    fn version(&self) -> &str {
        self.0["metadata"]["resourceVersion"].text()
    }
}

impl Kube {
    pub(crate) fn watch_objects(
        self: &Arc<Self>,
        collection: &Collection,
    ) -> Result<BoxStream<'static, Update<Object>>> {
        let (call, reader) = (collection.list()?, ObjectReader(collection.resource.clone()));
        Ok(informer::updates(HttpSource { kube: self.clone(), call, reader, paging: Paging::new() }))
    }

    pub(crate) fn watch_rows(self: &Arc<Self>, collection: &Collection) -> Result<BoxStream<'static, Update<Row>>> {
        let call = collection.list()?.in_columns(Include::Metadata);
        Ok(self.watch_with(call, TableReader::default()))
    }

    /// For a caller that keeps less of each object than the server sends.
    pub(crate) fn watch_with<R: Reader>(
        self: &Arc<Self>,
        call: Call,
        reader: R,
    ) -> BoxStream<'static, Update<R::Object>> {
        informer::updates(HttpSource { kube: self.clone(), call, reader, paging: Paging::new() })
    }
}

pub(crate) trait Reader: Clone + Send + Sync + 'static {
    type Object: Watched;

    fn page(&mut self, body: &[u8]) -> Result<(ListMeta, Vec<Self::Object>)>;
    fn event(&mut self, object: &str) -> Result<Option<Self::Object>>;
}

#[derive(Clone)]
struct ObjectReader(Arc<Resource>);

impl Reader for ObjectReader {
    type Object = Object;

    fn page(&mut self, body: &[u8]) -> Result<(ListMeta, Vec<Object>)> {
        let list: RawList = decode(body)?;
        let objects = list.items().map(|item| whole_object(&self.0, item).map(Object)).collect::<Result<_>>()?;
        Ok((list.metadata, objects))
    }

    fn event(&mut self, object: &str) -> Result<Option<Object>> {
        whole_object(&self.0, object).map(|object| Some(Object(object)))
    }
}

impl Reader for TableReader {
    type Object = Row;

    fn page(&mut self, body: &[u8]) -> Result<(ListMeta, Vec<Row>)> {
        self.read(body).map(|table| (table.metadata, table.rows.into_iter().map(|(row, _)| row).collect()))
    }

    fn event(&mut self, object: &str) -> Result<Option<Row>> {
        Ok(self.read(object.as_bytes())?.rows.pop().map(|(row, _)| row))
    }
}

struct HttpSource<R> {
    kube: Arc<Kube>,
    call: Call,
    reader: R,
    paging: Paging,
}

impl<R: Reader> Source for HttpSource<R> {
    type Object = R::Object;

    async fn list(&mut self, cursor: Option<&str>) -> Result<Page<R::Object>> {
        match cursor {
            Some(cursor) => self.paging.follow(cursor)?,
            None => self.paging = Paging::new(),
        }
        let call = self.call.clone().query("limit", PAGE_SIZE).query_if("continue", cursor);
        let (metadata, objects) = self.reader.page(&self.kube.send(&call).await?.bytes().await?)?;
        let objects = objects.into_iter().map(Arc::new).collect();
        Ok(Page { objects, cursor: metadata.cursor(), version: metadata.resource_version })
    }

    async fn watch(&mut self, version: &str) -> Result<Events<R::Object>> {
        let call = self.call.clone().query("watch", true).query("resourceVersion", version);
        let call = call.query("allowWatchBookmarks", true).query("timeoutSeconds", WATCH_SECONDS);
        let lines = match self.kube.send(&call).await {
            Ok(answer) => Lines::new(answer, LARGEST_EVENT),
            Err(error) if lacks_version(&error) => return Ok(stream::iter([Ok(Event::Expired)]).boxed()),
            Err(error) => return Err(error),
        };
        let events = stream::try_unfold((lines, self.reader.clone()), |(mut lines, mut reader)| async move {
            while let Some(line) = lines.next().await? {
                if let Some(event) = event(&mut reader, &line)? {
                    return Ok(Some((event, (lines, reader))));
                }
            }
            Ok(None)
        });
        Ok(events.boxed())
    }
}

/// The version is too old, or too new for a server that has lost its state.
fn lacks_version(error: &crate::error::Error) -> bool {
    error.code == Some(410) || error.message.contains("Too large resource version")
}

#[derive(Deserialize)]
struct WireEvent<'a> {
    #[serde(rename = "type")]
    change: String,
    #[serde(borrow)]
    object: &'a RawValue,
}

fn event<R: Reader>(reader: &mut R, line: &[u8]) -> Result<Option<Event<R::Object>>> {
    if line.trim_ascii().is_empty() {
        return Ok(None);
    }
    let WireEvent { change, object } = decode(line)?;
    if change == "ERROR" {
        let status: Value = decode(object.get().as_bytes())?;
        let error = status::of_status(u16::try_from(status["code"].number()).unwrap_or(500), &status);
        return if lacks_version(&error) { Ok(Some(Event::Expired)) } else { Err(error) };
    }
    // A bookmark is read too, because the first event of a table's watch carries the columns.
    let read = reader.event(object.get())?;
    if change == "BOOKMARK" {
        let version = RowMeta::of(object.get())?.resource_version;
        return Ok((!version.is_empty()).then_some(Event::Bookmark { version }));
    }
    Ok(read.map(Arc::new).map(|object| {
        let version = object.version().to_owned();
        if change == "DELETED" { Event::Deleted { object, version } } else { Event::Put { object, version } }
    }))
}
