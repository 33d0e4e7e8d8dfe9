//! The nodes that a plan gains and loses.

use std::str::FromStr;

use serde_json::{Value, json};

use super::{World, typed};
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;
use crate::model::kube::quantity::Quantity;
use crate::model::text::nearest;

const HOSTNAME: &str = "kubernetes.io/hostname";
const MOST_NODES: usize = 5000;

/// A value of `--add-node`.
#[derive(Clone, Debug)]
pub(crate) struct NewNodes {
    like: Option<String>,
    name: Option<String>,
    count: usize,
    resources: Vec<(String, String)>,
    labels: Vec<(String, String)>,
}

impl FromStr for NewNodes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut new = Self { like: None, name: None, count: 1, resources: Vec::new(), labels: Vec::new() };
        for part in text.split(',').map(str::trim) {
            let (key, value) =
                part.split_once('=').map_or(("like", part.to_owned()), |(key, value)| (key, value.to_owned()));
            let is_resource = ["cpu", "memory", "pods", "ephemeral-storage"].contains(&key)
                || key.starts_with("hugepages-")
                || key.contains('/');
            match (key, key.strip_prefix("label:")) {
                (_, Some(label)) => new.labels.push((label.to_owned(), value)),
                ("like", _) => new.like = Some(value),
                ("name", _) => new.name = Some(value),
                ("count", _) => {
                    let count = value.parse().ok().filter(|count| (1..=MOST_NODES).contains(count));
                    new.count = count.ok_or(format!("count must be from 1 to {MOST_NODES}"))?;
                }
                _ if is_resource && value.starts_with('-') => return Err(format!("{key} must not be negative")),
                _ if is_resource => new.resources.push((key.to_owned(), value.parse::<Quantity>()?.to_string())),
                _ => return Err(format!("{key:?} is not like, name, count, a resource or label:KEY")),
            }
        }
        let has = |name| new.resources.iter().any(|(resource, _)| resource == name);
        match new.like.is_some() || (has("cpu") && has("memory")) {
            true => Ok(new),
            false => Err("name a node to copy, or give cpu and memory".to_owned()),
        }
    }
}

impl World {
    pub(super) fn change_nodes(&mut self, added: &[NewNodes], lost: &[String]) -> Result<()> {
        for new in added {
            let mut node = match &new.like {
                Some(name) => self.copy(name)?,
                None => json!({"metadata": {"labels": {"kubernetes.io/os": "linux"}},
                    "status": {"allocatable": {"pods": "110"}}}),
            };
            new.resources.iter().for_each(|(name, amount)| node["status"]["allocatable"].set(name, &**amount));
            new.labels.iter().for_each(|(key, value)| node["metadata"]["labels"].set(key, &**value));
            let stem = new.name.as_deref().unwrap_or("new-node");
            let exact = new.name.clone().filter(|_| new.count == 1);
            if let Some(taken) = exact.as_ref().filter(|name| self.nodes.contains_key(*name)) {
                return Err(Error::new(Reason::AlreadyExists, format!("there is a node {taken} already")));
            }
            let names = exact.into_iter().chain((1..).map(|number| format!("{stem}-{number}")));
            for name in names.filter(|name| !self.nodes.contains_key(name)).take(new.count).collect::<Vec<_>>() {
                node["metadata"]["labels"].set(HOSTNAME, &*name);
                node["metadata"].set("name", name);
                self.put_node(node.clone())?;
            }
        }
        lost.iter().try_for_each(|name| self.copy(name).map(drop))?;
        self.nodes.retain(|name, _| !lost.contains(name));
        Ok(())
    }

    pub(super) fn put_node(&mut self, mut node: Value) -> Result<()> {
        let (name, capacity) = (node["metadata"].text("name").to_owned(), node["status"]["capacity"].clone());
        node["status"].default_to("allocatable", capacity);
        self.nodes.insert(name, typed(node)?);
        Ok(())
    }

    /// A fresh node of the same make: not cordoned, in good health and with no images.
    fn copy(&self, name: &str) -> Result<Value> {
        let Some(node) = self.nodes.get(name).map(|node| json!(node)) else {
            let hint = nearest(name, self.nodes.keys().map(String::as_str))
                .map_or("list them with `cairn get nodes`".to_owned(), |near| format!("did you mean {near}?"));
            return Err(Error::new(Reason::NotFound, format!("there is no node {name:?}")).hint(hint));
        };
        let taints = node["spec"].items("taints").iter();
        let lasting: Vec<_> = taints.filter(|taint| !taint.text("key").starts_with("node.kubernetes.io/")).collect();
        Ok(json!({"metadata": {"labels": node["metadata"]["labels"]}, "spec": {"taints": lasting},
            "status": {"allocatable": node["status"]["allocatable"]}}))
    }
}
