mod strategy;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
pub(super) use strategy::Weighted;
use strategy::{Strategy, StrategyArgs};

use super::{Built, arguments};
use crate::model::kube::pod::resources::{CPU, MEMORY};
use crate::scheduler::plugin::{Filtering, Scoring, filter_if, scorer_if};
use crate::scheduler::resources::{amount_text, shown_amount, shown_name};
use crate::scheduler::{Change, Filter, Finding, NodeInfo, Plugin, PodInfo, Refusal, Snapshot};

const TOO_MANY: &str = "Too many pods";

/// A node must have room for what the pod requests, and is scored by how full it would be.
struct NodeResourcesFit {
    ignored: Vec<String>,
    ignored_groups: Vec<String>,
    strategy: Strategy,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Args {
    ignored_resources: Vec<String>,
    ignored_resource_groups: Vec<String>,
    scoring_strategy: StrategyArgs,
}

pub(super) fn build(args: Value) -> Built {
    let Args { ignored_resources: ignored, ignored_resource_groups: ignored_groups, scoring_strategy } =
        arguments(args)?;
    Ok(Arc::new(NodeResourcesFit { ignored, ignored_groups, strategy: Strategy::of(scoring_strategy)? }))
}

struct Needs<'a>(Vec<(&'a str, i64)>);

impl Plugin for NodeResourcesFit {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Filtering<'a> {
        // Only an extended resource, whose name has a group, can be ignored.
        let is_ignored = |name: &str| {
            name.split_once('/').is_some_and(|(group, _)| {
                self.ignored.iter().any(|each| each == name) || self.ignored_groups.iter().any(|each| each == group)
            })
        };
        filter_if(true, Needs(pod.requests.iter().filter(|(name, _)| !is_ignored(name)).collect()))
    }

    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &[&NodeInfo], _: &'a Snapshot) -> Scoring<'a> {
        scorer_if(true, self.strategy.scorer(pod))
    }

    fn wakes_on(&self, change: Change) -> bool {
        matches!(change, Change::PodRemoved | Change::NodeUpdated)
    }
}

impl Needs<'_> {
    fn lacking<'a>(&'a self, node: &'a NodeInfo) -> impl Iterator<Item = (&'a str, i64)> {
        self.0.iter().copied().filter(|(name, amount)| *amount > node.free(name))
    }
}

fn is_full(node: &NodeInfo) -> bool {
    node.pods.len() as i64 >= node.most_pods
}

fn insufficient(resource: &str) -> std::borrow::Cow<'static, str> {
    match resource {
        CPU => "Insufficient cpu".into(),
        MEMORY => "Insufficient memory".into(),
        other => format!("Insufficient {other}").into(),
    }
}

impl Filter for Needs<'_> {
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal> {
        if !is_full(node) && self.lacking(node).next().is_none() {
            return Ok(());
        }
        let lacking = self.lacking(node).map(|(name, amount)| match amount > node.allocatable(name) {
            true => Refusal::unsuitable(insufficient(name)),
            false => Refusal::crowded(insufficient(name)),
        });
        Refusal::all(is_full(node).then(|| Refusal::crowded(TOO_MANY)).into_iter().chain(lacking))
    }

    fn explain(&self, node: &NodeInfo, _: &Refusal) -> Vec<Finding> {
        let full = is_full(node).then(|| {
            let finding = Finding::new(TOO_MANY, format!("has {} of {} pods", node.pods.len(), node.most_pods));
            let surplus = (node.pods.len() as i64 + 1).saturating_sub(node.most_pods);
            match node.most_pods {
                1.. => finding.remedy(format!("move {surplus} of its pods off {}", node.name())),
                _ => finding.remedy(format!("give {} an allocatable number of pods", node.name())).effort(4.0),
            }
        });
        let lacking = self.lacking(node).map(|(name, amount)| {
            let (free, needed) = (node.free(name).max(0), shown_amount(name, amount));
            let finding = Finding::new(insufficient(name), format!("needs {needed}, {} free", amount_text(name, free)));
            if free > 0 {
                let remedy = format!("lower the {} request to {}", shown_name(name), amount_text(name, free));
                finding.remedy(remedy).effort(1.5 * (1.0 - free as f64 / amount as f64))
            } else if amount <= node.allocatable(name) {
                let missing = shown_amount(name, amount.saturating_sub(node.free(name)));
                finding.remedy(format!("free {missing} on {}", node.name())).effort(1.5)
            } else {
                let missing = shown_amount(name, amount.saturating_sub(node.free(name)));
                finding.remedy(format!("add {missing} to {}", node.name())).effort(4.0)
            }
        });
        full.into_iter().chain(lacking).collect()
    }
}
