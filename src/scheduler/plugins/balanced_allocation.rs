use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::node_resources_fit::Weighted;
use super::{Built, arguments, require};
use crate::scheduler::plugin::{Scoring, scorer_if};
use crate::scheduler::{MAX_SCORE, NodeInfo, Plugin, PodInfo, Snapshot};

/// Prefers a node whose resources would all be equally full.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BalancedAllocation {
    resources: Vec<Weighted>,
}

pub(super) fn build(args: Value) -> Built {
    let resources = Weighted::list(arguments::<BalancedAllocation>(args)?.resources)?;
    require(resources.iter().all(|each| each.weight == 1), "each resource's weight must be 1")?;
    Ok(Arc::new(BalancedAllocation { resources }))
}

impl Plugin for BalancedAllocation {
    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &[&NodeInfo], _: &'a Snapshot) -> Scoring<'a> {
        let counted = self.resources.iter().filter(|each| each.counts_for(pod));
        let wanted: Vec<_> = counted.map(|each| (&*each.name, pod.request(&each.name))).collect();
        // Pods that ask for nothing would all crowd onto the most even node.
        scorer_if(wanted.iter().any(|(_, amount)| *amount > 0), move |node: &NodeInfo| {
            let fullness = wanted.iter().filter_map(|(name, amount)| {
                let room @ 1.. = node.allocatable(name) else { return None };
                Some((node.requested(name).saturating_add(*amount) as f64 / room as f64).min(1.0))
            });
            ((1.0 - deviation(fullness)) * MAX_SCORE as f64) as i64
        })
    }
}

/// Two values have a formula of their own, as upstream, since the general one rounds differently.
fn deviation(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let mut first = values.clone();
    match (first.next(), first.next(), first.next()) {
        (Some(one), Some(other), None) => ((one - other) / 2.0).abs(),
        (_, _, None) => 0.0,
        _ => {
            let count = values.clone().count() as f64;
            let mean = values.clone().sum::<f64>() / count;
            (values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt()
        }
    }
}
