//! The four loopback listeners, on the ports of the last run while those are free.

use std::net::Ipv4Addr;

use serde::{Deserialize, Serialize};
use tokio::net::{TcpListener, TcpSocket};

use super::store::{Reader, Record, Store, StoreError};
use crate::error::{Error, Reason, Result, plain};
use crate::home::Endpoints;

pub(super) const KEY: &str = "/plane/ports";

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Ports {
    identity: u16,
    image: u16,
    kubernetes: u16,
    #[serde(default)]
    registry: u16,
}

impl Record for Ports {
    const PREFIX: &'static str = KEY;

    fn id(&self) -> String {
        String::new()
    }
}

/// A client that finds the queue full tries again only after a second.
const BACKLOG: u32 = 4096;

pub(super) struct Listeners {
    /// Whether a port of the last run had been taken.
    pub(super) moved: bool,
    pub(super) identity: TcpListener,
    pub(super) image: TcpListener,
    pub(super) kubernetes: TcpListener,
    pub(super) registry: TcpListener,
}

pub(super) async fn bind(store: &Store) -> Result<(Listeners, Endpoints)> {
    let last = store.record::<Ports>("").map_or_else(Ports::default, |ports| *ports);
    // All the old ports first, so that a fresh choice cannot take one of them.
    let (identity, image, kubernetes) =
        (listen(last.identity).await, listen(last.image).await, listen(last.kubernetes).await);
    let registry = or_any(listen(last.registry).await).await?;
    let (identity, image, kubernetes) = (or_any(identity).await?, or_any(image).await?, or_any(kubernetes).await?);

    let ports = Ports { identity: identity.1, image: image.1, kubernetes: kubernetes.1, registry: registry.1 };
    if ports != last {
        store
            .transact(|tx| {
                tx.save(&ports);
                Ok::<_, StoreError>(())
            })
            .await?;
    }
    let endpoints = Endpoints {
        identity: format!("http://127.0.0.1:{}", ports.identity),
        image: format!("http://127.0.0.1:{}", ports.image),
        kubernetes: format!("https://127.0.0.1:{}", ports.kubernetes),
        registry: format!("http://127.0.0.1:{}", ports.registry),
    };
    Ok((
        Listeners {
            // No client's file holds the registry's address.
            moved: Ports { registry: last.registry, ..ports } != last && last != Ports::default(),
            identity: identity.0,
            image: image.0,
            kubernetes: kubernetes.0,
            registry: registry.0,
        },
        endpoints,
    ))
}

async fn listen(port: u16) -> std::io::Result<(TcpListener, u16)> {
    let socket = TcpSocket::new_v4()?;
    // On Windows this would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind((Ipv4Addr::LOCALHOST, port).into())?;
    let listener = socket.listen(BACKLOG)?;
    let port = listener.local_addr()?.port();
    Ok((listener, port))
}

async fn or_any(attempt: std::io::Result<(TcpListener, u16)>) -> Result<(TcpListener, u16)> {
    match attempt {
        Ok(bound) => Ok(bound),
        Err(_) => listen(0)
            .await
            .map_err(|cause| Error::new(Reason::Io, format!("cannot listen on 127.0.0.1: {}", plain(&cause)))),
    }
}
