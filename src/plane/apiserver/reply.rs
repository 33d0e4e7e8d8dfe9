//! Answers. Whatever a client accepts, they are JSON, which every client reads.

use std::collections::HashSet;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use http::{HeaderValue, StatusCode, header};
use serde_json::Value;

use super::ApiError;
use crate::model::text::printable;

/// A header has to stay small however many fields a body misspells.
const MOST_WARNINGS: usize = 32;
/// Warnings are cut to this length only if together they pass `ALL_WARNINGS`.
const LONGEST_WARNING: usize = 256;
const ALL_WARNINGS: usize = 4096;

pub(super) fn typed(media_type: &'static str, body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, HeaderValue::from_static(media_type))], body.into()).into_response()
}

pub(super) fn json_bytes(body: impl Into<Body>) -> Response {
    typed("application/json", body)
}

pub(super) fn json(value: &Value) -> Response {
    json_bytes(value.to_string())
}

pub(super) fn with_warnings(mut response: Response, warnings: &[String]) -> Response {
    let too_long = warnings.iter().map(String::len).sum::<usize>() > ALL_WARNINGS;
    let longest = if too_long { LONGEST_WARNING } else { ALL_WARNINGS };
    // A write that was tried again has said the same twice.
    let mut seen = HashSet::new();
    for warning in warnings.iter().filter(|warning| seen.insert(*warning)).take(MOST_WARNINGS) {
        let text: String = printable(warning).chars().take(longest).collect();
        let quoted = text.replace('\\', r"\\").replace('"', "\\\"");
        if let Ok(value) = HeaderValue::from_str(&format!("299 - \"{quoted}\"")) {
            response.headers_mut().append(header::WARNING, value);
        }
    }
    response
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let code = StatusCode::from_u16(self.code()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        (code, json(&self.to_status())).into_response()
    }
}
