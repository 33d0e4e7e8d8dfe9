//! Listens on local ports and carries their connections to a pod, and to the next pod when that one goes.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use serde_json::Value;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Mutex, watch};

use super::collection_of;
use super::pods::{Candidates, fitness, is_leaving, is_running, pod_of};
use super::ports::Mapping;
use crate::client::kube::Kube;
use crate::error::{Error, Reason, Result, plain};
use crate::model::kube::loose::Loose;
use crate::model::kube::stream::Purpose;
use crate::model::kube::stream::forward::Forwarder;

/// Out of file descriptors, accepting again at once would only spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Where to listen.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Address {
    /// Both loopback addresses, or the one that this machine has.
    Localhost,
    Ip(IpAddr),
}

pub(crate) enum Event {
    /// Someone connected to this local port.
    Connection(u16),
    /// That connection failed; the others go on.
    Failed(u16, Error),
    /// This pod has gone, and connections wait for the next.
    Lost(String),
    /// New connections go to this pod.
    Moved(String),
}

pub(crate) struct Listener {
    pub(crate) local: SocketAddr,
    /// The first pod's port. The next may have another under the same name.
    pub(crate) remote: u16,
    socket: TcpListener,
    mapping: Mapping,
}

/// Dropping it closes its ports and connections.
pub(crate) struct Forward {
    pub(crate) listeners: Vec<Listener>,
    kube: Arc<Kube>,
    object: Value,
    patience: Duration,
    pod: watch::Sender<Option<Arc<Value>>>,
    /// The stream that connections share, and the pod that it leads to.
    shared: Mutex<Option<(Arc<Value>, Arc<Forwarder>)>>,
}

impl Forward {
    /// `object` is a pod, a workload or a service. `patience` is for a running pod, now and whenever one goes.
    pub(crate) async fn start(
        kube: Arc<Kube>,
        object: Value,
        mappings: &[Mapping],
        addresses: &[Address],
        patience: Duration,
    ) -> Result<Self> {
        let pod = Arc::new(pod_of(&kube, &object, patience).await?);
        if !is_running(&pod) {
            let phase = pod["status"]["phase"].text();
            let message = format!("unable to forward port because pod is not running. Current status={phase}");
            return Err(Error::new(Reason::Failed, message).hint(format!("see `cairn why {}`", pod.label())));
        }
        let mut listeners = Vec::new();
        for mapping in mappings {
            let (mut port, remote) = mapping.resolve(&object, &pod)?;
            for address in addresses {
                for (local, socket) in listen(*address, &mut port).await? {
                    listeners.push(Listener { local, remote, socket, mapping: mapping.clone() });
                }
            }
        }
        let current = watch::Sender::new(Some(pod.clone()));
        let forward = Self { listeners, kube, object, patience, pod: current, shared: Mutex::default() };
        // So that a refusal comes now, and not with the first connection.
        if let Some(first) = forward.listeners.first() {
            forward.stream_to(&pod, first.remote).await?;
        }
        Ok(forward)
    }

    /// Where new connections go.
    pub(crate) fn pod_name(&self) -> Option<String> {
        self.pod.borrow().as_ref().map(|pod| pod.name().to_owned())
    }

    /// Ends only when no pod is left.
    pub(crate) async fn run(&self, tell: &(dyn Fn(Event) + Sync)) -> Error {
        let arrivals = (0..self.listeners.len()).map(|at| {
            stream::poll_fn(move |cx| self.listeners[at].socket.poll_accept(cx).map(|arrival| Some((at, arrival))))
        });
        let (mut arrivals, mut connections) = (stream::select_all(arrivals), stream::FuturesUnordered::new());
        let mut following = std::pin::pin!(self.follow(tell));
        loop {
            tokio::select! {
                error = &mut following => return error.context("lost connection to pod"),
                Some(()) = connections.next() => {}
                Some((at, arrival)) = arrivals.next() => match arrival {
                    Ok((socket, _)) => connections.push(self.serve(&self.listeners[at], socket, tell)),
                    Err(_) => tokio::time::sleep(ACCEPT_PAUSE).await,
                },
            }
        }
    }

    async fn serve(&self, listener: &Listener, socket: TcpStream, tell: &(dyn Fn(Event) + Sync)) {
        tell(Event::Connection(listener.local.port()));
        // Only slower without it.
        let _ = socket.set_nodelay(true);
        if let Err(error) = self.carry(&listener.mapping, socket).await {
            tell(Event::Failed(listener.local.port(), error));
        }
    }

    async fn carry(&self, mapping: &Mapping, socket: TcpStream) -> Result<()> {
        let pod = self.pod.subscribe().wait_for(Option::is_some).await.ok().and_then(|pod| pod.clone());
        let Some(pod) = pod else { return Ok(()) };
        let (_, port) = mapping.resolve(&self.object, &pod)?;
        self.stream_to(&pod, port).await?.carry(port, socket).await.map_err(|cause| Error::new(Reason::Server, cause))
    }

    async fn stream_to(&self, pod: &Arc<Value>, port: u16) -> Result<Arc<Forwarder>> {
        let mut shared = self.shared.lock().await;
        if let Some((_, stream)) = shared.as_ref().filter(|(to, stream)| Arc::ptr_eq(to, pod) && stream.is_reusable()) {
            return Ok(stream.clone());
        }
        let call = collection_of(pod).get_part(pod.name(), "portforward")?.query("ports", port);
        let (connection, protocol) = self.kube.upgrade(&call, Purpose::Forward).await?;
        let stream = Arc::new(Forwarder::start(connection, protocol).await);
        *shared = stream.is_reusable().then(|| (pod.clone(), stream.clone()));
        Ok(stream)
    }

    async fn follow(&self, tell: &(dyn Fn(Event) + Sync)) -> Error {
        let mut pods = match Candidates::of(&self.kube, &self.object) {
            Ok(pods) => pods,
            Err(error) => return error,
        };
        loop {
            if let Err(error) = pods.changed().await {
                // One may be allowed to forward and not to watch.
                self.kube.warn(format!("cannot follow the pods, so this one stays the target: {}", error.message));
                return std::future::pending().await;
            }
            let current = self.pod.borrow().clone().unwrap_or_default();
            let now = pods.latest(&current).filter(|pod| is_running(pod));
            let next = match (now, pods.best()) {
                (Some(now), Some(best)) if is_leaving(now) && fitness(best) > fitness(now) => best.clone(),
                (Some(_), _) => continue,
                (None, Some(best)) => best.clone(),
                (None, None) => {
                    self.pod.send_replace(None);
                    tell(Event::Lost(current.name().to_owned()));
                    match pods.next_running(self.patience).await {
                        Ok(pod) => pod,
                        Err(error) => return error,
                    }
                }
            };
            let name = next.name().to_owned();
            self.pod.send_replace(Some(Arc::new(next)));
            tell(Event::Moved(name));
        }
    }
}

/// A `port` of zero becomes the one that the system chose.
async fn listen(address: Address, port: &mut u16) -> Result<Vec<(SocketAddr, TcpListener)>> {
    let ips = match address {
        Address::Localhost => vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
        Address::Ip(ip) => vec![ip],
    };
    let mut bound = Vec::new();
    for (at, &ip) in ips.iter().enumerate() {
        let wanted = SocketAddr::new(ip, *port);
        match TcpListener::bind(wanted).await.and_then(|socket| Ok((socket.local_addr()?, socket))) {
            Ok((local, socket)) => {
                *port = local.port();
                bound.push((local, socket));
            }
            Err(cause)
                if !bound.is_empty() || (cause.kind() == io::ErrorKind::AddrNotAvailable && at + 1 < ips.len()) => {}
            Err(cause) => {
                let message = format!("unable to listen on {wanted}: {}", plain(&cause));
                return Err(
                    Error::new(Reason::Io, message).hint("choose another local port, or any free one with :PORT")
                );
            }
        }
    }
    Ok(bound)
}
