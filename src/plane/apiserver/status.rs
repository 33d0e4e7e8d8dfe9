//! Failures as the API's `Status` object. Clients search these messages, so their key phrases are upstream's.

use std::fmt::{self, Display};

use serde_json::{Value, json};

use super::registry::{Kind, Problems};
use crate::error::Error;
use crate::model::kube::edit::Edit;
use crate::plane::store::{Compacted, StoreError};

pub(crate) type ApiResult<T> = Result<T, ApiError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) enum Why {
    BadRequest,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    AlreadyExists,
    Conflict,
    Expired,
    RequestEntityTooLarge,
    UnsupportedMediaType,
    Invalid,
    TooManyRequests,
    InternalError,
    ServiceUnavailable,
    Timeout,
}

impl Why {
    pub(super) fn code(self) -> u16 {
        match self {
            Self::BadRequest => 400,
            Self::Unauthorized => 401,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::MethodNotAllowed => 405,
            Self::AlreadyExists | Self::Conflict => 409,
            Self::Expired => 410,
            Self::RequestEntityTooLarge => 413,
            Self::UnsupportedMediaType => 415,
            Self::Invalid => 422,
            Self::TooManyRequests => 429,
            Self::InternalError => 500,
            Self::ServiceUnavailable => 503,
            Self::Timeout => 504,
        }
    }
}

#[derive(Debug)]
pub(crate) struct ApiError {
    pub(crate) why: Why,
    message: String,
    details: Value,
    /// The code and reason that a webhook or a policy chose, which need not be among ours.
    chosen: Option<Box<(u16, String)>>,
}

impl ApiError {
    pub(super) fn new(why: Why, message: impl Display) -> Self {
        Self { why, message: message.to_string(), details: Value::Null, chosen: None }
    }

    /// A refusal with the code, reason and details of `status`.
    pub(super) fn relayed(status: &Value, message: String) -> Self {
        let code =
            status["code"].as_u64().and_then(|code| code.try_into().ok()).filter(|code| (400..600).contains(code));
        let chosen = Some(Box::new((code.unwrap_or(400), status.text("reason").to_owned())));
        Self { why: Why::Forbidden, message, details: status["details"].clone(), chosen }
    }

    /// With the reason that usually goes with `status`, if one does.
    pub(super) fn of_status(status: http::StatusCode, message: String) -> Self {
        use Why::*;
        #[rustfmt::skip]
        const USUAL: [Why; 14] = [
            BadRequest, Unauthorized, Forbidden, NotFound, MethodNotAllowed, Conflict, Expired, RequestEntityTooLarge,
            UnsupportedMediaType, Invalid, TooManyRequests, InternalError, ServiceUnavailable, Timeout,
        ];
        match USUAL.into_iter().find(|why| why.code() == status.as_u16()) {
            Some(why) => Self::new(why, message),
            None => Self::relayed(&json!({"code": status.as_u16()}), message),
        }
    }

    pub(super) fn code(&self) -> u16 {
        self.chosen.as_ref().map_or(self.why.code(), |chosen| chosen.0)
    }

    pub(super) fn with_details(self, details: Value) -> Self {
        Self { details, ..self }
    }

    pub(crate) fn bad_request(message: impl Display) -> Self {
        Self::new(Why::BadRequest, message)
    }

    pub(crate) fn internal(cause: impl Display) -> Self {
        Self::new(Why::InternalError, format_args!("Internal error occurred: {cause}"))
            .with_cause(json!({"message": cause.to_string()}))
    }

    pub(super) fn too_large(limit: usize) -> Self {
        Self::new(Why::RequestEntityTooLarge, format_args!("Request entity too large: limit is {limit}"))
    }

    pub(super) fn no_such_route() -> Self {
        Self::new(Why::NotFound, "the server could not find the requested resource").with_details(json!({}))
    }

    pub(super) fn no_such_method() -> Self {
        Self::new(Why::MethodNotAllowed, "the server does not allow this method on the requested resource")
            .with_details(json!({}))
    }

    pub(super) fn not_found(kind: &Kind, name: &str) -> Self {
        Self::new(Why::NotFound, format_args!("{kind} {name:?} not found")).about(kind, name)
    }

    pub(super) fn already_exists(kind: &Kind, name: &str) -> Self {
        Self::new(Why::AlreadyExists, format_args!("{kind} {name:?} already exists")).about(kind, name)
    }

    pub(super) fn conflict(kind: &Kind, name: &str, cause: impl Display) -> Self {
        Self::new(Why::Conflict, format_args!("Operation cannot be fulfilled on {kind} {name:?}: {cause}"))
            .about(kind, name)
    }

    pub(super) fn forbidden(kind: &Kind, name: &str, cause: impl Display) -> Self {
        Self::new(Why::Forbidden, format_args!("{kind} {name:?} is forbidden: {cause}")).about(kind, name)
    }

    pub(super) fn invalid(group: &str, kind: &str, name: &str, problems: &Problems) -> Self {
        let qualified = if group.is_empty() { kind.to_owned() } else { format!("{kind}.{group}") };
        let mut details = details(group, kind, name);
        details.set("causes", json!(problems));
        Self::new(Why::Invalid, format_args!("{qualified} {name:?} is invalid: {problems}")).with_details(details)
    }

    pub(super) fn with_cause(mut self, cause: Value) -> Self {
        self.details.append("causes", cause);
        self
    }

    /// Whether trying again with fresh data is the whole remedy, so that nobody needs to hear of it.
    pub(crate) fn is_stale(&self) -> bool {
        let terminating = self.details.items("causes").iter().any(|cause| cause["reason"] == "NamespaceTerminating");
        terminating || matches!(self.why, Why::Conflict | Why::NotFound | Why::AlreadyExists)
    }

    fn about(self, kind: &Kind, name: &str) -> Self {
        self.with_details(details(&kind.group, &kind.plural, name))
    }

    pub(super) fn to_status(&self) -> Value {
        let mut status = json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Failure",
            "message": self.message, "reason": self.why, "code": self.code()});
        if let Some((_, reason)) = self.chosen.as_deref() {
            status.set("reason", Some(reason.as_str()).filter(|reason| !reason.is_empty()));
        }
        status.set("details", self.details.clone());
        status
    }
}

pub(super) fn details(group: &str, kind: &str, name: &str) -> Value {
    let given = [("name", name), ("group", group), ("kind", kind)].into_iter().filter(|(_, value)| !value.is_empty());
    given.collect()
}

impl Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<StoreError> for ApiError {
    fn from(cause: StoreError) -> Self {
        Self::internal(cause)
    }
}

/// Objects are checked against their schema before they are typed or stored, so this is our own fault.
impl From<serde_json::Error> for ApiError {
    fn from(cause: serde_json::Error) -> Self {
        Self::internal(cause)
    }
}

impl From<Compacted> for ApiError {
    fn from(compacted: Compacted) -> Self {
        Self::new(Why::Expired, format_args!("too old resource version: the oldest kept is {}", compacted.oldest))
    }
}

impl From<ApiError> for Error {
    fn from(failure: ApiError) -> Self {
        Self::http(failure.code(), failure.message)
    }
}
