//! Every plugin's word on every node, where a cycle would stop at the first refusal.

use std::cmp::Reverse;

use super::filters::Filters;
use super::{Finding, NodeInfo, PodInfo, Profile, Refusal, Snapshot};

pub(crate) struct Examination<'a> {
    /// The plugins that gave scores, with their weights.
    pub(crate) scorers: Vec<(&'static str, i64)>,
    /// The best first: by score, and then by how small a change would let the pod fit.
    pub(crate) nodes: Vec<Examined<'a>>,
}

pub(crate) struct Examined<'a> {
    pub(crate) node: &'a NodeInfo,
    /// Each with its plugin. With none, the pod fits.
    pub(crate) findings: Vec<(&'static str, Finding)>,
    /// Weighted, in the order of `scorers`; empty if the pod does not fit.
    pub(crate) scores: Vec<i64>,
}

impl Profile {
    pub(crate) fn examine<'a>(&'a self, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Examination<'a> {
        let mut filters = Filters::prepare(self, pod, snapshot);
        let mut examine = |node| {
            let beside_nominated = filters.with_nominated(node, findings);
            let findings = if beside_nominated.is_empty() { findings(&mut filters, node) } else { beside_nominated };
            Examined { node, findings, scores: Vec::new() }
        };
        let mut nodes: Vec<_> = snapshot.nodes().map(&mut examine).collect();

        let mut fitting: Vec<_> = nodes.iter_mut().filter(|each| each.findings.is_empty()).collect();
        let (passed, mut scorers): (Vec<_>, _) = (fitting.iter().map(|each| each.node).collect(), Vec::new());
        if !passed.is_empty() {
            // A scorer that breaks ends the table; `decide` tells why.
            let _ = self.score(pod, &passed, snapshot, &mut |step, scores| {
                scorers.push((step.name, step.weight));
                fitting.iter_mut().zip(scores).for_each(|(each, score)| each.scores.push(step.weight * score));
            });
        }
        nodes.sort_by(|a, b| {
            let effort = |each: &Examined<'_>| each.findings.iter().fold(0.0, |sum, (_, found)| sum + found.effort);
            let rest = |each: &Examined<'_>| (Reverse(each.scores.iter().sum::<i64>()), each.findings.len());
            effort(a).total_cmp(&effort(b)).then(rest(a).cmp(&rest(b))).then(a.node.name().cmp(b.node.name()))
        });
        Examination { scorers, nodes }
    }
}

impl Examination<'_> {
    /// The nearest refused node for whose every finding there is a remedy, and those remedies.
    pub(crate) fn smallest_change(&self) -> Option<(String, Vec<String>)> {
        self.nodes.iter().filter(|each| !each.findings.is_empty()).find_map(|each| {
            let mut steps: Vec<_> =
                each.findings.iter().map(|(_, found)| found.remedy.clone()).collect::<Option<_>>()?;
            steps.dedup();
            Some((each.node.name().to_owned(), steps))
        })
    }
}

fn findings(filters: &mut Filters<'_>, node: &NodeInfo) -> Vec<(&'static str, Finding)> {
    let mut all = Vec::new();
    let mut add = |plugin, refusal: &Refusal, mut explained: Vec<Finding>| {
        if explained.is_empty() {
            explained.extend(refusal.reasons().map(Finding::bare));
        }
        all.extend(explained.into_iter().map(|finding| (plugin, finding)));
    };
    filters.refusals.iter().for_each(|(plugin, refusal)| add(*plugin, refusal, Vec::new()));
    for (step, filter) in &filters.each {
        if let Err(refusal) = filter.check(node) {
            add(step.name, &refusal, filter.explain(node, &refusal));
        }
    }
    all
}
