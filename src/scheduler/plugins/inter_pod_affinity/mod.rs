mod filter;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::{Built, arguments, require};
use crate::scheduler::index::Tally;
use crate::scheduler::plugin::{Filtering, Scoring, filter_if, scorer_if};
use crate::scheduler::terms::{PodTerm, PodTerms};
use crate::scheduler::{Change, MAX_SCORE, NodeInfo, Plugin, PodInfo, Scorer, Snapshot};

/// Draws pods together and keeps them apart, by the pod's own terms and by those of the pods already there.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct InterPodAffinity {
    /// What it counts for that another pod requires this one near it; 1 unless given.
    hard_pod_affinity_weight: Option<u8>,
    ignore_preferred_terms_of_existing_pods: bool,
}

pub(super) fn build(args: Value) -> Built {
    let plugin: InterPodAffinity = arguments(args)?;
    require(plugin.hard_pod_affinity_weight <= Some(100), "hardPodAffinityWeight must be from 0 to 100")?;
    Ok(Arc::new(plugin))
}

fn terms_of(pod: &PodInfo) -> &PodTerms {
    static NONE: PodTerms = PodTerms { near: Vec::new(), apart: Vec::new(), preferred: Vec::new() };
    pod.terms.as_deref().unwrap_or(&NONE)
}

/// A tally for each topology key that has come up.
#[derive(Default)]
struct Tallies(BTreeMap<String, Tally>);

impl Tallies {
    /// Returns whether the node has the term's label.
    fn add(&mut self, snapshot: &Snapshot, term: &PodTerm, slot: usize, amount: i64) -> bool {
        let key = &term.topology_key;
        match self.0.get_mut(key) {
            Some(tally) => tally.add(slot, amount),
            None => self.0.entry(key.clone()).or_insert(Tally::new(snapshot, key)).add(slot, amount),
        }
    }

    fn at(&self, node: &NodeInfo) -> i64 {
        self.0.values().filter_map(|tally| tally.at(node)).sum()
    }
}

impl Plugin for InterPodAffinity {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, snapshot: &'a Snapshot) -> Filtering<'a> {
        let company = filter::Company::new(pod, snapshot);
        filter_if(company.matters(), company)
    }

    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &[&NodeInfo], snapshot: &'a Snapshot) -> Scoring<'a> {
        let own = &terms_of(pod).preferred;
        if own.is_empty() && self.ignore_preferred_terms_of_existing_pods {
            return Ok(None);
        }
        let mut pull = Tallies::default();
        for (term, weight) in own {
            for slot in snapshot.pods.slots_of(|other| term.selects(other, snapshot)) {
                pull.add(snapshot, term, slot, *weight);
            }
        }
        let hard_weight = i64::from(self.hard_pod_affinity_weight.unwrap_or(1));
        for (other, slot) in &snapshot.pods.with_terms {
            let required = terms_of(other).near.iter().map(|term| (term, hard_weight));
            let preferred = terms_of(other).preferred.iter().map(|(term, weight)| (term, *weight));
            for (term, weight) in required.chain(preferred).filter(|(term, _)| term.selects(pod, snapshot)) {
                pull.add(snapshot, term, *slot, weight);
            }
        }
        scorer_if(!pull.0.is_empty(), pull)
    }

    fn wakes_on(&self, change: Change) -> bool {
        change != Change::Storage
    }
}

impl Scorer for Tallies {
    fn score(&self, node: &NodeInfo) -> i64 {
        self.at(node)
    }

    fn normalize(&self, scores: &mut [i64]) {
        let least = scores.iter().copied().min().unwrap_or(0);
        let range = (scores.iter().copied().max().unwrap_or(0) - least).max(1);
        scores
            .iter_mut()
            .for_each(|score| *score = (MAX_SCORE as f64 * ((*score - least) as f64 / range as f64)) as i64);
    }
}
