//! Both ends of port-forward. Each forwarded connection has a lane for its bytes and one for why it failed.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};

use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc;

use super::link::{Lane, Link, Outlet, Role};
use super::{Connection, Duplex, Protocol, read_chunk};

/// Two channels each, numbered in one byte.
pub(crate) const MOST_PORTS: usize = 127;
/// Lanes whose partner has not been opened yet.
const MOST_UNPAIRED: usize = 1024;

/// The client. Dropping it hangs up.
pub(crate) struct Forwarder {
    link: Link,
    protocol: Protocol,
    channels: Mutex<Vec<Lane>>,
    requests: AtomicU32,
}

impl Forwarder {
    /// Under a channel protocol it carries one connection, to the one port that the request named.
    pub(crate) async fn start(connection: Connection, protocol: Protocol) -> Self {
        let (link, channels) = Link::start(connection, protocol, Role::Client, 2).await;
        Self { link, protocol, channels: Mutex::new(channels), requests: AtomicU32::new(0) }
    }

    /// Whether it can carry further connections, to any port.
    pub(crate) fn is_reusable(&self) -> bool {
        !self.protocol.has_channels() && !self.link.is_over()
    }

    /// Joins `local` to a port of the pod, until the pod's side ends. The error is the server's own account.
    pub(crate) async fn carry(&self, port: u16, local: impl Duplex) -> Result<(), String> {
        let (Lane { incoming, outlet }, mut errors) = self.lanes(port).await?;
        // A channel begins with the port's number.
        let preamble = if self.protocol.has_channels() { size_of::<u16>() } else { 0 };
        let (from_local, to_local) = tokio::io::split(local);
        let sending = async {
            send_all(from_local, &outlet).await;
            std::future::pending().await
        };
        let receiving = async {
            if !write_all(incoming, to_local, preamble).await {
                return Vec::new();
            }
            errors.message().await
        };
        let said = tokio::select! {
            said = receiving => said,
            never = sending => never,
        };
        // Or bytes that the server will never read would hold up the other connections.
        outlet.reset().await;
        match said.get(preamble..).unwrap_or_default() {
            [] => Ok(()),
            cause => Err(String::from_utf8_lossy(cause).into_owned()),
        }
    }

    async fn lanes(&self, port: u16) -> Result<(Lane, Lane), String> {
        if self.protocol.has_channels() {
            let mut channels = std::mem::take(&mut *self.channels.lock()).into_iter();
            return channels.next().zip(channels.next()).ok_or_else(|| "the connection is used up".to_owned());
        }
        let (port, request) = (port.to_string(), self.requests.fetch_add(1, Ordering::Relaxed).to_string());
        let headers = |kind| [("streamtype", kind), ("port", port.as_str()), ("requestid", request.as_str())];
        let (errors, data) = (headers("error"), headers("data"));
        let (errors, data) = tokio::try_join!(self.link.open(&errors), self.link.open(&data))?;
        errors.outlet.end().await;
        Ok((data, errors))
    }
}

/// The server. `ports` are those of the request, which only a channel protocol uses: [`MOST_PORTS`] at most.
pub(crate) async fn serve<Connecting: Future<Output = Result<Connection, String>>>(
    connection: Connection,
    protocol: Protocol,
    ports: &[u16],
    connect: impl Fn(u16) -> Connecting,
) {
    let count = 2 * ports.len().min(MOST_PORTS) as u8;
    let (mut link, channels) = Link::start(connection, protocol, Role::Server, count).await;
    if protocol.has_channels() {
        let (mut channels, mut joined) = (channels.into_iter(), Vec::new());
        for &port in ports {
            let Some((data, errors)) = channels.next().zip(channels.next()) else { break };
            for outlet in [&data.outlet, &errors.outlet] {
                outlet.send(Bytes::copy_from_slice(&port.to_le_bytes())).await;
            }
            joined.push(join(data, errors.outlet, connect(port)));
        }
        join_all(joined).await;
        return link.close().await;
    }
    let (mut unpaired, mut joined) = (HashMap::new(), FuturesUnordered::new());
    while unpaired.len() < MOST_UNPAIRED {
        let (mut headers, lane) = tokio::select! {
            Some(()) = joined.next() => continue,
            opened = link.opened.recv() => match opened {
                Some(opened) => opened,
                None => break,
            },
        };
        let port = headers.get("port").and_then(|port| port.parse::<u16>().ok()).filter(|port| *port > 0);
        let Some(key) = port.zip(headers.remove("requestid")) else {
            lane.outlet.reset().await;
            continue;
        };
        let Some(partner) = unpaired.remove(&key) else {
            unpaired.insert(key, lane);
            continue;
        };
        let is_data = headers.get("streamtype").is_some_and(|kind| kind == "data");
        let (data, errors) = if is_data { (lane, partner) } else { (partner, lane) };
        joined.push(join(data, errors.outlet, connect(key.0)));
    }
    drop(link);
    while joined.next().await.is_some() {}
}

async fn join(data: Lane, errors: Outlet, connecting: impl Future<Output = Result<Connection, String>>) {
    let Lane { incoming, outlet } = data;
    match connecting.await {
        Ok(pod) => {
            let (from_pod, to_pod) = tokio::io::split(pod);
            let receiving = async {
                write_all(incoming, to_pod, 0).await;
                std::future::pending().await
            };
            tokio::select! {
                () = send_all(from_pod, &outlet) => {}
                () = outlet.abandoned() => {}
                never = receiving => never,
            }
        }
        Err(cause) => {
            drop(incoming);
            errors.send(cause.into()).await;
            outlet.end().await;
        }
    }
    errors.end().await;
}

async fn send_all(mut socket: impl AsyncRead + Unpin, outlet: &Outlet) {
    while let Ok(Some(chunk)) = read_chunk(&mut socket).await
        && outlet.send(chunk).await
    {}
    outlet.end().await;
}

/// False if the socket stopped listening first.
async fn write_all(mut chunks: mpsc::Receiver<Bytes>, mut socket: impl AsyncWrite + Unpin, mut skip: usize) -> bool {
    while let Some(chunk) = chunks.recv().await {
        let skipped = skip.min(chunk.len());
        skip -= skipped;
        if socket.write_all(&chunk[skipped..]).await.is_err() || socket.flush().await.is_err() {
            return false;
        }
    }
    let _ = socket.shutdown().await;
    true
}
