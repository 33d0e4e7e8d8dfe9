//! The simulated nodes beside `local`. Their Node objects say all there is to know, so snapshots and restarts keep them.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::try_join_all;
use k8s_openapi::api::core::v1::Node;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{NODE_NAME, registration};
use crate::error::{Error, Result};
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, Part, Registry};
use crate::plane::controllers::Typed;
use crate::plane::store::{Reader, Record};

const SIMULATED: &str = "cairn.local/simulated";
pub(in crate::plane) const FAILED: &str = "cairn.local/failed";
pub(crate) const ZONE: &str = "topology.kubernetes.io/zone";
const RUNTIME: &str = "sim://simulated";
const MOST_NODES: i64 = 1000;

#[derive(Clone, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FleetOptions {
    /// Start with this many nodes: local, and the simulated node-2, node-3 and so on [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_NODES))]
    nodes: Option<u16>,

    /// Put those nodes in these zones, in turn
    #[arg(long, value_name = "ZONE,...", value_delimiter = ',', value_parser = zone, requires = "nodes")]
    zones: Vec<String>,
}

/// How a node differs from the usual one.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Shape {
    pub(crate) capacity: BTreeMap<String, String>,
    pub(crate) labels: BTreeMap<String, String>,
    pub(crate) taints: Vec<Value>,
}

/// How many of `--nodes` have been made, so that a restart or a restore does not bring a removed one back.
#[derive(Serialize, Deserialize)]
struct Seeded {
    nodes: u16,
}

impl Record for Seeded {
    const PREFIX: &'static str = "/plane/nodes";

    fn id(&self) -> String {
        String::new()
    }
}

pub(crate) fn zone(text: &str) -> Result<String, String> {
    match text {
        "" => Err("a zone needs a name".to_owned()),
        _ => names::label_value(text).map(|()| text.to_owned()),
    }
}

pub(in crate::plane) fn is_simulated(node: &Node) -> bool {
    node.annotation(SIMULATED) == Some("true")
}

/// Whether the plane is its kubelet. Any other was made through the API, and has none or one of the user's.
pub(in crate::plane) fn is_own(node: &Node) -> bool {
    node.name() == NODE_NAME || is_simulated(node)
}

pub(in crate::plane) fn has_failed(node: &Node) -> bool {
    node.annotation(FAILED) == Some("true")
}

pub(in crate::plane) fn is_served(node: &Node) -> bool {
    is_own(node) && !has_failed(node)
}

/// `local` is the first.
pub(in crate::plane) fn numbered(number: usize) -> String {
    format!("node-{number}")
}

pub(in crate::plane) async fn add(registry: &Arc<Registry>, name: &str, shape: &Shape) -> ApiResult<()> {
    let mut node = registration::new_node(name, RUNTIME, &shape.capacity, registry.clock.now());
    node["metadata"]["annotations"].set(SIMULATED, "true");
    shape.labels.iter().for_each(|(key, value)| node["metadata"]["labels"].set(key, value.as_str()));
    shape.taints.iter().for_each(|taint| node["spec"].append("taints", taint.clone()));
    Api::<Node>::new(registry).managed_by("kubelet").create("", node).await.map(drop)
}

impl FleetOptions {
    /// Makes those of `--nodes` that this state has never had. `local` is there by now.
    pub(in crate::plane) async fn seed(&self, registry: &Arc<Registry>) -> Result<()> {
        let Some(wanted) = self.nodes else { return Ok(()) };
        let made = registry.store.record::<Seeded>("").map_or(0, |seeded| seeded.nodes);
        if made >= wanted {
            return Ok(());
        }
        try_join_all((made..wanted).map(|index| self.seed_one(registry, index.into()))).await?;
        let saved = registry.store.transact(|tx| {
            tx.save(&Seeded { nodes: wanted });
            Ok::<_, Error>(())
        });
        saved.await
    }

    async fn seed_one(&self, registry: &Arc<Registry>, index: usize) -> ApiResult<()> {
        let (nodes, zone) = (Api::<Node>::new(registry), self.zones.iter().cycle().nth(index));
        let name = if index == 0 { NODE_NAME.to_owned() } else { numbered(index + 1) };
        match nodes.get("", &name)? {
            Some(node) => {
                let place = |node: &mut Value| node["metadata"]["labels"].default_to(ZONE, zone.cloned());
                nodes.edit(&node, Part::Main, place).await.map(drop)
            }
            None => {
                let labels = zone.map(|zone| (ZONE.to_owned(), zone.clone())).into_iter().collect();
                add(registry, &name, &Shape { labels, ..Shape::default() }).await
            }
        }
    }
}
