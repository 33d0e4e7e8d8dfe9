use std::collections::HashMap;
use std::sync::{Arc, Weak};

use k8s_openapi::api::core::v1::Node;
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::json;

use super::{Built, arguments, require};
use crate::model::cel::{self, Evaluation, Expression, Failure, Type, Value};
use crate::model::kube::edit::Edit;
use crate::scheduler::plugin::{Filtering, Scoring, filter_if, scorer_if};
use crate::scheduler::{Change, Filter, Finding, NodeInfo, Plugin, PodInfo, Refusal, Snapshot};

/// A filter and a score that a profile writes as expressions over `pod` and `node`.
struct Cel {
    /// With its text.
    filter: Option<(Expression, String)>,
    reason: String,
    score: Option<Expression>,
    /// By name: each node as it was last converted.
    nodes: Mutex<HashMap<String, (Weak<Node>, Value)>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Args {
    filter: Option<String>,
    reason: Option<String>,
    score: Option<String>,
}

pub(super) fn build(args: serde_json::Value) -> Built {
    let Args { filter, reason, score } = arguments(args)?;
    require(filter.is_some() || score.is_some(), "its args need a filter, a score or both")?;
    let compile = |field: &str, source: &str| {
        let checked =
            |expression: Expression| expression.check(&[("pod", Type::Dyn), ("node", Type::Dyn)]).map(|_| expression);
        Expression::parse(source).and_then(checked).map_err(|problem| format!("{field}: {problem}"))
    };
    Ok(Arc::new(Cel {
        filter: filter.map(|source| compile("filter", &source).map(|compiled| (compiled, source))).transpose()?,
        reason: reason.unwrap_or_else(|| "node(s) didn't match the Cel filter".to_owned()),
        score: score.map(|source| compile("score", &source)).transpose()?,
        nodes: Mutex::default(),
    }))
}

/// Labels and annotations are always there, so that `'key' in node.metadata.labels` needs no guard.
fn converted(mut object: serde_json::Value) -> Value {
    for field in ["labels", "annotations"] {
        object["metadata"].default_to(field, json!({}));
    }
    cel::from_json(&object)
}

struct ForPod<'a> {
    plugin: &'a Cel,
    pod: Value,
}

impl Cel {
    fn for_pod(&self, pod: &PodInfo, snapshot: &Snapshot) -> ForPod<'_> {
        let mut nodes = self.nodes.lock();
        if nodes.len() > snapshot.nodes.len() {
            nodes.retain(|name, _| snapshot.node(name).is_some());
        }
        ForPod { plugin: self, pod: converted(pod.to_json()) }
    }

    fn node(&self, node: &NodeInfo) -> Value {
        let mut known = self.nodes.lock();
        match known.get(node.name()) {
            Some((source, value)) if source.as_ptr() == Arc::as_ptr(&node.object) => value.clone(),
            _ => {
                let value = converted(node.to_json());
                known.insert(node.name().to_owned(), (Arc::downgrade(&node.object), value.clone()));
                value
            }
        }
    }
}

impl ForPod<'_> {
    fn run(&self, expression: &Expression, node: &NodeInfo) -> Result<Value, Failure> {
        let mut evaluation = Evaluation::default();
        evaluation.bind("pod", self.pod.clone());
        evaluation.bind("node", self.plugin.node(node));
        evaluation.run(expression)
    }
}

impl Plugin for Cel {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Filtering<'a> {
        if self.filter.is_none() { Ok(None) } else { filter_if(true, self.for_pod(pod, snapshot)) }
    }

    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &[&NodeInfo], snapshot: &'a Snapshot) -> Scoring<'a> {
        let Some(expression) = &self.score else { return Ok(None) };
        let for_pod = self.for_pod(pod, snapshot);
        scorer_if(true, move |node: &NodeInfo| match for_pod.run(expression, node) {
            Ok(Value::Int(score)) => score,
            Ok(Value::UInt(score)) => score.try_into().unwrap_or(i64::MAX),
            Ok(Value::Float(score)) => score as i64,
            _ => 0,
        })
    }

    fn wakes_on(&self, change: Change) -> bool {
        change == Change::NodeUpdated
    }
}

impl Filter for ForPod<'_> {
    /// A node for which the expression fails, as by lacking a label that it reads, is refused with the cause.
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal> {
        match self.plugin.filter.as_ref().map(|(expression, _)| self.run(expression, node)) {
            None | Some(Ok(Value::Bool(true))) => Ok(()),
            Some(Ok(Value::Bool(false))) => Err(Refusal::unsuitable(self.plugin.reason.clone())),
            Some(Ok(other)) => Err(Refusal::unsuitable(format!(
                "node(s) failed the Cel filter (must evaluate to bool, not {})",
                other.type_of()
            ))),
            Some(Err(cause)) => Err(Refusal::unsuitable(format!("node(s) failed the Cel filter ({cause})"))),
        }
    }

    fn explain(&self, _: &NodeInfo, refusal: &Refusal) -> Vec<Finding> {
        let explain = |(_, source): &(_, String)| {
            let one_line = source.split_whitespace().collect::<Vec<_>>().join(" ");
            Finding::new(refusal.to_string(), format!("needs {one_line}"))
        };
        self.plugin.filter.iter().map(explain).collect()
    }
}
