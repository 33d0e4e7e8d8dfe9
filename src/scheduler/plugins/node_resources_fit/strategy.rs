//! How fullness becomes a score.

use serde::Deserialize;

use crate::model::kube::pod::resources::{CPU, MEMORY};
use crate::scheduler::plugins::require;
use crate::scheduler::resources::STORAGE;
use crate::scheduler::{MAX_SCORE, NodeInfo, PodInfo, Scorer};

/// The best score in a shape's own scale.
const SHAPE_TOP: i64 = 10;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct StrategyArgs {
    r#type: Kind,
    resources: Vec<Weighted>,
    requested_to_capacity_ratio: Ratio,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
enum Kind {
    #[default]
    LeastAllocated,
    MostAllocated,
    RequestedToCapacityRatio,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ratio {
    shape: Vec<Corner>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Corner {
    utilization: i64,
    score: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weighted {
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) weight: i64,
}

impl Weighted {
    /// With the defaults filled in.
    pub(crate) fn list(mut given: Vec<Self>) -> Result<Vec<Self>, String> {
        require(given.iter().all(|each| (0..=100).contains(&each.weight)), "a weight must be from 1 to 100")?;
        if given.is_empty() {
            given.extend([CPU, MEMORY].map(|name| Self { name: name.to_owned(), weight: 1 }));
        }
        given.iter_mut().for_each(|each| each.weight = each.weight.max(1));
        Ok(given)
    }

    /// An extended resource plays no part for a pod that wants none of it.
    pub(crate) fn counts_for(&self, pod: &PodInfo) -> bool {
        [CPU, MEMORY, STORAGE].contains(&&*self.name) || pod.request(&self.name) > 0
    }
}

pub(super) struct Strategy {
    kind: Kind,
    resources: Vec<Weighted>,
    shape: Vec<Corner>,
}

impl Strategy {
    pub(super) fn of(args: StrategyArgs) -> Result<Self, String> {
        let (kind, mut shape) = (args.r#type, args.requested_to_capacity_ratio.shape);
        let in_range = |each: &Corner| (0..=100).contains(&each.utilization) && (0..=SHAPE_TOP).contains(&each.score);
        let wants_shape = kind == Kind::RequestedToCapacityRatio;
        require(
            shape.is_empty() != wants_shape,
            "the type RequestedToCapacityRatio needs a shape, and no other has one",
        )?;
        require(shape.iter().all(in_range), "a shape's utilization is from 0 to 100, and its score from 0 to 10")?;
        require(shape.is_sorted_by(|a, b| a.utilization < b.utilization), "a shape's utilization must rise")?;
        shape.iter_mut().for_each(|corner| corner.score *= MAX_SCORE / SHAPE_TOP);
        Ok(Self { kind, resources: Weighted::list(args.resources)?, shape })
    }

    pub(super) fn scorer<'a>(&'a self, pod: &PodInfo) -> impl Scorer + use<'a> {
        let counted = self.resources.iter().filter(|each| each.counts_for(pod));
        let wanted: Vec<_> =
            counted.map(|each| (&*each.name, each.weight, pod.scored_requests.get(&each.name))).collect();
        move |node: &NodeInfo| {
            let (mut sum, mut weights) = (0, 0);
            for (name, weight, amount) in &wanted {
                let room @ 1.. = node.allocatable(name) else { continue };
                let score =
                    self.of_resource(node.scored_requested.get(name).saturating_add(*amount).clamp(0, room), room);
                if score > 0 || self.kind != Kind::RequestedToCapacityRatio {
                    (sum, weights) = (sum + score * weight, weights + weight);
                }
            }
            match self.kind {
                _ if weights == 0 => 0,
                Kind::RequestedToCapacityRatio => (2 * sum + weights) / (2 * weights),
                _ => sum / weights,
            }
        }
    }

    #[inline]
    fn of_resource(&self, used: i64, room: i64) -> i64 {
        let percent = |part: i64| part.saturating_mul(MAX_SCORE) / room;
        match self.kind {
            Kind::LeastAllocated => percent(room - used),
            Kind::MostAllocated => percent(used),
            Kind::RequestedToCapacityRatio => self.on_shape(percent(used)),
        }
    }

    fn on_shape(&self, utilization: i64) -> i64 {
        let (below, above) = self.shape.split_at(self.shape.partition_point(|each| each.utilization < utilization));
        match (below.last(), above.first()) {
            (Some(from), Some(to)) => {
                let rise = (to.score - from.score) * (utilization - from.utilization);
                from.score + rise / (to.utilization - from.utilization)
            }
            (from, to) => from.or(to).map_or(0, |end| end.score),
        }
    }
}
