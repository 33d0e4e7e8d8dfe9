//! What each service does with a request once it knows the sender: meets it with a fault, and notes it in the history.

mod asked;
mod faults;
mod history;

use std::pin::Pin;
use std::sync::{Arc, OnceLock};

use axum::body::{Body, Bytes};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use http::{StatusCode, header};
use serde_json::json;

use asked::Packed;
pub(super) use asked::openstack_parts;
pub(crate) use asked::{Asked, Matcher, Service};
use faults::Faults;
pub(crate) use faults::{Fault, FaultRule};
use history::History;
pub(crate) use history::{Answered, Requests};

use super::Ground;

/// It outlives a restore, unlike the services.
#[derive(Default)]
pub(super) struct Reception {
    pub(super) faults: Faults,
    pub(super) history: History,
}

/// In a response's extensions, it has the listener hang up instead of answering.
#[derive(Clone)]
pub(super) struct HangUp;

impl HangUp {
    pub(super) fn unless_marked(response: Response) -> std::io::Result<Response> {
        match response.extensions().get::<Self>() {
            Some(Self) => Err(std::io::ErrorKind::ConnectionAborted.into()),
            None => Ok(response),
        }
    }
}

/// One request. It is noted when dropped, so also if its client hangs up.
pub(super) struct Visit<'a> {
    ground: &'a Ground,
    asked: Packed,
    status: Option<StatusCode>,
    fault: Option<Struck>,
}

/// The id of the first fault that a request met. A watch may meet one long after it was noted.
type Struck = Arc<OnceLock<u32>>;

impl<'a> Visit<'a> {
    pub(super) fn begin(ground: &'a Ground, asked: &Asked<&str>) -> Self {
        Self { ground, asked: Packed::of(asked), status: None, fault: None }
    }

    pub(super) fn by(&mut self, user: &str) {
        self.asked.set_user(user);
    }

    /// The answer that a fault gives in the service's place, if any. `refuse` puts it in the service's own form.
    pub(super) async fn fault(&mut self, refuse: impl FnOnce(StatusCode, String) -> Response) -> Option<Response> {
        let fault = self.ground.reception.faults.strike_request(&self.asked)?;
        self.fault = Some(Arc::new(fault.id.into()));
        fault.delay().await;
        if fault.rule.drop {
            return Some((StatusCode::GATEWAY_TIMEOUT, axum::Extension(HangUp)).into_response());
        }
        let mut response = refuse(fault.status()?, fault.message());
        response.headers_mut().extend(fault.rule.retry_after.map(|seconds| (header::RETRY_AFTER, seconds.into())));
        Some(response)
    }

    pub(super) fn end(mut self, response: Response) -> Response {
        self.status = Some(response.status()).filter(|_| response.extensions().get::<HangUp>().is_none());
        response
    }

    /// As [`Self::end`], for an answer that goes on while its client listens. It ends with the era, and a watch is
    /// then told to list again.
    pub(super) fn end_streaming(mut self, response: Response) -> Response {
        let (era, reception, asked) = (self.ground.era.clone(), self.ground.reception.clone(), self.asked.clone());
        let struck = self.fault.get_or_insert_default().clone();
        let response = self.end(response);
        if !response.status().is_success() {
            return response;
        }
        let last_words = async move {
            let message = tokio::select! {
                () = era.ended() => "the plane's state was replaced".to_owned(),
                fault = reception.faults.strike_watch(&asked) => {
                    struck.get_or_init(|| fault.id);
                    fault.message()
                }
            };
            (asked.unpack().verb == "watch").then(|| expired(&message))
        };
        response.map(|body| cut_short(body, Box::pin(last_words)))
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let (asked, time) = (std::mem::take(&mut self.asked), self.ground.clock.now());
        self.ground.reception.history.note(asked, time, self.status, self.fault.take());
    }
}

fn cut_short(body: Body, last_words: Pin<Box<dyn Future<Output = Option<Bytes>> + Send>>) -> Body {
    Body::from_stream(stream::unfold(Some((body.into_data_stream(), last_words)), |open| async {
        let (mut chunks, mut last_words) = open?;
        let chunk = tokio::select! {
            biased;
            words = &mut last_words => return Some((Ok(words?), None)),
            chunk = chunks.next() => chunk?,
        };
        Some((chunk, Some((chunks, last_words))))
    }))
}

fn expired(message: &str) -> Bytes {
    let status = json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Failure", "reason": "Expired",
        "code": 410, "message": format!("too old resource version: {message}")});
    format!("{{\"type\":\"ERROR\",\"object\":{status}}}\n").into()
}
