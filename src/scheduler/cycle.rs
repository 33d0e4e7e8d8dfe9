//! One attempt at one pod: filter, then score or rescue.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::filters::{Blamed, Filters};
use super::profile::{Point, Step};
use super::rescue::unavailable;
use super::verdict::Kind;
use super::{Failure, MAX_SCORE, NodeInfo, PodInfo, Profile, Refusal, Rescue, Snapshot};

/// A cluster smaller than this is never sampled.
const FEWEST_TO_FIND: usize = 100;

pub(crate) enum Outcome {
    /// The name of the best node.
    Fits(String),
    Unfit(Unfit),
    Broke(String),
}

pub(crate) struct Unfit {
    /// The message of a `FailedScheduling` event.
    pub(crate) message: String,
    /// The plugins that refused some node.
    pub(super) blamed: Vec<&'static str>,
    pub(crate) rescue: Rescue,
}

impl Profile {
    /// Without a `cursor` every node is judged. With one, the search goes on from there and ends once it has enough.
    pub(crate) fn decide(
        &self,
        pod: &PodInfo,
        snapshot: &Snapshot,
        nominated: Option<&str>,
        cursor: Option<&mut usize>,
    ) -> Outcome {
        if snapshot.nodes.is_empty() {
            let message = "no nodes available to schedule pods".to_owned();
            return Outcome::Unfit(Unfit { message, blamed: Vec::new(), rescue: Rescue::Pass });
        }
        let mut filters = Filters::prepare(self, pod, snapshot);
        if let Some(blamed) = filters.refusals.first().cloned() {
            if blamed.1.kind == Kind::Broken {
                return Outcome::Broke(format!("running PreFilter plugin {:?}: {}", blamed.0, blamed.1));
            }
            let message = format!("0/{} nodes are available: {}.", snapshot.nodes.len(), blamed.1);
            let refused = snapshot.nodes().map(|node| (node, blamed.clone())).collect();
            return self.rescue(message, Failure { filters, refused, nominated });
        }
        if let Some(node) = nominated.and_then(|name| snapshot.node(name))
            && filters.check(node).is_ok()
        {
            return Outcome::Fits(node.name().to_owned());
        }

        let (passed, refused) = self.search(&mut filters, cursor);
        if let Some((_, (plugin, cause))) = refused.iter().find(|(_, (_, refusal))| refusal.kind == Kind::Broken) {
            return Outcome::Broke(format!("running {plugin:?} filter plugin: {cause}"));
        }
        if passed.is_empty() {
            let reasons = refused.iter().flat_map(|(_, (_, refusal))| refusal.reasons());
            return self.rescue(unavailable(refused.len(), reasons), Failure { filters, refused, nominated });
        }
        self.best(pod, &passed, snapshot).map_or_else(Outcome::Broke, Outcome::Fits)
    }

    fn search<'a>(
        &self,
        filters: &mut Filters<'a>,
        cursor: Option<&mut usize>,
    ) -> (Vec<&'a NodeInfo>, Vec<(&'a NodeInfo, Blamed)>) {
        let snapshot = filters.snapshot;
        let (order, total) = (&snapshot.outline().order, snapshot.nodes.len());
        let enough = if cursor.is_some() { enough_of(total, self.percentage) } else { total };
        let (done, ahead) = order.split_at(cursor.as_ref().map_or(0, |cursor| **cursor % total));
        let ruled_out = ruled_out(filters);
        let (mut passed, mut refused) = (Vec::with_capacity(enough), Vec::new());
        for node in ahead.iter().chain(done).map(|slot| &*snapshot.nodes[*slot]) {
            let verdict = match &ruled_out {
                Some((candidates, blamed)) if !candidates.contains(&node.slot) => Err(blamed.clone()),
                _ => filters.check(node),
            };
            match verdict {
                Ok(()) => passed.push(node),
                Err(blamed) => refused.push((node, blamed)),
            }
            if passed.len() == enough {
                break;
            }
        }
        cursor.into_iter().for_each(|cursor| *cursor = (*cursor + passed.len() + refused.len()) % total);
        (passed, refused)
    }

    /// Of equally good nodes the first by name, so that a test places its pods the same way every time.
    fn best(&self, pod: &PodInfo, nodes: &[&NodeInfo], snapshot: &Snapshot) -> Result<String, String> {
        let mut totals = vec![0; nodes.len()];
        if nodes.len() > 1 {
            self.score(pod, nodes, snapshot, &mut |step, scores| {
                totals.iter_mut().zip(scores).for_each(|(total, score)| *total += step.weight * score);
            })?;
        }
        let rank = &snapshot.outline().rank;
        let best = nodes.iter().zip(totals).max_by_key(|(node, total)| (*total, Reverse(rank[node.slot])));
        Ok(best.map(|(node, _)| node.name().to_owned()).unwrap_or_default())
    }

    /// Gives `take` the normalised scores of each plugin that has something to say, in the order of `nodes`.
    pub(super) fn score(
        &self,
        pod: &PodInfo,
        nodes: &[&NodeInfo],
        snapshot: &Snapshot,
        take: &mut dyn FnMut(&Step, &[i64]),
    ) -> Result<(), String> {
        let mut scores = Vec::with_capacity(nodes.len());
        for step in self.at(Point::Score) {
            let scorer = step.plugin.pre_score(pod, nodes, snapshot);
            let Some(scorer) = scorer.map_err(|refusal| step.failure(Point::PreScore, &refusal))? else { continue };
            scores.clear();
            scores.extend(nodes.iter().map(|node| scorer.score(node)));
            scorer.normalize(&mut scores);
            scores.iter_mut().for_each(|score| *score = (*score).clamp(0, MAX_SCORE));
            take(step, &scores);
        }
        Ok(())
    }

    fn rescue(&self, mut message: String, mut failure: Failure<'_>) -> Outcome {
        let blamed: BTreeSet<_> = failure.refused.iter().map(|(_, (plugin, _))| *plugin).collect();
        let (mut rescue, mut remarks) = (Rescue::Pass, Vec::new());
        for step in self.at(Point::PostFilter) {
            let answer = step.plugin.post_filter(&mut failure);
            match &answer {
                Rescue::Pass => continue,
                Rescue::Declined(remark) | Rescue::Hopeless(remark) => remarks.push(remark.clone()),
                Rescue::Nominate(_) => remarks.clear(),
            }
            rescue = answer;
            if matches!(rescue, Rescue::Nominate(_)) {
                break;
            }
        }
        if !remarks.is_empty() {
            message = format!("{message} {}", remarks.join(", "));
        }
        Outcome::Unfit(Unfit { message, blamed: blamed.into_iter().collect(), rescue })
    }
}

/// The slots of the only nodes worth checking, and what is said of the others.
fn ruled_out(filters: &Filters<'_>) -> Option<(Vec<usize>, Blamed)> {
    let (step, names) = filters.each.iter().find_map(|(step, filter)| Some((step, filter.candidates()?)))?;
    let slots = names.iter().filter_map(|name| filters.snapshot.node(name)).map(|node| node.slot).collect();
    Some((slots, (step.name, Refusal::unsuitable(format!("node(s) didn't satisfy plugin(s) [{}]", step.name)))))
}

/// Upstream's rule: half of a small cluster, and a point less for each 125 nodes, down to a twentieth.
pub(super) fn enough_of(nodes: usize, percentage: usize) -> usize {
    let percentage = if percentage == 0 { 50_usize.saturating_sub(nodes / 125).max(5) } else { percentage };
    (nodes * percentage / 100).max(FEWEST_TO_FIND).min(nodes)
}
