//! A pod's sandbox: its namespaces, its place in the network, and the runs of its containers.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use parking_lot::Mutex;
use rustix::process::Signal;
use tokio::net::TcpStream;

use super::bundle::Plan;
use super::container::{Container, Prepared, Stage};
use super::host::Host;
use super::namespaces::{Kind, Namespaces, Wanted};
use super::runc::Entrance;
use super::{mounts, warden};
use crate::plane::journal;
use crate::plane::node::NODE_ADDRESS;
use crate::plane::node::images::Unpacked;
use crate::plane::node::runtime::{ContainerSpec, Failure, Sandbox, SandboxSpec};
use crate::sys::files;

const RUNS_KEPT: usize = 2;

pub(super) struct Pod {
    host: Arc<Host>,
    pub(super) folder: PathBuf,
    /// Held through each change, so that a stop finds all that a start has made.
    turn: Arc<tokio::sync::Mutex<()>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// There while the sandbox is ready.
    namespaces: Option<Arc<Namespaces>>,
    /// Empty until it first is.
    address: String,
    containers: Vec<Arc<Container>>,
}

impl Pod {
    pub(super) fn new(host: &Arc<Host>, uid: &str) -> Self {
        let folder = host.folder.join(warden::PODS).join(uid);
        Self { host: host.clone(), folder, turn: Arc::default(), state: Mutex::default() }
    }

    pub(super) fn report(&self) -> Option<Sandbox> {
        let state = self.state.lock();
        (!state.address.is_empty()).then(|| Sandbox {
            address: state.address.clone(),
            ready: state.namespaces.is_some(),
            runs: state.containers.iter().map(|container| container.report()).collect(),
            inherited: 0,
        })
    }

    pub(super) fn containers(&self) -> Vec<Arc<Container>> {
        self.state.lock().containers.clone()
    }

    pub(super) fn entrance(&self) -> io::Result<Entrance> {
        Ok(Entrance { runc: self.host.runc.clone(), namespaces: self.namespaces()?, lifeline: warden::lifeline()? })
    }

    fn namespaces(&self) -> io::Result<Arc<Namespaces>> {
        self.state.lock().namespaces.clone().ok_or_else(|| io::Error::other("the pod's sandbox is not running"))
    }

    pub(super) async fn run(&self, sandbox: &SandboxSpec) -> Result<(), Failure> {
        let _turn = self.turn.lock().await;
        let Some(spec) = sandbox.pod.spec.as_ref().filter(|_| self.namespaces().is_err()) else { return Ok(()) };
        let network = self.host.network.as_ref().filter(|_| spec.host_network != Some(true));
        let kinds = [
            (Kind::User, self.host.rootless),
            (Kind::Ipc, spec.host_ipc != Some(true)),
            (Kind::Uts, spec.host_network != Some(true)),
            (Kind::Network, network.is_some()),
        ];
        let sysctls = spec.security_context.iter().flat_map(|context| context.sysctls.iter().flatten());
        let wanted = Wanted {
            kinds: kinds.into_iter().filter_map(|(kind, is_own)| is_own.then_some(kind)).collect(),
            sysctls: sysctls.map(|sysctl| (sysctl.name.clone(), sysctl.value.clone())).collect(),
            init: (spec.share_process_namespace == Some(true)).then(|| self.folder.join("empty")),
        };
        files::create_private_dir(wanted.init.as_ref().unwrap_or(&self.folder)).map_err(io::Error::other)?;
        mounts::write_shared_files(&self.folder, spec, &sandbox.hostname, network.is_some())?;
        let namespaces = Namespaces::new(wanted).await?;

        let mut address = NODE_ADDRESS.to_owned();
        if let Some((network, namespace)) = network.zip(namespaces.path(Kind::Network)) {
            // An earlier try may have been given up half-way.
            warden::detach(&self.folder, None).await;
            let mut attachment = network.attachment(&sandbox.pod);
            warden::note_attachment(&self.folder, &attachment).map_err(io::Error::other)?;
            let added = attachment.add(&namespace).await;
            warden::note_attachment(&self.folder, &attachment).map_err(io::Error::other)?;
            if added.is_err() {
                warden::detach(&self.folder, Some(&namespace)).await;
            }
            address = added?;
        }
        let mut state = self.state.lock();
        (state.namespaces, state.address) = (Some(Arc::new(namespaces)), address);
        Ok(())
    }

    pub(super) async fn start(
        self: Arc<Self>,
        sandbox: &SandboxSpec,
        spec: &ContainerSpec,
        image: &Unpacked,
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<()> {
        let turn = self.turn.clone().lock_owned().await;
        let entrance = self.entrance()?;
        if spec.attempt > 0 {
            self.check_network(&entrance.namespaces).await;
        }
        let (host, pod_folder, namespaces) = (&*self.host, &*self.folder, &*entrance.namespaces);
        let others = &self.containers();
        let prepared = Prepared::new(&Plan { host, sandbox, pod_folder, namespaces, spec, image, others })?;
        // In a task of its own, so that a container is on record even if the caller has left meanwhile.
        let recorded = tokio::spawn(async move {
            let (container, life) = prepared.start(entrance, on_exit).await;
            self.record(container);
            tokio::spawn(life);
            drop(turn);
        });
        Ok(recorded.await?)
    }

    /// A broken network may be why a container has to start again. Plugins also report faults that are none
    /// (portmap, of a pod without IPv6), so the answer is only logged.
    async fn check_network(&self, namespaces: &Namespaces) {
        if let Some((attachment, namespace)) = warden::attachment(&self.folder).zip(namespaces.path(Kind::Network))
            && let Err(failure) = attachment.check(&namespace).await
        {
            journal::error(failure);
        }
    }

    fn record(&self, container: Arc<Container>) {
        let containers = &mut self.state.lock().containers;
        let is_earlier = |other: &Arc<Container>| other.run.container == container.run.container;
        if containers.iter().filter(|other| is_earlier(other)).count() >= RUNS_KEPT
            && let Some(oldest) = containers.iter().position(is_earlier)
        {
            let _ = std::fs::remove_file(&containers.remove(oldest).log);
        }
        containers.push(container);
    }

    pub(super) async fn stop(&self) {
        let _turn = self.turn.lock().await;
        let containers = self.containers();
        join_all(containers.iter().map(|container| container.stop(Duration::ZERO))).await;
        let namespaces = self.namespaces().ok();
        if let Some((init, _)) = namespaces.as_ref().and_then(|namespaces| namespaces.init.as_ref()) {
            init.signal(Signal::KILL);
        }
        warden::detach(&self.folder, namespaces.as_ref().and_then(|it| it.path(Kind::Network)).as_deref()).await;
        self.state.lock().namespaces = None;
        join_all(containers.iter().map(|container| container.reached(Stage::Cleared))).await;
    }

    /// A server may listen on either loopback address, or only on the pod's own.
    pub(super) async fn connect(&self, port: u16) -> io::Result<TcpStream> {
        let (namespaces, own) = (self.namespaces()?, self.state.lock().address.parse::<IpAddr>().ok());
        let first = namespaces.connect((Ipv4Addr::LOCALHOST, port).into()).await;
        let others = [Some(Ipv6Addr::LOCALHOST.into()), own.filter(|own| !own.is_loopback())];
        for address in others.into_iter().flatten() {
            if first.is_err()
                && let Ok(stream) = namespaces.connect((address, port).into()).await
            {
                return Ok(stream);
            }
        }
        first
    }
}
