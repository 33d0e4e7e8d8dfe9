//! The error that commands end with: a stable reason, one line of cause and an optional next step.

use std::fmt;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command failed. Scripts read these names from JSON errors, so none may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reason {
    /// The command line makes no sense; the only reason that exits with 2.
    Usage,
    /// No cloud or cluster is configured, or its configuration cannot be used.
    Config,
    /// A file or value that the user gave is malformed, or the server found it so.
    Invalid,
    /// A local file could not be read or written.
    Io,
    Unreachable,
    Timeout,
    Unauthorized,
    Forbidden,
    NotFound,
    AlreadyExists,
    Conflict,
    /// A name matches more than one object.
    Ambiguous,
    /// Bytes do not match their checksum.
    Corrupt,
    /// The server failed, or answered something that its API does not allow.
    Server,
    /// The local plane is not running.
    NotRunning,
    /// A write to a protected server was not confirmed, or the server is read-only.
    Protected,
    Interrupted,
    /// The command ran and its outcome is negative.
    Failed,
    /// Whoever read our output went away; never shown.
    ClosedPipe,
}

impl Reason {
    pub(crate) fn from_status(status: u16) -> Self {
        match status {
            400 | 413 | 415 | 422 => Self::Invalid,
            401 => Self::Unauthorized,
            403 => Self::Forbidden,
            404 => Self::NotFound,
            408 | 504 => Self::Timeout,
            409 | 410 => Self::Conflict,
            _ => Self::Server,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Error {
    pub(crate) reason: Reason,
    pub(crate) message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hint: Option<String>,
    /// The HTTP status, when a server's answer is the cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) code: Option<u16>,
    /// For a command whose exit codes are another program's.
    #[serde(skip)]
    pub(crate) exit: Option<u8>,
}

impl Error {
    pub(crate) fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, message: message.into(), hint: None, code: None, exit: None }
    }

    /// Ends a command whose output has said it all.
    pub(crate) fn silent(exit: u8) -> Self {
        Self { exit: Some(exit), ..Self::new(Reason::Failed, "") }
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(Reason::Usage, message)
    }

    pub(crate) fn config(message: impl Into<String>) -> Self {
        Self::new(Reason::Config, message)
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(Reason::Invalid, message)
    }

    pub(crate) fn http(status: u16, message: impl Into<String>) -> Self {
        Self { code: Some(status), ..Self::new(Reason::from_status(status), message) }
    }

    pub(crate) fn plane_not_running() -> Self {
        Self::new(Reason::NotRunning, "the local plane is not running").hint("start it with `cairn local up`")
    }

    /// "cannot `action` `path`: cause".
    pub(crate) fn file(action: &str, path: &Path, cause: &io::Error) -> Self {
        let error = Self::new(Reason::Io, format!("cannot {action} {}: {}", path.display(), plain(cause)));
        match cause.kind() {
            io::ErrorKind::NotFound => error.hint("check the path"),
            io::ErrorKind::PermissionDenied => error.hint("check its owner and mode"),
            io::ErrorKind::StorageFull => error.hint("free some disk space"),
            _ => error,
        }
    }

    /// A failed write to stdout.
    pub(crate) fn output(cause: io::Error) -> Self {
        if let Some(own) = cause.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            return own.clone();
        }
        let reason = if cause.kind() == io::ErrorKind::BrokenPipe { Reason::ClosedPipe } else { Reason::Io };
        Self::new(reason, format!("cannot write the output: {}", plain(&cause)))
    }

    /// Sets the next step, shown after the cause on the same line.
    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Puts what was being done before the cause.
    pub(crate) fn context(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Error {}

/// A system error's text without its "(os error N)" tail.
pub(crate) fn plain(cause: &dyn std::error::Error) -> String {
    let text = cause.to_string();
    text.split(" (os error ").next().unwrap_or_default().to_owned()
}

/// The innermost cause, which says what happened and holds no URL.
pub(crate) fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    plain(std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error))
}

/// Names the file in a failed file operation: `fs::read(path).at("read", path)?`.
pub(crate) trait AtPath<T> {
    fn at(self, action: &str, path: &Path) -> Result<T>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::file(action, path, &cause))
    }
}
