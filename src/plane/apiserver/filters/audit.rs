//! The record of each request, and the log that keeps them as `audit.k8s.io/v1` events at the Metadata level.
//!
//! No body and no credential is ever part of a record.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::body::{Body, HttpBody};
use axum::response::Response;
use http::request::Parts;
use http::{HeaderValue, StatusCode, header};
use jiff::Timestamp;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::Address;
use crate::error::{Error, Result};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiServer;
use crate::plane::apiserver::access::{Decision, User};
use crate::plane::journal;
use crate::sys::files;

const ID_HEADER: &str = "audit-id";
const LONGEST_ID: usize = 64;
const LARGEST_ANSWER_READ: u64 = 4 << 20;

type Annotations = BTreeMap<String, String>;

tokio::task_local! {
    static ANNOTATIONS: RefCell<Annotations>;
}

/// Adds to the record of the request that is being served. Without an audit log, `value` is not called.
pub(crate) fn annotate(key: &str, value: impl FnOnce() -> String) {
    let _ = ANNOTATIONS.try_with(|kept| kept.borrow_mut().insert(key.to_owned(), value()));
}

pub(crate) struct AuditLog {
    file: Mutex<File>,
    failing: AtomicBool,
}

impl AuditLog {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let opened = files::open_private_log(path);
        let file =
            opened.map_err(|cause| Error::invalid(format!("cannot open the audit log {}: {cause}", path.display())))?;
        Ok(Self { file: Mutex::new(file), failing: AtomicBool::new(false) })
    }

    fn append(&self, event: &Value) {
        let line = format!("{event}\n");
        let written = self.file.lock().write_all(line.as_bytes());
        // A full disk is said once, and does not stop the API.
        if let (false, Err(cause)) = (self.failing.swap(written.is_err(), Ordering::Relaxed), written) {
            journal::error(format_args!("cannot write the audit log: {cause}"));
        }
    }
}

/// One request, filled in as it passes the filters. It is logged when dropped, so also if its client hangs up.
pub(super) struct Exchange<'a> {
    server: &'a ApiServer,
    head: &'a Parts,
    address: &'a Address,
    id: HeaderValue,
    received: Timestamp,
    pub(super) sender: Option<Arc<User>>,
    pub(super) impersonated: Option<Arc<User>>,
    pub(super) decision: Option<Decision>,
    annotations: Annotations,
    /// The name of the object that a POST made.
    created: Option<String>,
    code: StatusCode,
}

impl<'a> Exchange<'a> {
    pub(super) fn begin(server: &'a ApiServer, head: &'a Parts, address: &'a Address) -> Self {
        let given = head.headers.get(ID_HEADER).filter(|id| (1..=LONGEST_ID).contains(&id.len())).cloned();
        let fresh = || HeaderValue::try_from(uuid::Uuid::new_v4().to_string()).expect("a UUID is ASCII");
        Self {
            server,
            head,
            address,
            id: given.unwrap_or_else(fresh),
            received: server.registry.clock.now(),
            sender: None,
            impersonated: None,
            decision: None,
            annotations: Annotations::new(),
            created: None,
            // What upstream records for a request that ended before its answer.
            code: StatusCode::GATEWAY_TIMEOUT,
        }
    }

    /// Runs `work`, and keeps what it passes to [`annotate`].
    pub(super) async fn annotated<T>(&mut self, work: impl Future<Output = T>) -> T {
        let mut work = std::pin::pin!(work);
        if self.server.audit.is_none() {
            return work.await;
        }
        let noting = async { (work.as_mut().await, ANNOTATIONS.with(RefCell::take)) };
        let (outcome, annotations) = ANNOTATIONS.scope(RefCell::default(), noting).await;
        self.annotations = annotations;
        outcome
    }

    pub(super) async fn finish(mut self, mut response: Response) -> Response {
        self.code = response.status();
        response.headers_mut().insert(ID_HEADER, self.id.clone());
        let whole = response.body().size_hint().exact().is_some_and(|size| size <= LARGEST_ANSWER_READ);
        if self.server.audit.is_some() && self.code == StatusCode::CREATED && whole {
            let bytes = axum::body::to_bytes(std::mem::take(response.body_mut()), usize::MAX).await.unwrap_or_default();
            let object: Value = serde_json::from_slice(&bytes).unwrap_or_default();
            self.created = object["metadata"]["name"].as_str().map(str::to_owned);
            *response.body_mut() = Body::from(bytes);
        }
        response
    }

    fn event(&mut self) -> Value {
        let (attributes, text) =
            (self.address.attributes(), |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned());
        let goes_on =
            self.code == StatusCode::SWITCHING_PROTOCOLS || (self.address.streams() && self.code.is_success());
        let stage = if goes_on { "ResponseStarted" } else { "ResponseComplete" };
        let mut event = json!({
            "kind": "Event", "apiVersion": "audit.k8s.io/v1", "level": "Metadata", "auditID": text(&self.id),
            "stage": stage, "requestURI": self.head.uri.path_and_query().map(|uri| uri.as_str()),
            "verb": attributes.verb, "user": self.sender.as_deref().map_or_else(|| json!({}), User::user_info),
            "responseStatus": {"metadata": {}, "code": self.code.as_u16()},
            "requestReceivedTimestamp": format!("{:.6}", self.received),
            "stageTimestamp": format!("{:.6}", self.server.registry.clock.now()),
        });
        event.set("impersonatedUser", self.impersonated.as_deref().map(User::user_info));
        event.set("userAgent", self.head.headers.get(header::USER_AGENT).map(text));
        if let Address::Resource(resource) = self.address {
            let parts = [
                ("resource", attributes.resource),
                ("namespace", attributes.namespace),
                ("name", self.created.as_deref().unwrap_or(attributes.name)),
                ("apiGroup", attributes.group),
                ("apiVersion", &resource.version),
                ("subresource", attributes.subresource),
            ];
            event.set("objectRef", parts.into_iter().filter(|(_, part)| !part.is_empty()).collect::<Value>());
        }
        if let Some(decision) = &self.decision {
            let verdict = if decision.allowed() { "allow" } else { "forbid" };
            self.annotations.insert("authorization.k8s.io/decision".to_owned(), verdict.to_owned());
            self.annotations.insert("authorization.k8s.io/reason".to_owned(), decision.reason());
            event.set("annotations", json!(self.annotations));
        }
        event
    }
}

impl Drop for Exchange<'_> {
    fn drop(&mut self) {
        if let Some(log) = &self.server.audit {
            log.append(&self.event());
        }
    }
}
