//! A container's streams: its output goes to its log and to whoever is attached.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use bytes::Bytes;
use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::sync::mpsc;

use super::streams::{Input, Output, Terminal};
use crate::model::kube::stream::Stdio;

/// Longer lines are logged in parts.
const LONGEST_ENTRY: usize = 16 * 1024;
/// A client that takes nothing for so long is dropped, since it holds the container up.
const CLIENT_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stream {
    Stdout,
    Stderr,
}

type Client = mpsc::Sender<(Stream, Bytes)>;

pub(super) struct Console {
    input: tokio::sync::Mutex<Option<Input>>,
    /// The input closes when the first client leaves it.
    once: bool,
    terminal: Terminal,
    /// `None` once the output has ended.
    clients: Mutex<Option<Vec<Client>>>,
}

impl Console {
    pub(super) fn new(input: Option<Input>, once: bool, terminal: Terminal) -> Self {
        Self { input: input.into(), once, terminal, clients: Mutex::new(Some(Vec::new())) }
    }

    /// Returns when both streams have ended.
    pub(super) async fn record(&self, stdout: Output, stderr: Option<Output>, log: &File) {
        tokio::join!(self.copy(Some(stdout), Stream::Stdout, log), self.copy(stderr, Stream::Stderr, log));
        *self.clients.lock() = None;
    }

    async fn copy(&self, output: Option<Output>, stream: Stream, mut log: &File) {
        let Some(mut output) = output else { return };
        let mut entries = Entries { stream, unfinished: Vec::new() };
        while let Some(bytes) = output.next().await {
            // A full disk costs the log, and not the container.
            let _ = log.write_all(&entries.of(&bytes, Timestamp::now()));
            let clients = self.clients.lock().clone().unwrap_or_default();
            for client in clients {
                if client.send_timeout((stream, bytes.clone()), CLIENT_PATIENCE).await.is_err() {
                    self.clients.lock().iter_mut().for_each(|all| all.retain(|other| !other.same_channel(&client)));
                }
            }
            tokio::task::coop::consume_budget().await;
        }
        let _ = log.write_all(&entries.rest(Timestamp::now()));
    }

    /// Returns when the container's output ends, or when the client leaves an input that stays open.
    pub(super) async fn attach(&self, io: Stdio) {
        let (client, mut output) = mpsc::channel(8);
        self.clients.lock().iter_mut().zip([client]).for_each(|(all, client)| all.push(client));
        let listen = async {
            while let Some((stream, bytes)) = output.recv().await {
                if let Some(listener) = if stream == Stream::Stdout { &io.stdout } else { &io.stderr } {
                    let _ = listener.send(bytes).await;
                }
            }
        };
        let resize = async {
            self.terminal.follow(io.resize).await;
            std::future::pending().await
        };
        tokio::select! {
            () = listen => {}
            () = self.feed(io.stdin) => {}
            () = resize => {}
        }
    }

    async fn feed(&self, typed: Option<mpsc::Receiver<Bytes>>) {
        if let Some(mut typed) = typed {
            let closing = self.once.then(|| Closing(self));
            while let Some(bytes) = typed.recv().await {
                if let Some(input) = &mut *self.input.lock().await {
                    input.write(&bytes).await;
                }
            }
            if closing.is_none() {
                return;
            }
        }
        std::future::pending().await
    }
}

/// Closes the input however its client leaves.
struct Closing<'a>(&'a Console);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        if let Some(input) = self.0.input.try_lock().ok().and_then(|mut input| input.take()) {
            input.close();
        }
    }
}

/// Cuts one stream into the entries of CRI's log format.
struct Entries {
    stream: Stream,
    unfinished: Vec<u8>,
}

impl Entries {
    fn of(&mut self, bytes: &[u8], now: Timestamp) -> Vec<u8> {
        let (start, mut entries) = (self.start(now), Vec::new());
        let mut add = |tag: &[u8], text: &[u8]| {
            [start.as_bytes(), tag, text, b"\n"].iter().for_each(|part| entries.extend_from_slice(part));
        };
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.unfinished.extend_from_slice(piece);
            while self.unfinished.len() > LONGEST_ENTRY + b"\r\n".len() {
                add(b"P ", self.unfinished.drain(..LONGEST_ENTRY).as_slice());
            }
            if let Some(line) = self.unfinished.strip_suffix(b"\n") {
                add(b"F ", line.strip_suffix(b"\r").unwrap_or(line));
                self.unfinished.clear();
            }
        }
        entries
    }

    fn rest(self, now: Timestamp) -> Vec<u8> {
        match self.unfinished.is_empty() {
            true => Vec::new(),
            false => [self.start(now).as_bytes(), b"P ", &self.unfinished, b"\n"].concat(),
        }
    }

    fn start(&self, now: Timestamp) -> String {
        format!("{now:.9} {} ", if self.stream == Stream::Stdout { "stdout" } else { "stderr" })
    }
}
