//! Lends this process's standard streams to one in a container, whose bytes pass as they are.

use std::io::{self, Write};

use bytes::Bytes;
use futures_util::{Stream, StreamExt};
use tokio::sync::mpsc;

use super::Console;
use crate::error::{Error, Reason, Result, plain};
use crate::model::kube::stream::process::Wanted;
use crate::model::kube::stream::{QUEUE, Stdio, TerminalSize, read_chunk};
use crate::sys::terminal::{RawMode, resizes};

impl Console {
    /// With `wanted.tty` the terminal is raw until this ends or is dropped. Also says whether anything was printed.
    pub(crate) async fn lend<T, Process: Future<Output = Result<T>>>(
        self,
        wanted: Wanted,
        process: impl FnOnce(Stdio) -> Process,
    ) -> Result<(T, bool)> {
        let unusable = |cause: io::Error| Error::new(Reason::Io, format!("cannot use the terminal: {}", plain(&cause)));
        let [(to_stdin, stdin), (stdout, output), (stderr, errors)] = [(); 3].map(|()| mpsc::channel(QUEUE));
        let (to_resize, resize) = mpsc::channel(QUEUE);
        let resizes = wanted.tty.then(resizes).transpose().map_err(unusable)?;
        let (keys, piped) = if wanted.tty { (Some(to_stdin), None) } else { (None, Some(to_stdin)) };
        let raw = keys.map(|keys| RawMode::enter(move |typed| keys.blocking_send(typed.to_vec().into()).is_ok()));
        let _raw = raw.transpose().map_err(unusable)?;
        let io = Stdio {
            stdin: Some(stdin).filter(|_| wanted.stdin),
            stdout: Some(stdout).filter(|_| wanted.stdout),
            stderr: Some(stderr).filter(|_| wanted.stderr),
            tty: wanted.tty,
            resize: Some(resize),
        };
        let feeding = async {
            match (resizes, piped.filter(|_| wanted.stdin)) {
                (Some(resizes), _) => send_sizes(resizes, to_resize).await,
                (None, Some(piped)) => send_stdin(piped).await?,
                (None, None) => {}
            }
            std::future::pending().await
        };
        let printing = async { tokio::try_join!(print(output, self.stdout()), print(errors, io::stderr())) };
        let running = async { tokio::try_join!(async { Ok(process(io).await) }, printing) };
        let (outcome, (printed, complained)) = tokio::select! {
            ended = running => ended?,
            failed = feeding => return failed,
        };
        Ok((outcome?, printed || complained))
    }
}

/// On a thread, so that a slow reader stops neither pings nor signals.
async fn print(mut chunks: mpsc::Receiver<Bytes>, mut to: impl Write + Send + 'static) -> Result<bool> {
    let printing = tokio::task::spawn_blocking(move || {
        let mut printed = false;
        while let Some(chunk) = chunks.blocking_recv() {
            to.write_all(&chunk).and_then(|()| to.flush())?;
            printed = true;
        }
        Ok(printed)
    });
    printing.await.unwrap_or_else(|cause| Err(cause.into())).map_err(Error::output)
}

async fn send_stdin(to: mpsc::Sender<Bytes>) -> Result<()> {
    let unreadable = |cause| Error::new(Reason::Io, format!("cannot read standard input: {}", plain(&cause)));
    let mut stdin = tokio::io::stdin();
    while let Some(chunk) = read_chunk(&mut stdin).await.map_err(|cause: io::Error| unreadable(cause))?
        && to.send(chunk).await.is_ok()
    {}
    Ok(())
}

async fn send_sizes(mut resizes: impl Stream + Unpin, to: mpsc::Sender<TerminalSize>) {
    let mut last = None;
    loop {
        let now = crossterm::terminal::size().ok().map(|(width, height)| TerminalSize { width, height });
        if let Some(size) = now.filter(|_| now != last) {
            let _ = to.send(size).await;
        }
        last = now;
        if resizes.next().await.is_none() {
            return;
        }
    }
}
