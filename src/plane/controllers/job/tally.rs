//! How a Job stands: its status, and what its pods have done that the status does not show yet.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use k8s_openapi::api::batch::v1::{Job, JobSpec, JobStatus};
use k8s_openapi::api::core::v1::Pod;

use super::TRACKING;
use super::outcome::{self, Action, FAILURES, IGNORED_FAILURES};
use crate::informer::Watched;
use crate::model::kube::indexes::Indexes;
use crate::model::kube::pod::{has_finished, phase};
use crate::plane::controllers::Typed;
use crate::plane::controllers::pods::is_active;

/// As a label and as an annotation.
pub(super) const INDEX: &str = "batch.kubernetes.io/job-completion-index";

pub(super) struct Tally<'a> {
    pub(super) job: &'a Job,
    pub(super) spec: &'a JobSpec,
    pub(super) status: JobStatus,
    /// Those that still bear the finalizer.
    pub(super) tracked: Vec<Arc<Pod>>,
    pub(super) active: Vec<Arc<Pod>>,
    pub(super) terminating: Vec<Arc<Pod>>,
    pub(super) succeeded: i64,
    pub(super) failed: i64,
    pub(super) completed_indexes: Indexes,
    pub(super) failed_indexes: Indexes,
    /// With a limit for each index: its last failed pod, which holds the count until the next pod carries it on.
    pub(super) forerunners: BTreeMap<i64, Arc<Pod>>,
}

impl<'a> Tally<'a> {
    pub(super) fn of(job: &'a Job, spec: &'a JobSpec, pods: &[Arc<Pod>]) -> Self {
        let those = |test: fn(&Pod) -> bool| pods.iter().filter(|pod| test(pod)).cloned().collect();
        let (status, limit) = (job.status.clone().unwrap_or_default(), spec.completions.unwrap_or(0).into());
        let mut tally = Self {
            tracked: those(|pod| pod.has_finalizer(TRACKING)),
            active: those(is_active),
            terminating: those(|pod| pod.is_deleting() && !has_finished(pod)),
            succeeded: status.succeeded.unwrap_or(0).into(),
            failed: status.failed.unwrap_or(0).into(),
            completed_indexes: Indexes::read(status.completed_indexes.as_deref(), limit),
            failed_indexes: Indexes::read(status.failed_indexes.as_deref(), limit),
            forerunners: BTreeMap::new(),
            job,
            spec,
            status,
        };
        tally.count_ended();
        tally.find_forerunners();
        tally
    }

    fn count_ended(&mut self) {
        let uncounted = self.status.uncounted_terminated_pods.clone().unwrap_or_default();
        let [mut succeeded, mut failed] =
            [uncounted.succeeded, uncounted.failed].map(|uids| HashSet::<String>::from_iter(uids.unwrap_or_default()));
        let mut exhausted = Vec::new();
        for pod in &self.tracked {
            let index = self.index(pod);
            if phase(pod) == "Succeeded" && !failed.contains(pod.uid()) {
                succeeded.insert(pod.uid().to_owned());
                index
                    .filter(|index| !self.failed_indexes.contains(*index))
                    .into_iter()
                    .for_each(|index| self.completed_indexes.add(index));
            } else if self.counts_as_failure(pod) {
                failed.insert(pod.uid().to_owned());
                exhausted.extend(index.filter(|_| self.exhausts_index(pod)));
            }
        }
        exhausted.retain(|index| !self.completed_indexes.contains(*index));
        exhausted.into_iter().for_each(|index| self.failed_indexes.add(index));
        self.failed += count(failed.len());
        self.succeeded =
            if self.is_indexed() { self.completed_indexes.count() } else { self.succeeded + count(succeeded.len()) };
    }

    fn find_forerunners(&mut self) {
        if self.spec.backoff_limit_per_index.is_none() {
            return;
        }
        let mut failed: Vec<_> = self.tracked.iter().filter(|pod| self.has_failed(pod)).collect();
        failed.sort_by_key(|pod| outcome::earlier(pod, FAILURES) + outcome::earlier(pod, IGNORED_FAILURES));
        let running: HashSet<_> = self.active.iter().filter_map(|pod| self.index(pod)).collect();
        let indexed = failed.into_iter().filter_map(|pod| Some((self.index(pod)?, pod.clone())));
        self.forerunners = indexed.filter(|(index, _)| self.is_open(*index) && !running.contains(index)).collect();
    }

    pub(super) fn is_indexed(&self) -> bool {
        self.spec.completion_mode.as_deref() == Some("Indexed")
    }

    pub(super) fn is_suspended(&self) -> bool {
        self.spec.suspend == Some(true)
    }

    pub(super) fn is_open(&self, index: i64) -> bool {
        !self.completed_indexes.contains(index) && !self.failed_indexes.contains(index)
    }

    /// `None` too if it is not one of the Job's indexes.
    pub(super) fn index(&self, pod: &Pod) -> Option<i64> {
        let index: i32 = pod.annotation(INDEX)?.parse().ok()?;
        (self.is_indexed() && (0..self.spec.completions?).contains(&index)).then_some(index.into())
    }

    /// Whether a pod has failed as soon as it is deleted, and not only once it has ended.
    pub(super) fn replaces_terminating(&self) -> bool {
        self.spec.pod_replacement_policy.as_deref() != Some("Failed")
    }

    pub(super) fn has_failed(&self, pod: &Pod) -> bool {
        phase(pod) == "Failed" || (pod.is_deleting() && phase(pod) != "Succeeded" && self.replaces_terminating())
    }

    pub(super) fn counts_as_failure(&self, pod: &Pod) -> bool {
        self.has_failed(pod) && outcome::action(self.spec, pod) != Action::Ignore
    }

    fn exhausts_index(&self, pod: &Pod) -> bool {
        self.spec.backoff_limit_per_index.is_some_and(|limit| {
            outcome::earlier(pod, FAILURES) >= limit.into() || outcome::action(self.spec, pod) == Action::FailIndex
        })
    }

    /// How many pods should be running.
    pub(super) fn wanted(&self) -> usize {
        let left = match self.spec.completions {
            _ if self.is_suspended() => 0,
            Some(completions) => i64::from(completions) - self.succeeded,
            // A work queue: the first success means that there is nothing left to start on.
            None if self.succeeded > 0 => count(self.active.len()),
            None => i64::MAX,
        };
        usize::try_from(left.min(self.spec.parallelism.unwrap_or(1).into())).unwrap_or(0)
    }
}

pub(super) fn count(length: usize) -> i64 {
    length.try_into().unwrap_or(i64::MAX)
}
