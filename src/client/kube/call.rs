//! One request to the API, before it has a server or credentials.

use bytes::Bytes;
use reqwest::Method;
use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::error::{Error, Result};

pub(crate) const JSON: &str = "application/json";

#[derive(Clone)]
pub(crate) struct Call {
    pub(super) method: Method,
    /// Escaped already, and perhaps with a query of its own.
    pub(super) path: String,
    pub(super) query: Vec<(&'static str, String)>,
    /// Whether whoever reads the answer can unpack it.
    pub(super) gzip: bool,
    pub(super) accept: &'static str,
    pub(super) body: Option<(&'static str, Bytes)>,
    pub(super) headers: HeaderMap,
}

impl Call {
    /// `path` begins at the API's root, as `/version` does.
    pub(crate) fn new(method: Method, path: impl Into<String>) -> Self {
        Self {
            method,
            path: path.into(),
            query: Vec::new(),
            gzip: false,
            accept: JSON,
            body: None,
            headers: HeaderMap::new(),
        }
    }

    pub(crate) fn get(path: impl Into<String>) -> Self {
        Self::new(Method::GET, path)
    }

    pub(crate) fn query(mut self, name: &'static str, value: impl ToString) -> Self {
        self.query.push((name, value.to_string()));
        self
    }

    pub(crate) fn query_if(self, name: &'static str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |call, value| call.query(name, value))
    }

    pub(crate) fn accept(self, accept: &'static str) -> Self {
        Self { accept, ..self }
    }

    pub(crate) fn body(self, content_type: &'static str, body: &Value) -> Self {
        self.bytes(content_type, body.to_string())
    }

    pub(crate) fn bytes(self, content_type: &'static str, body: impl Into<Bytes>) -> Self {
        Self { body: Some((content_type, body.into())), ..self }
    }

    /// These replace any of the same name that the call would have.
    pub(crate) fn headers(self, headers: HeaderMap) -> Self {
        Self { headers, ..self }
    }
}

/// A name as one segment of a path. What could reach another path is refused, as the server would refuse to store it.
pub(crate) fn segment(what: &str, name: &str) -> Result<String> {
    const ESCAPED: &percent_encoding::AsciiSet =
        &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b':');
    let problem = match name {
        "" => "may not be empty",
        "." | ".." => "may not be '.' or '..'",
        _ if name.contains(['/', '%']) => "may not contain '/' or '%'",
        _ => return Ok(percent_encoding::utf8_percent_encode(name, ESCAPED).to_string()),
    };
    Err(Error::invalid(format!("invalid {what} {name:?}: it {problem}")).hint("check the name"))
}
