//! What the kubelet needs of a container runtime, in the shape of CRI: a sandbox for each pod, and containers in it.

pub(super) mod cri;
mod dns;
#[cfg_attr(not(target_os = "linux"), path = "oci/elsewhere.rs")]
pub(super) mod oci;
pub(super) mod sim;
mod spec;
mod state;

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use futures_util::future::BoxFuture;

pub(super) use spec::{ContainerSpec, ImageSource, Limits, Mount, SandboxSpec, Security};
pub(super) use state::{Exit, Image, Run, Sandbox, Usage};

use crate::model::kube::stream::{Connection, Stdio};
use crate::plane::apiserver::ApiError;

pub(super) type Call<'a, T> = BoxFuture<'a, Result<T, Failure>>;

/// Is given the uid of a pod.
pub(super) type Notify = Arc<dyn Fn(&str) + Send + Sync>;

/// What a runtime said, as it goes into a status message or an event.
#[derive(Clone, Debug)]
pub(super) struct Failure(pub(super) String);

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self(cause.to_string())
    }
}

impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        Self::internal(failure.0)
    }
}

/// Sandboxes are named by their pod's uid. Stopping or removing what is not there succeeds.
pub(super) trait Runtime: Send + Sync + 'static {
    /// The scheme of its containers' ids.
    fn name(&self) -> &'static str;

    /// As the node reports it: `name://version`.
    fn version(&self) -> String;

    /// `notify` is to be called whenever a container exits.
    fn on_change(&self, notify: Notify);

    /// The uids of those that this plane made, and of no others.
    fn sandboxes(&self) -> Call<'_, Vec<String>>;

    fn sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, Option<Sandbox>>;

    /// Does nothing if the pod has a sandbox that is ready.
    fn run_sandbox<'a>(&'a self, spec: &'a SandboxSpec) -> Call<'a, ()>;

    /// Kills what is left and frees the network. The exits are kept.
    fn stop_sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, ()>;

    fn remove_sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, ()>;

    /// The image, if it is cached.
    fn image<'a>(&'a self, source: &'a ImageSource) -> Call<'a, Option<Image>>;

    /// May be dropped half-way, when the pod is deleted.
    fn pull<'a>(&'a self, sandbox: &'a SandboxSpec, source: &'a ImageSource) -> Call<'a, Image>;

    /// Keeps this run and the one before. A command that cannot start is a run that exits 128 with `StartError`.
    fn start_container<'a>(&'a self, sandbox: &'a SandboxSpec, spec: &'a ContainerSpec) -> Call<'a, ()>;

    /// Sends the stop signal, and KILL after `grace`. Returns once the run has ended. May be dropped, and called anew.
    fn stop_container<'a>(&'a self, uid: &'a str, id: &'a str, grace: Duration) -> Call<'a, ()>;

    /// Returns the exit code. Dropping the call closes the command's streams, and may end it.
    fn exec<'a>(&'a self, uid: &'a str, id: &'a str, command: &'a [String], io: Stdio) -> Call<'a, i32>;

    /// For a probe or a hook: there is no input, the output may come only at the end, and dropping the call ends it.
    fn exec_unattended<'a>(&'a self, uid: &'a str, id: &'a str, command: &'a [String], io: Stdio) -> Call<'a, i32> {
        self.exec(uid, id, command, io)
    }

    fn attach<'a>(&'a self, uid: &'a str, id: &'a str, io: Stdio) -> Call<'a, ()>;

    /// Connects to a port inside the pod's network.
    fn connect<'a>(&'a self, uid: &'a str, port: u16) -> Call<'a, Connection>;

    fn usage<'a>(&'a self, uid: &'a str) -> Call<'a, Vec<Usage>>;
}
