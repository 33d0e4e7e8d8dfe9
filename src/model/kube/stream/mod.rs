//! The streams of exec, attach and port-forward, over any connection. Nothing here opens a socket.
//!
//! [`handshake`] agrees on a [`Protocol`] in an HTTP upgrade. A `link` then carries numbered lanes over the connection,
//! framed by `wire`, and [`process`] and [`forward`] are both ends of what travels in them.

pub(crate) mod forward;
pub(crate) mod handshake;
mod link;
pub(crate) mod process;
mod spdy;
mod wire;

use bytes::Bytes;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};
use tokio::sync::mpsc;

pub(crate) use handshake::{Protocol, Purpose};

/// The most that is read at once, and so sent in one frame.
pub(crate) const CHUNK: usize = 32 << 10;
/// How many chunks wait in a queue before its writer does.
pub(crate) const QUEUE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(crate) struct TerminalSize {
    #[serde(alias = "width")]
    pub(crate) width: u16,
    #[serde(alias = "height")]
    pub(crate) height: u16,
}

/// The far side of a process's standard streams; a closed stdin channel is end of file.
#[derive(Default)]
pub(crate) struct Stdio {
    pub(crate) stdin: Option<mpsc::Receiver<Bytes>>,
    pub(crate) stdout: Option<mpsc::Sender<Bytes>>,
    pub(crate) stderr: Option<mpsc::Sender<Bytes>>,
    pub(crate) tty: bool,
    pub(crate) resize: Option<mpsc::Receiver<TerminalSize>>,
}

pub(crate) trait Duplex: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Duplex for T {}

pub(crate) type Connection = Box<dyn Duplex>;

/// The next chunk of a reader; none at its end.
pub(crate) async fn read_chunk(reader: &mut (impl AsyncRead + Unpin)) -> std::io::Result<Option<Bytes>> {
    let mut chunk = Vec::with_capacity(CHUNK);
    Ok((reader.read_buf(&mut chunk).await? > 0).then(|| chunk.into()))
}
