//! Carries out a probe or a hook: a command in the container, or a call to the pod's address.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::{BodyExt, Full, Limited};
use hyper_util::rt::{TokioExecutor, TokioIo};
use k8s_openapi::api::core::v1::{ContainerPort, ExecAction, GRPCAction, HTTPGetAction, Probe};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use prost::Message;
use tokio::net::TcpStream;
use tokio::sync::mpsc;

use super::Kubelet;
use super::errand::{Errand, Pace};
use super::slot::Slot;
use super::turn::{Turn, after};
use crate::error::plain;
use crate::informer::Watched;
use crate::model::kube::stream::{QUEUE, Stdio};
use crate::plane::apiserver::KUBERNETES_VERSION;
use crate::plane::calls;
use crate::plane::node::runtime::Runtime;
use crate::plane::node::runtime::sim::Hook;
use crate::sys::tls::TlsSettings;

const LONGEST_OUTPUT: usize = 10 << 10;

type Outcome<T = ()> = Result<T, String>;

/// A running container.
struct Target {
    kubelet: Arc<Kubelet>,
    runtime: Arc<dyn Runtime>,
    uid: String,
    id: String,
    address: Option<IpAddr>,
    ports: Vec<ContainerPort>,
}

#[derive(Message)]
struct HealthRequest {
    #[prost(string, tag = "1")]
    service: String,
}

#[derive(Message)]
struct HealthAnswer {
    #[prost(int32, tag = "1")]
    status: i32,
}

impl Turn<'_> {
    pub(super) fn probe(&self, slot: &Slot<'_>, probe: &Probe) -> Errand<Outcome> {
        let (target, probe) = (self.target(slot), probe.clone());
        let patience = Duration::from_secs(probe.timeout_seconds.unwrap_or(1).max(1).unsigned_abs().into());
        self.errand(Pace::Busy, "a probe", async move {
            let answer = tokio::time::timeout(patience, target.probe(&probe)).await;
            answer.unwrap_or_else(|_| Err(format!("timed out after {patience:?}")))
        })
    }

    /// `None` if the container has no such hook.
    pub(super) fn hook(&self, slot: &Slot<'_>, hook: Hook) -> Option<Errand<Outcome>> {
        let hooks = slot.spec.lifecycle.as_ref()?;
        let handler = match hook {
            Hook::PostStart => hooks.post_start.clone()?,
            Hook::PreStop => hooks.pre_stop.clone()?,
        };
        if self.is_simulated() {
            let failure = self.kubelet.sim.hook(self.pod.uid(), slot.run_id(), hook).err()?;
            return Some(self.errand(Pace::Busy, "a hook", async { Err(failure) }));
        }
        let (target, now) = (self.target(slot), self.now);
        Some(self.errand(Pace::Patient, "a hook", async move {
            if let Some(exec) = &handler.exec {
                target.exec(exec).await
            } else if let Some(get) = &handler.http_get {
                // Any answer shows that the hook was delivered.
                target.get(get, "kube-lifecycle").await.map(drop)
            } else if let Some(sleep) = &handler.sleep {
                target.kubelet.clock.sleep_until(after(now, sleep.seconds)).await;
                Ok(())
            } else {
                Err("a hook takes exec, httpGet or sleep".to_owned())
            }
        }))
    }

    fn target(&self, slot: &Slot<'_>) -> Target {
        Target {
            kubelet: self.kubelet.clone(),
            runtime: self.runtime.clone(),
            uid: self.pod.uid().to_owned(),
            id: slot.run_id().to_owned(),
            address: self.address().and_then(|address| address.parse().ok()),
            ports: slot.spec.ports.clone().unwrap_or_default(),
        }
    }
}

impl Target {
    async fn probe(&self, probe: &Probe) -> Outcome {
        if let Some(exec) = &probe.exec {
            self.exec(exec).await
        } else if let Some(get) = &probe.http_get {
            match self.get(get, "kube-probe").await? {
                200..400 => Ok(()),
                code => Err(format!("HTTP probe failed with statuscode: {code}")),
            }
        } else if let Some(tcp) = &probe.tcp_socket {
            dial(self.socket(tcp.host.as_deref(), &tcp.port)?).await.map(drop)
        } else if let Some(grpc) = &probe.grpc {
            self.check_health(grpc).await
        } else {
            Err("the probe has no handler".to_owned())
        }
    }

    async fn exec(&self, action: &ExecAction) -> Outcome {
        let (command, (sender, mut chunks)) = (action.command.as_deref().unwrap_or_default(), mpsc::channel(QUEUE));
        let io = Stdio { stdout: Some(sender.clone()), stderr: Some(sender), ..Stdio::default() };
        let (mut running, mut output) = (self.runtime.exec_unattended(&self.uid, &self.id, command, io), Vec::new());
        let mut keep = |chunk: Bytes| output.extend(chunk.iter().take(LONGEST_OUTPUT - output.len()));
        let code = loop {
            tokio::select! {
                code = &mut running => break code.map_err(|failure| failure.0)?,
                Some(chunk) = chunks.recv() => keep(chunk),
            }
        };
        std::iter::from_fn(|| chunks.try_recv().ok()).for_each(keep);
        match (code, String::from_utf8_lossy(&output).trim()) {
            (0, _) => Ok(()),
            (_, "") => Err(format!("command {:?} exited with {code}", command.join(" "))),
            (_, output) => Err(output.to_owned()),
        }
    }

    /// Returns the status.
    async fn get(&self, action: &HTTPGetAction, agent: &str) -> Outcome<u16> {
        let socket = self.socket(action.host.as_deref(), &action.port)?;
        let scheme = if action.scheme.as_deref() == Some("HTTPS") { "https" } else { "http" };
        let url = format!("{scheme}://{socket}/{}", action.path.as_deref().unwrap_or_default().trim_start_matches('/'));
        let new_client = || calls::client(TlsSettings { insecure: true, ..TlsSettings::default() });
        let mut request = self.kubelet.prober.get_or_init(new_client).clone()?.get(&url);
        let own = action.http_headers.as_deref().unwrap_or_default();
        let agent = format!("{agent}/{}", KUBERNETES_VERSION.trim_start_matches('v'));
        let usual = [("User-Agent", agent.as_str()), ("Accept", "*/*"), ("Connection", "close")];
        let usual = usual.into_iter().filter(|(name, _)| !own.iter().any(|it| it.name.eq_ignore_ascii_case(name)));
        for (name, value) in usual.chain(own.iter().map(|it| (it.name.as_str(), it.value.as_str()))) {
            request = request.header(name, value);
        }
        let response = request.send().await.map_err(|cause| format!("Get {url:?}: {}", calls::cause(cause)))?;
        Ok(response.status().as_u16())
    }

    async fn check_health(&self, action: &GRPCAction) -> Outcome {
        const SERVING: i32 = 1;
        /// A flag and a length.
        const FRAME_HEAD: usize = 5;
        let socket = self.socket(None, &IntOrString::Int(action.port))?;
        let message = HealthRequest { service: action.service.clone().unwrap_or_default() }.encode_to_vec();
        let frame = [&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat();
        let request = http::Request::post(format!("http://{socket}/grpc.health.v1.Health/Check"))
            .header("content-type", "application/grpc")
            .header("te", "trailers");
        let stream = TokioIo::new(dial(socket).await?);
        let exchange = async {
            let (mut sender, connection) = hyper::client::conn::http2::handshake(TokioExecutor::new(), stream).await?;
            // It ends when the sender is dropped.
            tokio::spawn(connection);
            let response = sender.send_request(request.body(Full::new(Bytes::from(frame)))?).await?;
            let body = Limited::new(response.into_body(), LONGEST_OUTPUT).collect().await?;
            Ok::<_, Box<dyn std::error::Error + Send + Sync>>(body.to_bytes())
        };
        let body = exchange.await.map_err(|cause| format!("health rpc failed: {cause}"))?;
        match body.get(FRAME_HEAD..).map(HealthAnswer::decode) {
            Some(Ok(HealthAnswer { status: SERVING })) => Ok(()),
            Some(Ok(_)) => Err("service unhealthy (responded with \"NOT_SERVING\")".to_owned()),
            _ => Err("health rpc failed: the server does not know the service, or grpc.health.v1".to_owned()),
        }
    }

    /// Only the pod's own: with any other host, a pod could have the plane call what the pod itself cannot reach.
    fn socket(&self, host: Option<&str>, port: &IntOrString) -> Outcome<SocketAddr> {
        let address = self.address.ok_or("the pod has no address")?;
        let is_own = |host: &str| host.parse() == Ok(address) || (host == "localhost" && address.is_loopback());
        if let Some(host) = host.filter(|host| !host.is_empty() && !is_own(host)) {
            return Err(format!("host {host:?} is not the pod's own address, and this node calls no other"));
        }
        let number = match port {
            IntOrString::Int(number) => *number,
            IntOrString::String(name) => {
                let named = self.ports.iter().find(|port| port.name.as_ref() == Some(name));
                named.ok_or_else(|| format!("the container has no port named {name:?}"))?.container_port
            }
        };
        Ok((address, u16::try_from(number).map_err(|_| format!("invalid port number: {number}"))?).into())
    }
}

async fn dial(socket: SocketAddr) -> Outcome<TcpStream> {
    TcpStream::connect(socket).await.map_err(|cause| format!("dial tcp {socket}: {}", plain(&cause)))
}
