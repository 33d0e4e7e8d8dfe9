//! Long lists, a page at a time, with the next page already on its way.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::gzip::Page;
use super::{Call, Collection, Kube, Resource};
use crate::client::http::readable;
use crate::client::paging::Paging;
use crate::error::{Error, Reason, Result};

pub(crate) const PAGE_SIZE: u32 = 500;
/// Pages on their way, besides the one being read.
const AHEAD: usize = 2;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ListMeta {
    pub(crate) resource_version: String,
    #[serde(rename = "continue")]
    cursor: Option<String>,
}

impl ListMeta {
    pub(crate) fn cursor(&self) -> Option<String> {
        self.cursor.clone().filter(|cursor| !cursor.is_empty())
    }

    /// From the first bytes of a page, if it comes before the items as it does for built-in kinds.
    fn at_start(start: &[u8]) -> Option<Self> {
        let brace = 1 + start.iter().skip(1).position(|byte| matches!(byte, b'{' | b'['))?;
        let value = start[..brace].ends_with(b"\"metadata\":").then_some(&start[brace..])?;
        serde_json::Deserializer::from_slice(value).into_iter().next()?.ok()
    }
}

/// A page whose items are still the server's bytes.
#[derive(Deserialize)]
pub(crate) struct RawList<'a> {
    #[serde(default)]
    pub(crate) metadata: ListMeta,
    #[serde(borrow)]
    items: Option<Vec<&'a RawValue>>,
}

impl<'a> RawList<'a> {
    pub(crate) fn items(&self) -> impl Iterator<Item = &'a str> {
        self.items.iter().flatten().map(|item| item.get())
    }
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|cause| {
        let detail = if cause.is_syntax() && !body.starts_with(b"{") { readable(body) } else { cause.to_string() };
        Error::new(Reason::Server, format!("unexpected answer from the cluster: {detail}"))
            .hint("check that the address is the API server's")
    })
}

/// An object from a list, given the `apiVersion` and `kind` that lists leave out.
pub(crate) fn whole_object(resource: &Resource, item: &str) -> Result<Value> {
    let mut fields: serde_json::Map<String, Value> = decode(item.as_bytes())?;
    fields.entry("apiVersion").or_insert_with(|| resource.api_version().into());
    fields.entry("kind").or_insert_with(|| resource.kind.clone().into());
    Ok(fields.into())
}

type Download = JoinHandle<Result<Vec<u8>>>;

pub(crate) struct Pages {
    downloads: mpsc::Receiver<Result<Download>>,
}

impl Pages {
    pub(crate) async fn next(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(download) = self.downloads.recv().await else { return Ok(None) };
        download?.await.map_err(|cause| Error::new(Reason::Failed, format!("cannot read a page: {cause}")))?.map(Some)
    }
}

impl Kube {
    /// The pages of a list call. With a `size` of zero there is only one.
    pub(crate) fn pages(self: &Arc<Self>, call: Call, size: u32) -> Pages {
        let (sender, downloads) = mpsc::channel(AHEAD);
        let (kube, call) = (self.clone(), call.query_if("limit", (size > 0).then_some(size)));
        tokio::spawn(async move {
            let (mut cursor, mut paging) = (None, Paging::by(size as usize));
            while let Ok(slot) = sender.reserve().await {
                let started = kube.start_page(&call.clone().query_if("continue", cursor.take())).await;
                slot.send(started.and_then(|(download, next)| {
                    next.iter().try_for_each(|next| paging.follow(next))?;
                    cursor = next;
                    Ok(download)
                }));
                if cursor.is_none() {
                    break;
                }
            }
        });
        Pages { downloads }
    }

    /// One answer, which is on its way from now.
    pub(crate) fn page(self: &Arc<Self>, call: Call) -> Pages {
        let ((sender, downloads), kube) = (mpsc::channel(1), self.clone());
        // The channel is new and has room.
        let _ = sender.try_send(Ok(tokio::spawn(async move { kube.send(&call).await?.bytes().await })));
        Pages { downloads }
    }

    /// Returns as soon as the next page's cursor is known, so that the server can encode both at once.
    async fn start_page(&self, call: &Call) -> Result<(Download, Option<String>)> {
        let mut page = Page::of(self.send(&Call { gzip: self.is_far(), ..call.clone() }).await?);
        while page.so_far().is_empty() && page.read_on().await? {}
        let (known, whole) = (ListMeta::at_start(page.so_far()), page.whole());
        if let Some(metadata) = known {
            return Ok((tokio::spawn(whole), metadata.cursor()));
        }
        let page = whole.await?;
        let cursor = decode::<RawList>(&page)?.metadata.cursor();
        Ok((tokio::spawn(async { Ok(page) }), cursor))
    }

    /// A whole collection in memory, for one that is known to be short or must be seen at once.
    pub(crate) async fn list(self: &Arc<Self>, collection: &Collection) -> Result<Vec<Value>> {
        let (mut pages, mut objects) = (self.pages(collection.list()?, PAGE_SIZE), Vec::new());
        while let Some(page) = pages.next().await? {
            for item in decode::<RawList>(&page)?.items() {
                objects.push(whole_object(&collection.resource, item)?);
            }
        }
        Ok(objects)
    }

    pub(crate) async fn get(&self, collection: &Collection, name: &str) -> Result<Value> {
        self.object(&collection.get(name)?).await
    }

    /// The object that a call answers with.
    pub(crate) async fn object(&self, call: &Call) -> Result<Value> {
        self.json::<serde_json::Map<String, Value>>(call).await.map(Value::Object)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lists_own_metadata_gives_the_cursor() {
        let cursor = |start: &str| ListMeta::at_start(start.as_bytes()).map(|metadata| metadata.cursor());
        assert_eq!(cursor(r#"{"kind":"PodList","metadata":{"continue":"c"},"items":[{"#), Some(Some("c".to_owned())));
        assert_eq!(cursor(r#"{"metadata":{"continue":""},"items":["#), Some(None));
        assert_eq!(cursor(r#"{"items":[{"metadata":{"name":"a"}}],"metadata":{"continue":"c"}}"#), None);
        assert_eq!(cursor(r#"{"metadata":{"contin"#), None);
        assert_eq!(cursor(""), None);
    }
}
