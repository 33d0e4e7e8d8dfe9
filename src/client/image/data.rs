//! The requests that carry an image's bytes.

use std::time::Duration;

use bytes::Bytes;
use reqwest::header::{ACCEPT, CONTENT_LENGTH, CONTENT_TYPE, HeaderName, HeaderValue, RANGE};
use reqwest::{Body, Method, Response, StatusCode};

use super::{Images, call};
use crate::error::{Error, Result};

const OCTETS: HeaderValue = HeaderValue::from_static("application/octet-stream");

#[derive(Clone, Copy)]
pub(crate) enum Destination<'a> {
    /// This store, or the default one.
    Store(Option<&'a str>),
    Staging,
}

/// An image's bytes on their way here.
pub(crate) struct Download<'a> {
    images: Images<'a>,
    response: Response,
}

impl<'a> Images<'a> {
    /// How long the server may stay silent.
    pub(crate) fn patience(self) -> Duration {
        self.0.transport().patience()
    }

    /// Has no deadline. `body` is called again if the request must be sent again.
    pub(crate) async fn put(
        self,
        id: &str,
        destination: Destination<'_>,
        size: Option<u64>,
        body: impl FnMut() -> Result<Body> + Send,
    ) -> Result<()> {
        let leaf = if matches!(destination, Destination::Staging) { "stage" } else { "file" };
        let mut call = call(Method::PUT, &["images", id, leaf]).header(CONTENT_TYPE, OCTETS);
        if let Some(size) = size {
            call = call.header(CONTENT_LENGTH, size.into());
            call = call.header(HeaderName::from_static("x-openstack-image-size"), size.into());
        }
        if let Destination::Store(Some(store)) = destination {
            call = call.header(HeaderName::from_static("x-image-meta-store"), header(store.to_owned())?);
        }
        self.0.upload(&call, body).await.map(drop)
    }

    /// Asks for the bytes from `offset` on, from the `preferred` stores if they have them.
    pub(crate) async fn download(self, id: &str, offset: u64, preferred: &[String]) -> Result<Download<'a>> {
        let accept = HeaderValue::from_static("application/octet-stream, application/json");
        let mut call = call(Method::GET, &["images", id, "file"]).header(ACCEPT, accept);
        if offset > 0 {
            call = call.header(RANGE, header(format!("bytes={offset}-"))?);
        }
        if !preferred.is_empty() {
            call = call.query("prefer", preferred.join(","));
        }
        Ok(Download { images: self, response: self.0.send(&call).await? })
    }
}

impl Download<'_> {
    /// A server may ignore the offset and send everything.
    pub(crate) fn is_partial(&self) -> bool {
        self.response.status() == StatusCode::PARTIAL_CONTENT
    }

    pub(crate) async fn chunk(&mut self) -> Result<Option<Bytes>> {
        self.images.0.transport().chunk(&mut self.response).await
    }
}

fn header(text: String) -> Result<HeaderValue> {
    HeaderValue::try_from(&text).map_err(|_| Error::invalid(format!("{text:?} cannot be sent in a header")))
}
