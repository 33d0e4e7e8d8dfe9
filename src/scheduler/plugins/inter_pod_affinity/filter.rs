//! The required terms.

use super::{Tallies, terms_of};
use crate::scheduler::index::Tally;
use crate::scheduler::terms::PodTerm;
use crate::scheduler::{Filter, Finding, NodeInfo, PodInfo, Refusal, Snapshot};

const NOT_NEAR: &str = "node(s) didn't match pod affinity rules";
const NOT_APART: &str = "node(s) didn't match pod anti-affinity rules";
const UNWELCOME: &str = "node(s) didn't satisfy existing pods anti-affinity rules";

pub(super) struct Company<'a> {
    pod: &'a PodInfo,
    snapshot: &'a Snapshot,
    /// For each affinity term, the pods that meet all of them.
    near: Vec<(&'a PodTerm, Tally)>,
    /// The sum of those tallies.
    anywhere: i64,
    /// The first pod of a group that keeps to itself has nobody to be near.
    suits_itself: bool,
    apart: Vec<(&'a PodTerm, Tally)>,
    /// The pods whose anti-affinity selects this one.
    averse: Tallies,
}

impl<'a> Company<'a> {
    pub(super) fn new(pod: &'a PodInfo, snapshot: &'a Snapshot) -> Self {
        let tallied = |terms: &'a [PodTerm]| -> Vec<_> {
            terms.iter().map(|term| (term, Tally::new(snapshot, &term.topology_key))).collect()
        };
        let (near, apart) = (tallied(&terms_of(pod).near), tallied(&terms_of(pod).apart));
        let (suits_itself, averse) = (is_wanted(pod, pod, snapshot), Tallies::default());
        let mut company = Self { pod, snapshot, near, anywhere: 0, suits_itself, apart, averse };
        if !company.near.is_empty() {
            snapshot.pods.slots_of(|other| is_wanted(other, pod, snapshot)).for_each(|slot| company.add_near(slot, 1));
        }
        for (term, tally) in &mut company.apart {
            for slot in snapshot.pods.slots_of(|other| term.selects(other, snapshot)) {
                tally.add(slot, 1);
            }
        }
        snapshot.pods.with_terms.iter().for_each(|(other, slot)| company.add_averse(other, *slot, 1));
        company
    }

    pub(super) fn matters(&self) -> bool {
        self.near.len() + self.apart.len() + self.averse.0.len() > 0
    }

    fn add_near(&mut self, slot: usize, change: i64) {
        for (_, tally) in &mut self.near {
            self.anywhere += change * i64::from(tally.add(slot, change));
        }
    }

    fn add_averse(&mut self, other: &PodInfo, slot: usize, change: i64) {
        for term in terms_of(other).apart.iter().filter(|term| term.selects(self.pod, self.snapshot)) {
            self.averse.add(self.snapshot, term, slot, change);
        }
    }

    fn not_near(&self, node: &NodeInfo) -> impl Iterator<Item = &'a PodTerm> {
        let is_first = self.anywhere == 0 && self.suits_itself;
        let unmet = move |tally: &Tally| tally.at(node).is_none_or(|count| count <= 0 && !is_first);
        self.near.iter().filter(move |(_, tally)| unmet(tally)).map(|(term, _)| *term)
    }

    fn not_apart(&self, node: &NodeInfo) -> impl Iterator<Item = &'a PodTerm> {
        self.apart.iter().filter(|(_, tally)| tally.at(node) > Some(0)).map(|(term, _)| *term)
    }

    /// A pod in the node's domain that `test` takes, and the domain's name.
    fn neighbour(&self, node: &NodeInfo, key: &str, test: impl Fn(&PodInfo) -> bool) -> (String, String) {
        let topology = self.snapshot.topology(key);
        let beside = self.snapshot.nodes().filter(|other| topology.domain(other.slot) == topology.domain(node.slot));
        // The node's own pods are the quickest to look through, and may be more than the snapshot has.
        let own = node.pods().filter(|pod| test(pod)).map(PodInfo::key).min();
        let found = own.or_else(|| beside.flat_map(NodeInfo::pods).find(|pod| test(pod)).map(PodInfo::key));
        (found.unwrap_or_default(), format!("{key}={}", node.label(key).unwrap_or_default()))
    }
}

fn is_wanted(other: &PodInfo, by: &PodInfo, snapshot: &Snapshot) -> bool {
    terms_of(by).near.iter().all(|term| term.selects(other, snapshot))
}

impl Filter for Company<'_> {
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal> {
        if self.not_near(node).next().is_some() {
            Err(Refusal::unsuitable(NOT_NEAR))
        } else if self.not_apart(node).next().is_some() {
            Err(Refusal::crowded(NOT_APART))
        } else if self.averse.at(node) > 0 {
            Err(Refusal::crowded(UNWELCOME))
        } else {
            Ok(())
        }
    }

    fn adjust(&mut self, other: &PodInfo, node: &NodeInfo, change: i64) {
        if is_wanted(other, self.pod, self.snapshot) {
            self.add_near(node.slot, change);
        }
        for (_, tally) in self.apart.iter_mut().filter(|(term, _)| term.selects(other, self.snapshot)) {
            tally.add(node.slot, change);
        }
        self.add_averse(other, node.slot, change);
    }

    fn explain(&self, node: &NodeInfo, _: &Refusal) -> Vec<Finding> {
        let selected = |term: &PodTerm| match &term.selector {
            Some(selector) if !selector.is_empty() => format!("pod with {selector}"),
            _ => "pod".to_owned(),
        };
        let not_near = self.not_near(node).map(|term| {
            let (key, wanted) = (&term.topology_key, selected(term));
            match node.label(key) {
                Some(value) => Finding::new(NOT_NEAR, format!("no {wanted} is in {key}={value}"))
                    .remedy(format!("run a {wanted} in {key}={value}, or only prefer the affinity")),
                None => Finding::new(NOT_NEAR, format!("has no label {key}"))
                    .remedy(format!("give {} a label {key}", node.name())),
            }
            .effort(1.3)
        });
        let not_apart = self.not_apart(node).map(|term| {
            let (other, domain) = self.neighbour(node, &term.topology_key, |other| term.selects(other, self.snapshot));
            Finding::new(NOT_APART, format!("{other} is in {domain}"))
                .remedy(format!("only prefer the anti-affinity to a {}", selected(term)))
                .effort(1.3)
        });
        let unwelcome = self.averse.0.iter().filter(|(_, tally)| tally.at(node) > Some(0)).map(|(key, _)| {
            let repels = |term: &PodTerm| term.topology_key == *key && term.selects(self.pod, self.snapshot);
            let (other, domain) = self.neighbour(node, key, |other| terms_of(other).apart.iter().any(repels));
            Finding::new(UNWELCOME, format!("{other} keeps it out of {domain}"))
                .remedy(format!("relax the anti-affinity of {other}"))
                .effort(1.4)
        });
        not_near.chain(not_apart).chain(unwelcome).collect()
    }
}
