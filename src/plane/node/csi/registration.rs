//! Adds the driver at `--csi-endpoint`, with the objects by which a cluster knows one.

use std::time::Duration;

use k8s_openapi::api::core::v1::Node;
use k8s_openapi::api::storage::v1::{CSIDriver, CSINode};
use serde_json::{Value, json};

use super::driver::{Driver, Profile};
use super::messages::{GetPluginInfo, can};
use super::{Volumes, is_built_in};
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, Part};
use crate::plane::controllers::Typed;
use crate::plane::node::NODE_NAME;
use crate::plane::node::grpc::{Channel, Endpoint};

const PATIENCE: Duration = Duration::from_secs(10);
/// On the CSINode: the entry that is ours to remove.
const ADDED: &str = "cairn.local/csi-driver";

impl Volumes {
    /// Comes after the node's own registration.
    pub(in crate::plane::node) async fn register(&self, endpoint: Option<&Endpoint>) -> Result<()> {
        let Some(endpoint) = endpoint else { return Ok(self.list_on_node(None).await?) };
        let unusable = |status: tonic::Status| {
            Error::new(Reason::Unreachable, format!("cannot use the CSI driver: {}", status.message()))
                .hint("start a driver with CSI v1's identity and node services there, or leave out --csi-endpoint")
        };
        let driver = Driver::new(Channel::to(endpoint));
        let name = driver.channel.call_within(PATIENCE, GetPluginInfo {}).await.map_err(unusable)?.name;
        if is_built_in(&name) {
            return Err(Error::config(format!("the driver at {endpoint} is named {name}, as the built-in one is")));
        }
        let described = self.describe(&name, driver.profile().await.map_err(unusable)?).await;
        described.map_err(|cause| Error::from(cause).context(format_args!("cannot add the driver at {endpoint}")))?;
        self.added.get_or_init(|| (name, driver));
        Ok(())
    }

    async fn describe(&self, name: &str, profile: &Profile) -> ApiResult<()> {
        let segments = profile.info.topology.clone().unwrap_or_default().segments;
        let mut entry = json!({"name": name, "nodeID": profile.info.node_id});
        entry.set("topologyKeys", (!segments.is_empty()).then(|| segments.keys().cloned().collect::<Vec<_>>()));
        entry.set("allocatable", (profile.info.max_volumes > 0).then(|| json!({"count": profile.info.max_volumes})));
        self.list_on_node(Some(entry)).await?;

        let (drivers, nodes) = (Api::<CSIDriver>::new(&self.registry), Api::<Node>::new(&self.registry));
        if !drivers.exists("", name) {
            let spec = json!({"attachRequired": profile.controller.has(can::ATTACH)});
            drivers.create("", json!({"metadata": {"name": name}, "spec": spec})).await?;
        }
        if let Some(node) = nodes.get("", NODE_NAME)? {
            let label = |node: &mut Value| {
                segments.iter().for_each(|(key, value)| node["metadata"]["labels"].set(key, value.as_str()));
            };
            nodes.managed_by("kubelet").edit(&node, Part::Main, label).await?;
        }
        Ok(())
    }

    /// Puts `entry` in the place of an earlier start's.
    async fn list_on_node(&self, entry: Option<Value>) -> ApiResult<()> {
        let nodes = Api::<CSINode>::new(&self.registry).managed_by("kubelet");
        let (node, name) = (nodes.get("", NODE_NAME)?, entry.as_ref().map(|entry| entry.text("name")));
        let earlier = node.as_deref().and_then(|node| node.annotation(ADDED));
        let list = |node: &mut Value| {
            node["metadata"]["annotations"].set(ADDED, name);
            node["spec"].keep("drivers", |driver| ![earlier, name].contains(&Some(driver.text("name"))));
            entry.iter().for_each(|entry| node["spec"].append("drivers", entry.clone()));
        };
        match &node {
            _ if earlier.or(name).is_none() => Ok(()),
            Some(node) => nodes.edit(node, Part::Main, list).await.map(drop),
            None => {
                let mut node = json!({"metadata": {"name": NODE_NAME}});
                list(&mut node);
                nodes.create("", node).await.map(drop)
            }
        }
    }
}
