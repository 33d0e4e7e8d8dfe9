//! Hard constraints: no domain may get too far ahead of the emptiest.

use super::{Constraint, Spread};
use crate::scheduler::{Filter, Finding, NodeInfo, PodInfo, Refusal, Snapshot};

const SKEWED: &str = "node(s) didn't match pod topology spread constraints";
const UNLABELLED: &str = "node(s) didn't match pod topology spread constraints (missing required label)";

pub(super) struct Skews<'a> {
    spread: Spread<'a>,
    /// One for each constraint.
    floors: Vec<Floor>,
}

struct Floor {
    /// Those with a node that plays a part.
    domains: Vec<usize>,
    /// The pods in the emptiest of them.
    fewest: i64,
    /// 1 if the constraint selects the pod itself.
    own: i64,
}

impl Floor {
    fn measure(&mut self, constraint: &Constraint<'_>) {
        let enough_domains = self.domains.len() as i64 >= constraint.spec.min_domains.unwrap_or(1).into();
        let counts = self.domains.iter().map(|domain| constraint.tally.counts[*domain]);
        self.fewest = counts.min().filter(|_| enough_domains).unwrap_or(0);
    }
}

impl<'a> Skews<'a> {
    pub(super) fn new(mut spread: Spread<'a>, snapshot: &Snapshot) -> Self {
        let mut floors = Vec::new();
        for index in 0..spread.constraints.len() {
            spread.count(index, snapshot, false);
            let constraint = &spread.constraints[index];
            let included = snapshot.nodes().filter(|node| spread.includes(constraint, node));
            let mut domains: Vec<_> = included.filter_map(|node| constraint.tally.topology.domain(node.slot)).collect();
            domains.sort_unstable();
            domains.dedup();
            let own = constraint.selector.as_ref().is_some_and(|selector| selector.matches(spread.pod.labels())).into();
            let mut floor = Floor { domains, fewest: 0, own };
            floor.measure(constraint);
            floors.push(floor);
        }
        Self { spread, floors }
    }

    /// The constraints that the node would break, each with the skew that it would have if the node has its label.
    fn broken(&self, node: &NodeInfo) -> impl Iterator<Item = (&Constraint<'a>, &Floor, Option<i64>)> {
        let each = self.spread.constraints.iter().zip(&self.floors);
        each.map(|(constraint, floor)| {
            (constraint, floor, constraint.tally.at(node).map(|count| count + floor.own - floor.fewest))
        })
        .filter(|(constraint, _, skew)| skew.is_none_or(|skew| skew > constraint.spec.max_skew.into()))
    }
}

impl Filter for Skews<'_> {
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal> {
        match self.broken(node).next() {
            None => Ok(()),
            Some((_, _, None)) => Err(Refusal::unsuitable(UNLABELLED)),
            Some(_) => Err(Refusal::crowded(SKEWED)),
        }
    }

    fn adjust(&mut self, other: &PodInfo, node: &NodeInfo, change: i64) {
        for (index, floor) in self.floors.iter_mut().enumerate() {
            let constraint = &self.spread.constraints[index];
            if constraint.counts(other, self.spread.pod) && self.spread.includes(constraint, node) {
                self.spread.constraints[index].tally.add(node.slot, change);
                floor.measure(&self.spread.constraints[index]);
            }
        }
    }

    fn explain(&self, node: &NodeInfo, _: &Refusal) -> Vec<Finding> {
        let explain = |(constraint, floor, skew): (&Constraint<'_>, &Floor, Option<i64>)| {
            let (key, allowed) = (&constraint.spec.topology_key, constraint.spec.max_skew);
            let Some(skew) = skew else {
                return Finding::new(UNLABELLED, format!("has no label {key}"))
                    .remedy(format!("give {} a label {key}", node.name()))
                    .effort(1.2);
            };
            let (value, count, fewest) = (node.label(key).unwrap_or_default(), skew + floor.fewest, floor.fewest);
            let baseline =
                match constraint.spec.min_domains.filter(|least| i64::from(*least) > floor.domains.len() as i64) {
                    Some(least) => format!("only {} of minDomains {least} exist", floor.domains.len()),
                    None => format!("the emptiest has {fewest}"),
                };
            Finding::new(SKEWED, format!("{key}={value} would have {count} and {baseline}; maxSkew is {allowed}"))
                .remedy(format!("raise maxSkew for {key} to {skew}"))
                .effort(0.9 + 0.1 * (skew - i64::from(allowed)) as f64)
        };
        self.broken(node).map(explain).collect()
    }
}
