//! Why a request or an import failed.

use std::{fmt, io};

use http::StatusCode;

use crate::error::{Error, plain};
use crate::plane::store::StoreError;

pub(super) type Outcome<T> = Result<T, Fault>;

#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) status: StatusCode,
    pub(super) message: String,
}

impl Fault {
    pub(super) fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub(super) fn bad_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub(super) fn forbidden(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    pub(super) fn not_found(message: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub(super) fn no_image(id: &str) -> Self {
        Self::not_found(format!("No image found with ID {id}"))
    }

    pub(super) fn conflict(message: impl Into<String>) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    pub(super) fn deleted_meanwhile() -> Self {
        Self::new(StatusCode::GONE, "The image was deleted while its data arrived")
    }

    pub(super) fn too_large(message: impl Into<String>) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    }

    pub(super) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, message)
    }

    pub(super) fn unavailable(message: impl Into<String>) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }

    /// Stored bytes turned out not to be the image's.
    pub(super) fn altered() -> Self {
        Self::new(StatusCode::BAD_GATEWAY, "The stored data no longer matches the image's hash")
    }

    pub(super) fn is_altered(&self) -> bool {
        self.status == StatusCode::BAD_GATEWAY
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                Self::too_large(format!("Image storage media is full: {}", plain(&cause)))
            }
            _ => Self::unavailable(format!("The image's file cannot be used: {}", plain(&cause))),
        }
    }
}

impl From<StoreError> for Fault {
    fn from(cause: StoreError) -> Self {
        Self::unavailable(cause.to_string())
    }
}

impl From<Error> for Fault {
    fn from(cause: Error) -> Self {
        Self::unavailable(cause.message)
    }
}
