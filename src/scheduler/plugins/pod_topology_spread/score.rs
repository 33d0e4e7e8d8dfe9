//! Soft constraints: the fewer like pods in a node's domains, the better.

use super::Spread;
use crate::scheduler::index::HOSTNAME;
use crate::scheduler::{MAX_SCORE, NodeInfo, Scorer, Snapshot};

/// The raw score of a node that lacks a label.
const IGNORED: i64 = -1;

pub(super) struct Crowding<'a> {
    spread: Spread<'a>,
    /// What one pod counts for in each constraint: more where there are many domains to choose from.
    weights: Vec<f64>,
}

impl<'a> Crowding<'a> {
    pub(super) fn new(mut spread: Spread<'a>, nodes: &[&NodeInfo], snapshot: &Snapshot) -> Self {
        let mut weights = Vec::new();
        for index in 0..spread.constraints.len() {
            let constraint = &spread.constraints[index];
            let (topology, by_host) = (&constraint.tally.topology, constraint.spec.topology_key == HOSTNAME);
            let labelled = nodes.iter().filter(|node| spread.has_labels(node));
            let choices = if by_host {
                labelled.count()
            } else {
                // Nodes without the label make one more domain.
                let mut seen = vec![false; topology.values.len() + 1];
                labelled.for_each(|node| seen[topology.domain(node.slot).map_or(0, |domain| domain + 1)] = true);
                seen.into_iter().filter(|seen| *seen).count()
            };
            weights.push(((choices + 2) as f64).ln());
            spread.count(index, snapshot, by_host);
        }
        Self { spread, weights }
    }
}

impl Scorer for Crowding<'_> {
    fn score(&self, node: &NodeInfo) -> i64 {
        if !self.spread.has_labels(node) {
            return IGNORED;
        }
        let each = self.spread.constraints.iter().zip(&self.weights).filter_map(|(constraint, weight)| {
            Some(constraint.tally.at(node)? as f64 * weight + f64::from(constraint.spec.max_skew) - 1.0)
        });
        (each.sum::<f64>() + 0.5) as i64
    }

    fn normalize(&self, scores: &mut [i64]) {
        let counted = scores.iter().copied().filter(|score| *score != IGNORED);
        let (least, most) = (counted.clone().min().unwrap_or(0), counted.max().unwrap_or(0));
        for score in scores {
            *score = match *score {
                IGNORED => 0,
                _ if most == 0 => MAX_SCORE,
                raw => MAX_SCORE * (most + least - raw) / most,
            };
        }
    }
}
