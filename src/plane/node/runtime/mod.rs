//! What the kubelet needs of a container runtime, in the shape of CRI: a sandbox for each pod, and containers in it.

pub(super) mod sim;

use futures_util::stream::BoxStream;
use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Container, Pod};

use crate::plane::apiserver::ApiResult;

#[derive(Clone)]
pub(super) struct Sandbox {
    pub(super) address: String,
    /// The latest run of each container that has had one.
    pub(super) runs: Vec<Run>,
}

#[derive(Clone)]
pub(super) struct Run {
    pub(super) container: String,
    pub(super) id: String,
    pub(super) image: String,
    /// How many runs came before.
    pub(super) attempt: i32,
    pub(super) started: Timestamp,
    pub(super) exit: Option<Exit>,
}

#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub(super) code: i32,
    pub(super) at: Timestamp,
}

pub(super) struct LogLine {
    pub(super) at: Timestamp,
    pub(super) text: String,
}

pub(super) struct Log {
    pub(super) so_far: Vec<LogLine>,
    /// Ends when the container does.
    pub(super) to_come: BoxStream<'static, LogLine>,
}

impl Sandbox {
    pub(super) fn run_of(&self, container: &str) -> Option<&Run> {
        self.runs.iter().find(|run| run.container == container)
    }
}

/// Sandboxes are named by their pod's uid.
pub(super) trait Runtime: Send + Sync + 'static {
    /// As the node reports it: `name://version`.
    fn version(&self) -> String;

    fn sandbox(&self, uid: &str) -> impl Future<Output = ApiResult<Option<Sandbox>>> + Send;

    /// Does nothing if the pod has its sandbox.
    fn run_sandbox(&self, pod: &Pod) -> impl Future<Output = ApiResult<()>> + Send;

    /// Replaces the container's earlier run, if it had one.
    fn start_container(&self, pod: &Pod, container: &Container) -> impl Future<Output = ApiResult<()>> + Send;

    /// Ends every container, and keeps their exits and logs.
    fn stop_sandbox(&self, uid: &str) -> impl Future<Output = ApiResult<()>> + Send;

    fn remove_sandbox(&self, uid: &str) -> impl Future<Output = ApiResult<()>> + Send;

    /// `None` if the container has not run.
    fn log(&self, uid: &str, container: &str) -> Option<Log>;
}
