//! Why Keystone refuses a request.

use std::fmt::Display;

use http::StatusCode;

use crate::plane::journal;
use crate::plane::store::StoreError;

pub(super) type Outcome<T = ()> = Result<T, Fault>;

pub(super) struct Fault {
    pub(super) status: StatusCode,
    pub(super) message: String,
}

impl Fault {
    pub(super) fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub(super) fn invalid(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// The one answer to every failed login, so that it tells nothing about which names exist.
    pub(super) fn unauthorized() -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "The request you have made requires authentication.")
    }

    pub(super) fn forbidden(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    pub(super) fn not_found(what: &str, id: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("Could not find {what}: {id}."))
    }

    pub(super) fn duplicate(what: &str, name: &str) -> Self {
        let message = format!("Conflict occurred attempting to store {what} - Duplicate entry: {name} is taken.");
        Self::new(StatusCode::CONFLICT, message)
    }

    pub(super) fn not_implemented(what: &str) -> Self {
        Self::new(StatusCode::NOT_IMPLEMENTED, format!("The local plane does not implement {what}."))
    }

    pub(super) fn internal(cause: impl Display) -> Self {
        journal::error(format_args!("identity: {cause}"));
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("The request failed: {cause}."))
    }
}

impl From<StoreError> for Fault {
    fn from(cause: StoreError) -> Self {
        Self::internal(cause)
    }
}

/// Refuses with `fault` unless `condition` holds.
pub(super) fn require(condition: bool, fault: impl FnOnce() -> Fault) -> Outcome {
    if condition { Ok(()) } else { Err(fault()) }
}
