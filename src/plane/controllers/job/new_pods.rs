//! The pods that a Job makes next.

use std::collections::HashSet;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::outcome::{self, FAILURES, IGNORED_FAILURES};
use super::tally::{INDEX, Tally};
use super::{TRACKING, backoff};
use crate::model::kube::edit::Edit;
use crate::plane::controllers::pod_control::from_template;
use crate::plane::controllers::{Next, Typed};

const INDEX_VARIABLE: &str = "JOB_COMPLETION_INDEX";
/// A longer `generateName` would be cut, and lose the index.
const LONGEST_PREFIX: usize = 58;

/// Up to `missing` pods, and when the first index that is still backing off may have its own.
pub(super) fn make(tally: &Tally<'_>, missing: usize, now: Timestamp) -> (Vec<Value>, Next) {
    let mut plain = from_template(tally.job, &tally.spec.template);
    plain["metadata"].keep("finalizers", |name| name != TRACKING);
    plain["metadata"].append("finalizers", TRACKING);
    if !tally.is_indexed() {
        return (vec![plain; missing], None);
    }
    let (mut pods, mut waits) = (Vec::new(), Vec::new());
    for index in unattended(tally).take(missing) {
        let mut pod = indexed(plain.clone(), tally.job.name(), index);
        let (mut counts, mut wait) = ([0, 0], None);
        if let Some(last) = tally.forerunners.get(&index) {
            counts = [FAILURES, IGNORED_FAILURES].map(|annotation| outcome::earlier(last, annotation));
            counts[usize::from(!tally.counts_as_failure(last))] += 1;
            wait = backoff::end(counts.iter().sum(), outcome::finish_time(last)).filter(|end| *end > now);
        }
        if tally.spec.backoff_limit_per_index.is_some() {
            let annotations = &mut pod["metadata"]["annotations"];
            annotations.set(FAILURES, counts[0].to_string());
            annotations.set(IGNORED_FAILURES, (counts[1] > 0).then(|| counts[1].to_string()));
        }
        match wait {
            Some(end) => waits.push(end),
            None => pods.push(pod),
        }
    }
    (pods, waits.into_iter().min())
}

/// The indexes that have neither ended nor a pod, lowest first.
fn unattended(tally: &Tally<'_>) -> impl Iterator<Item = i64> {
    let leaving = tally.terminating.iter().filter(|_| !tally.replaces_terminating());
    let attended: HashSet<_> = tally.active.iter().chain(leaving).filter_map(|pod| tally.index(pod)).collect();
    let skip = |index| tally.failed_indexes.skip(tally.completed_indexes.skip(index));
    std::iter::successors(Some(skip(0)), move |index| Some(skip(index + 1)))
        .take_while(|index| *index < tally.spec.completions.unwrap_or(0).into())
        .filter(move |index| tally.is_open(*index) && !attended.contains(index))
}

fn indexed(mut pod: Value, job: &str, index: i64) -> Value {
    let (metadata, suffix) = (&mut pod["metadata"], format!("-{index}-"));
    metadata.set("generateName", job.chars().take(LONGEST_PREFIX - suffix.len()).collect::<String>() + &suffix);
    metadata["labels"].set(INDEX, index.to_string());
    metadata["annotations"].set(INDEX, index.to_string());
    pod["spec"].set("hostname", format!("{job}-{index}"));
    let source = json!({"fieldRef": {"fieldPath": format!("metadata.labels['{INDEX}']")}});
    for list in ["initContainers", "containers"] {
        for container in pod["spec"].items_mut(list) {
            if container.items("env").iter().all(|variable| variable["name"] != INDEX_VARIABLE) {
                container.append("env", json!({"name": INDEX_VARIABLE, "valueFrom": source}));
            }
        }
    }
    pod
}
