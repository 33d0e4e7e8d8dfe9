//! Unix sockets, at paths of any length.

use std::path::PathBuf;
use std::{fmt, io};

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};

use crate::model::kube::stream::Connection;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::plane) struct Endpoint(pub(in crate::plane::node) PathBuf);

impl Endpoint {
    /// A path, with or without `unix://`.
    pub(in crate::plane::node) fn of_flag(text: &str) -> Result<Self, String> {
        let path = text.strip_prefix("unix://").or_else(|| text.strip_prefix("unix:")).unwrap_or(text);
        if path.is_empty() || path.contains("://") {
            return Err("it must be a Unix socket, as unix:///PATH or as a path".into());
        }
        std::path::absolute(path).map(Self).map_err(|cause| cause.to_string())
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "unix://{}", self.0.display())
    }
}

#[cfg(unix)]
impl Endpoint {
    pub(super) async fn connect(self) -> io::Result<Connection> {
        let (path, _link) = self.short_path()?;
        Ok(Box::new(tokio::net::UnixStream::connect(path).await?))
    }

    /// Takes the place of any earlier socket. The future accepts connections for as long as it runs.
    pub(super) fn listen(&self, accepted: impl Fn(Connection) + Send + 'static) -> io::Result<BoxFuture<'static, ()>> {
        self.0.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        // If it cannot be removed, binding says so.
        let _ = std::fs::remove_file(&self.0);
        let (path, _link) = self.short_path()?;
        let listener = tokio::net::UnixListener::bind(path)?;
        Ok(Box::pin(async move {
            while let Ok((socket, _)) = listener.accept().await {
                accepted(Box::new(socket));
            }
        }))
    }

    /// An address holds 108 bytes on Linux and 104 on macOS, so a longer path goes by a passing link to its folder.
    fn short_path(&self) -> io::Result<(PathBuf, Option<tempfile::TempDir>)> {
        const LONGEST: usize = 100;
        let (Some(folder), Some(name), true) =
            (self.0.parent(), self.0.file_name(), self.0.as_os_str().len() > LONGEST)
        else {
            return Ok((self.0.clone(), None));
        };
        let scratch = tempfile::tempdir_in("/tmp")?;
        let link = scratch.path().join("to");
        std::os::unix::fs::symlink(folder, &link)?;
        Ok((link.join(name), Some(scratch)))
    }
}

#[cfg(not(unix))]
impl Endpoint {
    const MISSING: &str = "this system has no Unix sockets";

    pub(super) async fn connect(self) -> io::Result<Connection> {
        Err(io::Error::other(Self::MISSING))
    }

    pub(super) fn listen(&self, _: impl Fn(Connection) + Send + 'static) -> io::Result<BoxFuture<'static, ()>> {
        Err(io::Error::other(Self::MISSING))
    }
}
