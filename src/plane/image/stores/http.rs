//! A read-only store whose keys are URLs.

use std::ops::Range;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, TryStreamExt};
use http::StatusCode;
use serde_json::{Value, json};
use url::Url;

use super::{Backend, check_length};
use crate::plane::image::chunks::Chunks;
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::image::web::{self, Web};

pub(super) struct Http(pub(super) Arc<Web>);

impl Backend for Http {
    fn kind(&self) -> &'static str {
        "http"
    }

    fn properties(&self) -> Value {
        json!({})
    }

    fn url(&self, key: &str) -> String {
        Url::parse(key).map(|url| web::shown(&url)).unwrap_or_default()
    }

    fn is_read_only(&self) -> bool {
        true
    }

    fn write<'a>(&'a self, _: &'a str, _: Option<String>, _: Chunks<'a>) -> BoxFuture<'a, Outcome<()>> {
        Box::pin(async { Err(Fault::bad_request("An http store is read-only")) })
    }

    fn read<'a>(&'a self, key: &'a str, size: u64, range: Range<u64>) -> BoxFuture<'a, Outcome<Chunks<'static>>> {
        Box::pin(async move {
            let url = Url::parse(key).map_err(|cause| Fault::unavailable(cause.to_string()))?;
            let response = self.0.get(&url, range.start).await?;
            // A server may ignore the range and send everything.
            let first = if response.status() == StatusCode::PARTIAL_CONTENT { range.start } else { 0 };
            if let Some(length) = response.content_length() {
                check_length(first.saturating_add(length), size)?;
            }
            let mut unwanted = range.start - first;
            let wanted = web::body(response).map_ok(move |chunk| {
                let skipped = unwanted.min(chunk.len() as u64);
                unwanted -= skipped;
                chunk.slice(skipped as usize..)
            });
            Ok(wanted.try_filter(|chunk| std::future::ready(!chunk.is_empty())).boxed())
        })
    }

    /// The bytes are somebody else's.
    fn remove<'a>(&'a self, _: &'a str, _: Option<String>) -> BoxFuture<'a, Outcome<()>> {
        Box::pin(async { Ok(()) })
    }
}
