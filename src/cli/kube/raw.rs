//! `--raw` on the verbs that write: one request to a path, and its answer as it came.

use std::io::Write;

use reqwest::Method;

use super::select::FileFlags;
use crate::cli::Invocation;
use crate::client::kube::{Call, JSON};
use crate::error::{Error, Result};
use crate::ops::kube::files;

/// `-f` names the body, which only a deletion can do without.
pub(super) async fn send(cx: &Invocation, method: Method, path: &str, body: &FileFlags) -> Result<()> {
    if !path.starts_with('/') {
        return Err(Error::usage("--raw takes a path on the server").hint("begin it with a slash"));
    }
    let call = match &body.filename[..] {
        [file] => Call::new(method, path).bytes(JSON, files::bytes(file)?),
        [] if method == Method::DELETE && body.is_empty() => Call::new(method, path),
        _ => return Err(Error::usage("--raw can only use a single local file or stdin").hint("name it with -f")),
    };
    cx.session.announce_cluster_write()?;
    let (answer, mut out) = (cx.session.kube()?.send(&call).await?.bytes().await?, cx.console.stdout());
    out.write_all(&answer).and_then(|()| out.flush()).map_err(Error::output)
}
