//! One request, as handlers read it.

use std::ops::Deref;
use std::sync::Arc;

use axum::body::Body;
use http::StatusCode;
use http::header::{CONTENT_TYPE, HOST};
use http::request::Parts;
use http::uri::Authority;
use hyper::body::Body as _;
use jiff::Timestamp;
use serde_json::Value;

use crate::plane::identity::Identity;
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::token::Token;
use crate::plane::store::{Store, Transaction};

/// Keystone's default limit.
const LARGEST_BODY: usize = 112 * 1024;

pub(super) struct Request {
    pub(super) identity: Arc<Identity>,
    pub(super) head: Parts,
    /// What the route's `{…}` segments matched, in order.
    pub(super) parameters: Vec<String>,
    pub(super) query: Vec<(String, String)>,
    /// An object, or null if there was none.
    pub(super) body: Value,
}

/// A request with a valid token.
pub(super) struct Call {
    pub(super) request: Request,
    pub(super) token: Arc<Token>,
}

impl Deref for Call {
    type Target = Request;

    fn deref(&self) -> &Request {
        &self.request
    }
}

impl Request {
    pub(super) fn new(identity: Arc<Identity>, head: Parts) -> Self {
        let query = form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()).into_owned().collect();
        Self { identity, head, parameters: Vec::new(), query, body: Value::Null }
    }

    pub(super) async fn read_body(&mut self, body: Body) -> Outcome {
        if body.is_end_stream() {
            return Ok(());
        }
        let bytes = axum::body::to_bytes(body, LARGEST_BODY).await.map_err(|_| {
            Fault::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("The body must be whole and at most {LARGEST_BODY} bytes."),
            )
        })?;
        if bytes.is_empty() {
            return Ok(());
        }
        let media_type = self.header(CONTENT_TYPE.as_str()).unwrap_or_default().split(';').next().unwrap_or_default();
        let media_type = media_type.trim().to_ascii_lowercase();
        require(media_type.is_empty() || media_type == "application/json" || media_type.ends_with("+json"), || {
            Fault::invalid("The Content-Type must be application/json.")
        })?;
        let parsed = crate::model::text::decode(&bytes).ok().and_then(|text| serde_json::from_str(&text).ok());
        self.body = parsed.filter(Value::is_object).ok_or_else(|| Fault::invalid("The body must be a JSON object."))?;
        Ok(())
    }

    /// A header that is not text reads as text that matches nothing.
    pub(super) fn header(&self, name: &str) -> Option<&str> {
        self.head.headers.get(name).map(|value| value.to_str().unwrap_or("\u{fffd}"))
    }

    pub(super) fn query(&self, name: &str) -> Option<&str> {
        self.query.iter().find_map(|(key, value)| (key == name).then_some(value.as_str()))
    }

    /// A switch such as `?effective`, which is on with any value but 0.
    pub(super) fn switch(&self, name: &str) -> bool {
        self.query(name).is_some_and(|value| value != "0")
    }

    /// The route's first parameter.
    pub(super) fn id(&self) -> &str {
        &self.parameters[0]
    }

    /// `path` under `/v3/`, on the host that the client asked for.
    pub(super) fn url(&self, path: &str) -> String {
        format!("{}/v3/{path}", self.origin())
    }

    /// The URL of this request.
    pub(super) fn own_url(&self) -> String {
        format!("{}{}", self.origin(), self.head.uri.path_and_query().map_or("/", |target| target.as_str()))
    }

    fn origin(&self) -> String {
        let host = self.header(HOST.as_str()).and_then(|host| host.parse::<Authority>().ok());
        host.map_or_else(|| self.identity.ground.endpoints.identity.clone(), |host| format!("http://{host}"))
    }

    pub(super) fn now(&self) -> Timestamp {
        self.identity.ground.clock.now()
    }

    /// Never for use inside a transaction, which holds the store's lock.
    pub(super) fn store(&self) -> &Store {
        &self.identity.ground.store
    }

    pub(super) async fn write<T>(&self, work: impl FnOnce(&mut Transaction<'_>) -> Outcome<T>) -> Outcome<T> {
        let then_sweep = |tx: &mut Transaction<'_>| {
            let value = work(tx)?;
            self.identity.sweeper.sweep(tx, self.now());
            Ok(value)
        };
        self.store().transact(then_sweep).await
    }
}

/// A word for yes or no, as OpenStack reads them in a query.
pub(super) fn truth(word: &str) -> Option<bool> {
    match word.trim().to_ascii_lowercase().as_str() {
        "1" | "t" | "true" | "on" | "y" | "yes" => Some(true),
        "0" | "f" | "false" | "off" | "n" | "no" => Some(false),
        _ => None,
    }
}
