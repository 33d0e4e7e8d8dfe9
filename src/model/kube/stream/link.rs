//! Numbered lanes of bytes over one connection. No protocol here has flow control, so a lane that is not read holds up
//! the others; one that is dropped does not.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;
pub(super) use tokio_tungstenite::tungstenite::protocol::Role;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::wire::{self, Frame, Headers, Reader, Writer};
use super::{CHUNK, Connection, Protocol, QUEUE};

/// Keeps idle connections through load balancers, and finds a peer that has gone.
const PING_EVERY: Duration = Duration::from_secs(5);
/// For the other end to open or accept a lane.
pub(super) const OPEN_TIMEOUT: Duration = Duration::from_secs(30);
/// For a slow client to read the last output, which a closed socket would discard at the client's next ping.
const LINGER: Duration = Duration::from_secs(600);
/// For what a client sent just before it left to be taken in.
const PARTING_GRACE: Duration = Duration::from_secs(2);

/// Dropping it hangs up.
pub(super) struct Link {
    shared: Arc<Shared>,
    /// The lanes that the client opens, under SPDY.
    pub(super) opened: mpsc::Receiver<(Headers, Lane)>,
    next_lane: AtomicU32,
    _running: DropGuard,
}

struct Shared {
    lanes: Mutex<HashMap<u32, Entry>>,
    frames: mpsc::Sender<Frame>,
    over: CancellationToken,
}

struct Entry {
    data: Option<mpsc::Sender<Bytes>>,
    accepted: Option<oneshot::Sender<()>>,
    reset: CancellationToken,
}

pub(super) struct Lane {
    pub(super) incoming: mpsc::Receiver<Bytes>,
    pub(super) outlet: Outlet,
}

/// A lane's sending half. The lane receives only while this is kept.
pub(super) struct Outlet {
    lane: u32,
    shared: Arc<Shared>,
    reset: CancellationToken,
}

impl Link {
    /// Also returns the first `channels` lanes, which under a channel protocol exist without being opened.
    pub(super) async fn start(
        connection: Connection,
        protocol: Protocol,
        role: Role,
        channels: u8,
    ) -> (Self, Vec<Lane>) {
        let (reader, writer) = wire::split(connection, protocol, role).await;
        let ((frames, queued), (open, opened)) = (mpsc::channel(QUEUE), mpsc::channel(QUEUE));
        let over = CancellationToken::new();
        let shared = Arc::new(Shared { lanes: Mutex::default(), frames, over: over.clone() });
        let channels = (0..channels).filter(|_| protocol.has_channels());
        let lanes = channels.map(|channel| shared.add(channel.into(), None)).collect();
        tokio::spawn(shared.clone().drive(reader, writer, queued, open, role));
        (Self { shared, opened, next_lane: AtomicU32::new(1), _running: over.drop_guard() }, lanes)
    }

    /// Opens a lane under SPDY, as the client.
    pub(super) async fn open(&self, headers: &[(&str, &str)]) -> Result<Lane, String> {
        let refused = || "the server did not accept a stream".to_owned();
        let headers = headers.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
        let (accepted, acceptance) = oneshot::channel();
        let place = self.shared.frames.reserve().await.map_err(|_| refused())?;
        let lane = {
            // Numbers must reach the server in order.
            let mut lanes = self.shared.lanes.lock();
            let number = self.next_lane.fetch_add(2, Ordering::Relaxed);
            let lane = self.shared.add_to(&mut lanes, number, Some(accepted));
            place.send(Frame::Open(number, headers));
            lane
        };
        timeout(OPEN_TIMEOUT, acceptance).await.ok().and_then(Result::ok).map(|()| lane).ok_or_else(refused)
    }

    pub(super) fn is_over(&self) -> bool {
        self.shared.over.is_cancelled()
    }

    /// Sends what is queued, says goodbye and waits for the other end to hang up.
    pub(super) async fn close(self) {
        drop(self.opened);
        if self.shared.frames.send(Frame::Close).await.is_ok() {
            let _ = timeout(LINGER, self.shared.over.cancelled()).await;
        }
    }
}

impl Shared {
    fn add(self: &Arc<Self>, lane: u32, accepted: Option<oneshot::Sender<()>>) -> Lane {
        self.add_to(&mut self.lanes.lock(), lane, accepted)
    }

    fn add_to(
        self: &Arc<Self>,
        lanes: &mut HashMap<u32, Entry>,
        lane: u32,
        accepted: Option<oneshot::Sender<()>>,
    ) -> Lane {
        let ((data, incoming), reset) = (mpsc::channel(QUEUE), self.over.child_token());
        if !self.over.is_cancelled() {
            lanes.insert(lane, Entry { data: Some(data), accepted, reset: reset.clone() });
        }
        Lane { incoming, outlet: Outlet { lane, shared: self.clone(), reset } }
    }

    async fn drive(
        self: Arc<Self>,
        reader: Reader,
        writer: Writer,
        queued: mpsc::Receiver<Frame>,
        open: mpsc::Sender<(Headers, Lane)>,
        role: Role,
    ) {
        // A client's pings are odd and a server's even.
        let own_ping = if role == Role::Client { 1 } else { 2 };
        let writing = async {
            // A server that no longer listens may still have sent its last words.
            if write(writer, queued, own_ping).await.is_ok() || role == Role::Client {
                std::future::pending::<()>().await;
            }
        };
        tokio::select! {
            () = self.read(reader, open, own_ping) => {}
            () = writing => {}
            () = self.over.cancelled() => {}
        }
        self.over.cancel();
        self.lanes.lock().clear();
    }

    async fn read(self: &Arc<Self>, mut reader: Reader, open: mpsc::Sender<(Headers, Lane)>, own_ping: u32) {
        while let Ok(frame) = reader.read().await {
            match frame {
                Frame::Data(lane, bytes) => {
                    let data = self.lanes.lock().get(&lane).and_then(|entry| entry.data.clone());
                    if let Some(data) = data.filter(|_| !bytes.is_empty()) {
                        let _ = data.send(bytes).await;
                    }
                }
                Frame::Open(number, headers) => {
                    let lane = self.add(number, None);
                    let _ = self.frames.send(Frame::Accept(number)).await;
                    let _ = open.send((headers, lane)).await;
                }
                Frame::Accept(lane) => {
                    let accepted = self.lanes.lock().get_mut(&lane).and_then(|entry| entry.accepted.take());
                    let _ = accepted.map(|accepted| accepted.send(()));
                }
                Frame::End(lane) => drop(self.lanes.lock().get_mut(&lane).and_then(|entry| entry.data.take())),
                Frame::Reset(lane) => self.lanes.lock().remove(&lane).into_iter().for_each(|it| it.reset.cancel()),
                Frame::Ping(id) if id % 2 != own_ping % 2 => drop(self.frames.try_send(Frame::Ping(id))),
                Frame::Ping(_) => {}
                Frame::Close => return,
            }
        }
    }
}

async fn write(mut writer: Writer, mut queued: mpsc::Receiver<Frame>, own_ping: u32) -> std::io::Result<()> {
    loop {
        match timeout(PING_EVERY, queued.recv()).await.unwrap_or(Some(Frame::Ping(own_ping))) {
            Some(Frame::Close) | None => return writer.write(Frame::Close).await,
            Some(frame) => writer.write(frame).await?,
        }
    }
}

impl Outlet {
    /// False once nobody listens.
    pub(super) async fn send(&self, mut bytes: Bytes) -> bool {
        loop {
            let piece = bytes.split_to(bytes.len().min(CHUNK));
            if self.reset.is_cancelled() || self.shared.frames.send(Frame::Data(self.lane, piece)).await.is_err() {
                return false;
            }
            if bytes.is_empty() {
                return true;
            }
        }
    }

    pub(super) async fn end(&self) {
        let _ = self.shared.frames.send(Frame::End(self.lane)).await;
    }

    pub(super) async fn reset(&self) {
        let _ = self.shared.frames.send(Frame::Reset(self.lane)).await;
    }

    /// Returns a little after the other end has left the lane.
    pub(super) async fn abandoned(&self) {
        self.reset.cancelled().await;
        tokio::time::sleep(PARTING_GRACE).await;
    }
}

impl Drop for Outlet {
    fn drop(&mut self) {
        self.shared.lanes.lock().remove(&self.lane);
    }
}

impl Lane {
    /// All that the other end says here, if it is short.
    pub(super) async fn message(&mut self) -> Vec<u8> {
        let mut message = Vec::new();
        while let Some(chunk) = self.incoming.recv().await {
            message.extend(chunk.iter().take(CHUNK - message.len()));
        }
        message
    }
}
