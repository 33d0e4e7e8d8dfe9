//! An authenticated request, as its handler gets it.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http::{StatusCode, header};
use serde_json::Value;

use crate::plane::image::Glance;
use crate::plane::image::catalogue::query::Parameters;
use crate::plane::image::catalogue::{Image, Requester};
use crate::plane::image::chunks::{self, Chunks};
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::listener;

const LARGEST_JSON: usize = 10 << 20;
const LINGER: Duration = Duration::from_secs(30);

pub(super) struct Call {
    pub(super) glance: Arc<Glance>,
    pub(super) who: Requester,
    pub(super) request_id: String,
    /// The path's variable segments.
    pub(super) ids: [String; 2],
    pub(super) head: http::request::Parts,
    pub(super) body: Incoming,
}

impl Call {
    /// The image that the path names first.
    pub(super) fn image(&self) -> Outcome<Arc<Image>> {
        self.glance.image(&self.who, &self.ids[0])
    }

    /// Changes that image, if the requester may.
    pub(super) async fn change(&self, work: impl FnOnce(&mut Image) -> Outcome<()>) -> Outcome<Image> {
        self.glance.change(&self.ids[0], |image, _| self.who.may_change(image).and_then(|()| work(image))).await
    }

    pub(super) fn header(&self, name: &str) -> Option<&str> {
        self.head.headers.get(name).map(|value| value.to_str().unwrap_or_default())
    }

    pub(super) fn content_type(&self) -> &str {
        self.header(header::CONTENT_TYPE.as_str()).and_then(|value| value.split(';').next()).unwrap_or_default().trim()
    }

    pub(super) fn parameters(&self) -> Parameters {
        Parameters(form_urlencoded::parse(self.head.uri.query().unwrap_or_default().as_bytes()).into_owned().collect())
    }

    pub(super) async fn json(&mut self) -> Outcome<Value> {
        let mut text = Vec::new();
        while let Some(chunk) = self.body.next().await? {
            if text.len() + chunk.len() > LARGEST_JSON {
                return Err(Fault::too_large("The request's body is over 10 MiB"));
            }
            text.extend_from_slice(&chunk);
        }
        serde_json::from_slice(&text)
            .map_err(|cause| Fault::bad_request(format!("Malformed JSON in request body: {cause}")))
    }

    pub(super) async fn object(&mut self) -> Outcome<Value> {
        Some(self.json().await?)
            .filter(Value::is_object)
            .ok_or_else(|| Fault::bad_request("The body must be an object"))
    }
}

/// What is left of a request's body. The lock only makes a call shareable; nothing contends for it.
pub(super) struct Incoming(parking_lot::Mutex<Option<BodyDataStream>>);

impl Incoming {
    pub(super) fn new(body: Body) -> Self {
        Self((!body.is_end_stream()).then(|| body.into_data_stream()).into())
    }

    async fn next(&mut self) -> Outcome<Option<Bytes>> {
        let Some(mut body) = self.0.get_mut().take() else { return Ok(None) };
        let Some(chunk) = body.next().await else { return Ok(None) };
        let chunk = chunk.map_err(|cause| match listener::is_silence(&cause) {
            true => Fault::new(StatusCode::REQUEST_TIMEOUT, "The request's body stopped arriving"),
            false => Fault::bad_request("The connection broke before the end of the request's body"),
        })?;
        *self.0.get_mut() = Some(body);
        Ok(Some(chunk))
    }

    /// The body, which must be `size` bytes long if that is given.
    pub(super) fn take(&mut self, size: Option<u64>) -> Chunks<'static> {
        let start = (Self(self.0.get_mut().take().into()), 0);
        let chunks = stream::try_unfold(start, move |(mut body, before)| async move {
            let chunk = body.next().await?;
            let received = before + chunk.as_ref().map_or(0, |chunk| chunk.len() as u64);
            match size.filter(|size| received > *size || (chunk.is_none() && received < *size)) {
                Some(size) => Err(Fault::bad_request(format!("The data is not the {size} bytes that were announced"))),
                None => Ok(chunk.map(|chunk| (chunk, (body, received)))),
            }
        });
        chunks::coalesced(chunks.boxed())
    }
}

/// Closing on a client that is still sending resets the connection, and it would never read why it was refused.
impl Drop for Incoming {
    fn drop(&mut self) {
        if let (Some(mut body), Ok(runtime)) = (self.0.get_mut().take(), tokio::runtime::Handle::try_current()) {
            let drained = async move { while let Some(Ok(_)) = body.next().await {} };
            runtime.spawn(async { tokio::time::timeout(LINGER, drained).await });
        }
    }
}
