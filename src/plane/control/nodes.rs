//! Adds, removes, fails and recovers the plane's nodes. Each change answers once the controllers have reacted to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};
use k8s_openapi::api::core::v1::{Node, Taint};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Answer, Parts, settle};
use crate::error::{Error, Reason, Result};
use crate::informer::Source;
use crate::model::kube::edit::Edit;
use crate::model::kube::placement::taints;
use crate::plane::apiserver::registry::{Api, Part};
use crate::plane::controllers::{Typed, node_state};
pub(crate) use crate::plane::node::fleet::{Shape, ZONE, zone};
use crate::plane::node::{NODE_NAME, fleet};

pub(crate) const PATH: &str = "/cairn/v1/nodes";

/// Each names its nodes.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Change {
    /// With no name, one node gets the next free number.
    Add(Vec<String>, Shape),
    Remove(Vec<String>),
    Fail(Vec<String>),
    Recover(Vec<String>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) name: String,
    pub(crate) ready: bool,
    pub(crate) failed: bool,
    pub(crate) zone: Option<String>,
    pub(crate) capacity: BTreeMap<String, Quantity>,
    pub(crate) labels: BTreeMap<String, String>,
    pub(crate) taints: Vec<Taint>,
}

impl Summary {
    fn of(node: &Node) -> Self {
        Self {
            name: node.name().to_owned(),
            ready: node_state(node, "Ready") == "True",
            failed: fleet::has_failed(node),
            zone: node.label(ZONE).map(str::to_owned),
            capacity: node.status.as_ref().and_then(|status| status.capacity.clone()).unwrap_or_default(),
            labels: node.metadata.labels.clone().unwrap_or_default(),
            taints: taints(node).to_vec(),
        }
    }
}

pub(super) fn router(parts: &Arc<Parts>) -> Router {
    Router::new().route(PATH, get(list).post(change)).with_state(parts.clone())
}

async fn list(State(parts): State<Arc<Parts>>) -> Answer<Vec<Summary>> {
    let all = Api::<Node>::new(&parts.cluster.registry).source().list(None).await?.objects;
    Ok(Json(all.iter().filter(|node| fleet::is_own(node)).map(|node| Summary::of(node)).collect()))
}

/// Answers with the nodes that it named and that are still there.
async fn change(State(parts): State<Arc<Parts>>, Json(change): Json<Change>) -> Answer<Vec<Summary>> {
    let nodes = Api::<Node>::new(&parts.cluster.registry);
    let names = match change {
        Change::Add(names, shape) => add(&parts, &nodes, names, &shape).await?,
        Change::Remove(names) => remove(&nodes, &names).await.map(|()| names)?,
        Change::Fail(names) => mark(&nodes, &names, Some("true")).await.map(|()| names)?,
        Change::Recover(names) => mark(&nodes, &names, None).await.map(|()| names)?,
    };
    // The change is made, however long other work keeps the controllers busy.
    let _ = tokio::time::timeout(settle::COURTESY, settle::quiet(&parts, &[parts.cluster.activity()])).await;
    let mut summaries = Vec::new();
    for name in &names {
        summaries.extend(nodes.get("", name)?.map(|node| Summary::of(&node)));
    }
    Ok(Json(summaries))
}

async fn add(parts: &Parts, nodes: &Api<Node>, mut names: Vec<String>, shape: &Shape) -> Result<Vec<String>> {
    if names.is_empty() {
        names.extend((2..usize::MAX).map(fleet::numbered).find(|name| !nodes.exists("", name)));
    }
    if let Some(taken) = names.iter().find(|name| *name == NODE_NAME || nodes.exists("", name)) {
        return Err(Error::new(Reason::AlreadyExists, format!("the name {taken:?} is another node's")));
    }
    for name in &names {
        fleet::add(&parts.cluster.registry, name, shape).await?;
    }
    Ok(names)
}

async fn remove(nodes: &Api<Node>, names: &[String]) -> Result<()> {
    if names.iter().any(|name| name == NODE_NAME) {
        return Err(Error::invalid(format!("the node {NODE_NAME:?} is the plane's own, and stays"))
            .hint(format!("to keep pods off it, run `cairn drain {NODE_NAME}`")));
    }
    for node in find(nodes, names)? {
        nodes.delete(&node, None).await?;
    }
    Ok(())
}

async fn mark(nodes: &Api<Node>, names: &[String], failed: Option<&str>) -> Result<()> {
    for node in find(nodes, names)? {
        let mark = |node: &mut Value| {
            let mut annotations = node["metadata"]["annotations"].take();
            annotations.set(fleet::FAILED, failed);
            node["metadata"].set("annotations", annotations);
        };
        nodes.edit(&node, Part::Main, mark).await?;
    }
    Ok(())
}

/// All are looked up before any is changed.
fn find(nodes: &Api<Node>, names: &[String]) -> Result<Vec<Arc<Node>>> {
    let find_one = |name: &String| match nodes.get("", name)? {
        Some(node) if fleet::is_own(&node) => Ok(node),
        Some(_) => {
            Err(Error::invalid(format!("the node {name:?} was made through the API, so the plane does not run it")))
        }
        None => {
            Err(Error::new(Reason::NotFound, format!("there is no node {name:?}")).hint("see `cairn local node list`"))
        }
    };
    names.iter().map(find_one).collect()
}
