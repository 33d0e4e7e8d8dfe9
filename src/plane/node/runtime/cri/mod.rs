//! A runtime that speaks CRI v1, such as containerd. It keeps no state of its own, so a plane adopts what still runs.

mod client;
mod config;
mod exits;
mod lifecycle;
mod messages;
mod orphans;
mod streams;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tonic::Code;

use super::{Call, ContainerSpec, Failure, Image, ImageSource, Notify, Runtime, Sandbox, SandboxSpec, Usage};
use crate::error::{Error, Reason, Result};
use crate::model::kube::stream::{Connection, Stdio};
use crate::plane::node::grpc::{Channel, Endpoint};
use client::Client;
use exits::Exits;
use messages::{ExecSync, ImageSpec, ImageStatus, ListContainerStats, Login, PullImage, StatsFilter, StopContainer};
pub(in crate::plane::node) use orphans::remove_orphans;

/// In the state folder: where subPaths are mounted while their container starts.
const PINS: &str = "pinned";
const GREETING_PATIENCE: Duration = Duration::from_secs(10);
/// For a pull, a hook, and a stop beyond its grace period. The kubelet drops a call that it no longer wants.
const LONG_PATIENCE: Duration = Duration::from_secs(24 * 3600);

pub(in crate::plane::node) struct Cri {
    client: Arc<Client>,
    name: &'static str,
    version: String,
    cgroup_parent: &'static str,
    pins: PathBuf,
    exits: Arc<Exits>,
    _watching: JoinSet<()>,
}

impl Cri {
    pub(in crate::plane::node) async fn connect(state_dir: &Path, endpoint: &Endpoint) -> Result<Self> {
        let (channel, unusable) = (Channel::to(endpoint), |status: tonic::Status| unusable(endpoint, &status));
        let runtime = channel.call_within(GREETING_PATIENCE, messages::Version {}).await.map_err(unusable)?;
        let status =
            channel.call_within(GREETING_PATIENCE, messages::Status { verbose: true }).await.map_err(unusable)?;
        // Under systemd's cgroups, runc refuses a pod that is in no slice.
        let uses_systemd = status.info.get("config").is_some_and(|config| config.contains(r#""SystemdCgroup":true"#));
        orphans::note(state_dir, endpoint)?;
        let (client, exits) = (Arc::new(Client::new(channel, state_dir)), Arc::<Exits>::default());
        let mut watching = JoinSet::new();
        watching.spawn(exits.clone().watch(client.clone()));
        Ok(Self {
            client,
            name: ["containerd", "cri-o"].into_iter().find(|known| *known == runtime.name).unwrap_or("cri"),
            version: format!("{}://{}", runtime.name, runtime.version),
            cgroup_parent: if uses_systemd { "system.slice" } else { "" },
            pins: state_dir.join(PINS),
            exits,
            _watching: watching,
        })
    }

    /// `name` is an id, or the reference by which the image was asked for.
    async fn cached(&self, name: &str, reference: &str) -> Result<Option<Image>, Failure> {
        let report = self.client.channel.call(ImageStatus { image: ImageSpec { image: name.to_owned() } }).await?;
        Ok(report.image.map(|image| {
            // The same image may be cached under another project's name too.
            let is_asked_for = |digest: &&String| {
                let repository = digest.split('@').next().unwrap_or_default();
                reference.strip_prefix(repository).is_some_and(|rest| rest.is_empty() || rest.starts_with([':', '@']))
            };
            Image {
                digest: image.repo_digests.iter().find(is_asked_for).unwrap_or(&image.id).clone(),
                user: image.uid.map_or(image.username, |uid| uid.value.to_string()),
                size: image.size,
                id: image.id,
            }
        }))
    }
}

fn unusable(endpoint: &Endpoint, status: &tonic::Status) -> Error {
    if status.code() == Code::Unimplemented {
        return Error::config(format!("{endpoint} does not serve CRI v1"))
            .hint("it takes containerd 1.6 or later, with `cri` not among the disabled_plugins of its config.toml");
    }
    Error::new(Reason::Unreachable, format!("cannot use the container runtime: {}", status.message()))
        .hint("install and start containerd, run as a user who may open its socket, and name that with --cri-endpoint")
}

impl Runtime for Cri {
    fn name(&self) -> &'static str {
        self.name
    }

    fn version(&self) -> String {
        self.version.clone()
    }

    fn on_change(&self, notify: Notify) {
        self.exits.notify.get_or_init(|| notify);
    }

    fn sandboxes(&self) -> Call<'_, Vec<String>> {
        Box::pin(async {
            let all = self.client.sandboxes(None).await?.into_iter().map(|sandbox| sandbox.metadata.uid);
            Ok(all.collect::<std::collections::BTreeSet<_>>().into_iter().collect())
        })
    }

    fn sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, Option<Sandbox>> {
        Box::pin(self.report(uid))
    }

    fn run_sandbox<'a>(&'a self, spec: &'a SandboxSpec) -> Call<'a, ()> {
        Box::pin(self.ensure_sandbox(spec))
    }

    fn stop_sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, ()> {
        Box::pin(self.end_sandboxes(uid, false))
    }

    fn remove_sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, ()> {
        Box::pin(self.end_sandboxes(uid, true))
    }

    fn image<'a>(&'a self, source: &'a ImageSource) -> Call<'a, Option<Image>> {
        Box::pin(self.cached(&source.reference, &source.reference))
    }

    fn pull<'a>(&'a self, _: &'a SandboxSpec, source: &'a ImageSource) -> Call<'a, Image> {
        Box::pin(async {
            let login = source.login.as_ref();
            let auth = login.map(|(user, secret)| Login { username: user.clone(), password: secret.expose().into() });
            let request = PullImage { image: ImageSpec { image: source.reference.clone() }, auth };
            let pulled = self.client.channel.call_within(LONG_PATIENCE, request).await?;
            let image = self.cached(&pulled.id, &source.reference).await?;
            image.ok_or_else(|| Failure("the image was removed as soon as it was pulled".into()))
        })
    }

    fn start_container<'a>(&'a self, sandbox: &'a SandboxSpec, spec: &'a ContainerSpec) -> Call<'a, ()> {
        Box::pin(self.start(sandbox, spec))
    }

    fn stop_container<'a>(&'a self, _: &'a str, id: &'a str, grace: Duration) -> Call<'a, ()> {
        Box::pin(async move {
            // More would overflow the runtime's nanoseconds.
            let seconds = grace.as_millis().div_ceil(1000).min(u32::MAX.into()) as i64;
            let request = StopContainer { id: id.to_owned(), seconds };
            match self.client.channel.call_within(grace.saturating_add(LONG_PATIENCE), request).await {
                Err(status) if status.code() != Code::NotFound => Err(status.into()),
                _ => Ok(()),
            }
        })
    }

    fn exec<'a>(&'a self, _: &'a str, id: &'a str, command: &'a [String], io: Stdio) -> Call<'a, i32> {
        Box::pin(self.client.exec(id, command, io))
    }

    /// containerd lets a streamed command run on when its client has gone.
    fn exec_unattended<'a>(&'a self, _: &'a str, id: &'a str, command: &'a [String], io: Stdio) -> Call<'a, i32> {
        Box::pin(async move {
            let request = ExecSync { container_id: id.to_owned(), command: command.to_vec() };
            let executed = self.client.channel.call_within(LONG_PATIENCE, request).await?;
            for (listener, output) in [(io.stdout, executed.stdout), (io.stderr, executed.stderr)] {
                if let Some(listener) = listener {
                    // Nobody has to listen.
                    let _ = listener.send(output.into()).await;
                }
            }
            Ok(executed.exit_code)
        })
    }

    fn attach<'a>(&'a self, _: &'a str, id: &'a str, io: Stdio) -> Call<'a, ()> {
        Box::pin(self.client.attach(id, io))
    }

    fn connect<'a>(&'a self, uid: &'a str, port: u16) -> Call<'a, Connection> {
        Box::pin(async move { self.client.forward(self.ready_sandbox(uid).await?.id, port).await })
    }

    fn usage<'a>(&'a self, uid: &'a str) -> Call<'a, Vec<Usage>> {
        Box::pin(async move {
            let filter = StatsFilter { labels: self.client.labels(Some(uid)) };
            let all = self.client.channel.call(ListContainerStats { filter }).await?.stats;
            // A container that has ended has no readings.
            let usage = |stats: messages::Stats| {
                Some(Usage {
                    container: stats.attributes.metadata.name,
                    cpu_nanoseconds: stats.cpu?.amount.value,
                    memory_bytes: stats.memory?.amount.value,
                })
            };
            Ok(all.into_iter().filter_map(usage).collect())
        })
    }
}
