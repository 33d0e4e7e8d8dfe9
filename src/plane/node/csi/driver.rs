//! A driver's socket, and what it says of itself.

use tokio::sync::OnceCell;
use tonic::Status;

use super::messages::{
    Capabilities, ControllerGetCapabilities, GetPluginCapabilities, NodeGetCapabilities, NodeGetInfo, NodeInfo, can,
};
use crate::plane::node::grpc::Channel;

pub(super) struct Driver {
    pub(super) channel: Channel,
    profile: OnceCell<Profile>,
}

pub(super) struct Profile {
    pub(super) controller: Capabilities,
    pub(super) node: Capabilities,
    pub(super) info: NodeInfo,
}

impl Driver {
    pub(super) fn new(channel: Channel) -> Self {
        Self { channel, profile: OnceCell::new() }
    }

    pub(super) async fn profile(&self) -> Result<&Profile, Status> {
        let ask = async || {
            let channel = &self.channel;
            let controller = if channel.call(GetPluginCapabilities {}).await?.has(can::CONTROL) {
                channel.call(ControllerGetCapabilities {}).await?
            } else {
                Capabilities::default()
            };
            let node = channel.call(NodeGetCapabilities {}).await?;
            Ok(Profile { controller, node, info: channel.call(NodeGetInfo {}).await? })
        };
        self.profile.get_or_try_init(|| Box::pin(ask())).await
    }
}
