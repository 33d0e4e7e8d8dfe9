//! The runtime's socket, seen through the label that marks what this plane made.

use std::path::Path;

use aws_lc_rs::digest::{SHA256, digest};
use tonic::{Code, Status};

use super::messages::{
    Container, ContainerFilter, ListContainers, ListPodSandbox, Map, PodSandbox, RemovePodSandbox, SandboxFilter,
    State, StopPodSandbox,
};
use crate::plane::node::grpc::{self, Channel, Rpc};
use crate::plane::node::runtime::Failure;

const PLANE: &str = "cairn.local/plane";
const POD: &str = "io.kubernetes.pod.uid";

pub(super) struct Client {
    pub(super) channel: Channel,
    plane: String,
}

impl From<Status> for Failure {
    fn from(status: Status) -> Self {
        Self(if status.code() == Code::Unknown { status.message().to_owned() } else { grpc::describe(&status) })
    }
}

impl Client {
    /// A plane is known by its folder, so the next one there also clears up after a plane whose state is gone.
    pub(super) fn new(channel: Channel, state_dir: &Path) -> Self {
        let folder = state_dir.canonicalize().unwrap_or_else(|_| state_dir.to_owned());
        let plane = hex::encode(&digest(&SHA256, folder.as_os_str().as_encoded_bytes()).as_ref()[..16]);
        Self { channel, plane }
    }

    /// What selects one pod's things, or all of the plane's.
    pub(super) fn labels(&self, pod: Option<&str>) -> Map {
        let labels = [Some((PLANE, self.plane.as_str())), pod.map(|uid| (POD, uid))];
        labels.into_iter().flatten().map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
    }

    /// `None` if what the request names is gone.
    pub(super) async fn if_there<R: Rpc>(&self, request: R) -> Result<Option<R::Reply>, Status> {
        match self.channel.call(request).await {
            Err(status) if status.code() == Code::NotFound => Ok(None),
            reply => reply.map(Some),
        }
    }

    /// Kills a sandbox's containers and frees its network.
    pub(super) async fn stop(&self, id: String) -> Result<(), Status> {
        self.if_there(StopPodSandbox { id }).await.map(drop)
    }

    pub(super) async fn remove(&self, id: String) -> Result<(), Status> {
        self.stop(id.clone()).await?;
        self.if_there(RemovePodSandbox { id }).await.map(drop)
    }

    /// Oldest first. A pod has several once one has died under it.
    pub(super) async fn sandboxes(&self, pod: Option<&str>) -> Result<Vec<PodSandbox>, Status> {
        let filter = Some(SandboxFilter { labels: self.labels(pod) });
        let mut found = self.channel.call(ListPodSandbox { filter }).await?.items;
        found.sort_by_key(|sandbox| sandbox.metadata.attempt);
        Ok(found)
    }

    /// Oldest first.
    pub(super) async fn containers(&self, pod: Option<&str>, state: Option<i32>) -> Result<Vec<Container>, Status> {
        let filter = ContainerFilter { state: state.map(|value| State { value }), labels: self.labels(pod) };
        let mut found = self.channel.call(ListContainers { filter }).await?.containers;
        found.sort_by_key(|container| container.created_at);
        Ok(found)
    }
}
