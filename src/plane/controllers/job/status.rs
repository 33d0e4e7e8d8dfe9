//! A Job's next status, and the events that go with it.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Pod;
use serde_json::{Value, json};

use super::tally::{Tally, count};
use super::true_condition;
use super::verdict::Verdict;
use crate::informer::Watched;
use crate::model::kube::edit::{self, Edit, truth};
use crate::model::kube::pod::phase;
use crate::plane::controllers::pods::is_ready;
use crate::plane::controllers::{Note, Typed};

/// The reasons of a failure, each of which is an event's too.
const FAILURES: [&str; 5] =
    ["BackoffLimitExceeded", "DeadlineExceeded", "FailedIndexes", "MaxFailedIndexesExceeded", "PodFailurePolicy"];

pub(super) struct Progress<'a> {
    tally: &'a Tally<'a>,
    verdict: Option<&'a Verdict>,
    now: Timestamp,
    /// The pods that this status accounts for, whose finalizers can come off once it is written.
    pub(super) counted: Vec<Arc<Pod>>,
    succeeded: Ledger,
    failed: Ledger,
}

struct Ledger {
    total: i64,
    uncounted: BTreeSet<String>,
}

impl Ledger {
    /// A uid whose pod has lost its finalizer cannot come again, so it turns into a count.
    fn carried_over(total: Option<i32>, uncounted: Option<Vec<String>>, tracked: &HashSet<&str>) -> Self {
        let (uncounted, settled): (_, BTreeSet<_>) =
            uncounted.into_iter().flatten().partition(|uid| tracked.contains(uid.as_str()));
        Self { total: i64::from(total.unwrap_or(0)) + count(settled.len()), uncounted }
    }
}

impl<'a> Progress<'a> {
    pub(super) fn new(tally: &'a Tally<'a>, verdict: Option<&'a Verdict>, now: Timestamp) -> Self {
        let (status, tracked) = (&tally.status, tally.tracked.iter().map(|pod| pod.uid()).collect());
        let uncounted = status.uncounted_terminated_pods.clone().unwrap_or_default();
        let mut succeeded = Ledger::carried_over(status.succeeded, uncounted.succeeded, &tracked);
        let mut failed = Ledger::carried_over(status.failed, uncounted.failed, &tracked);
        let (is_over, mut counted) = (verdict.is_some() || tally.job.is_deleting(), Vec::new());
        let held: HashSet<_> = tally.forerunners.values().map(|pod| pod.uid()).collect();
        for pod in &tally.tracked {
            let has_ended = phase(pod) == "Succeeded" || tally.has_failed(pod);
            if !is_over && (!has_ended || held.contains(pod.uid())) {
                continue;
            }
            counted.push(pod.clone());
            if phase(pod) == "Succeeded" && !failed.uncounted.contains(pod.uid()) {
                succeeded.uncounted.insert(pod.uid().to_owned());
            } else if tally.counts_as_failure(pod) || (!has_ended && verdict.is_some_and(|verdict| !verdict.success)) {
                failed.uncounted.insert(pod.uid().to_owned());
            }
        }
        if tally.is_indexed() {
            // Its indexes count each success once.
            succeeded = Ledger { total: tally.succeeded, uncounted: BTreeSet::new() };
        }
        Self { tally, verdict, now, counted, succeeded, failed }
    }

    /// The verdict, once every pod has ended and been counted.
    fn final_verdict(&self) -> Option<&Verdict> {
        let Tally { tracked, active, terminating, .. } = self.tally;
        self.verdict.filter(|_| tracked.is_empty() && active.is_empty() && terminating.is_empty())
    }

    /// Whether the Job is now suspended, if that has changed.
    fn suspension(&self) -> Option<bool> {
        let is = self.tally.is_suspended();
        (self.verdict.is_none() && is != true_condition(self.tally.job, "Suspended").is_some()).then_some(is)
    }

    pub(super) fn write(&self, status: &mut Value) {
        let (tally, now) = (self.tally, edit::time(self.now));
        status.set("active", tally.active.len());
        status.set("ready", tally.active.iter().filter(|pod| is_ready(pod)).count());
        status.set("terminating", tally.terminating.len());
        status.set("succeeded", self.succeeded.total.min(i32::MAX.into()));
        status.set("failed", self.failed.total.min(i32::MAX.into()));
        let uncounted = json!({"succeeded": self.succeeded.uncounted, "failed": self.failed.uncounted});
        status.set("uncountedTerminatedPods", uncounted);
        status.set("completedIndexes", tally.is_indexed().then(|| tally.completed_indexes.to_string()));
        status.set("failedIndexes", tally.spec.backoff_limit_per_index.map(|_| tally.failed_indexes.to_string()));

        if self.suspension() == Some(false) {
            status.set("startTime", now.as_str());
        }
        status.default_to("startTime", (!tally.is_suspended() || self.verdict.is_some()).then_some(now.as_str()));
        if let Some(suspended) = self.suspension() {
            let (reason, message) =
                if suspended { ("JobSuspended", "Job suspended") } else { ("JobResumed", "Job resumed") };
            self.set_condition(status, ["Suspended", truth(suspended), reason, message]);
        }
        if let Some(Verdict { success, reason, message }) = self.verdict {
            let [announced, last] = Verdict::conditions(*success);
            if true_condition(tally.job, announced).is_none() {
                self.set_condition(status, [announced, "True", reason, message]);
            }
            if self.final_verdict().is_some() {
                self.set_condition(status, [last, "True", reason, message]);
                status.set("completionTime", success.then_some(now));
            }
        }
    }

    fn set_condition(&self, status: &mut Value, [name, state, reason, message]: [&str; 4]) {
        let condition = json!({"type": name, "status": state, "reason": reason, "message": message,
            "lastProbeTime": edit::time(self.now)});
        edit::set_condition(status, condition, self.now);
    }

    pub(super) fn notes(&self) -> Vec<Note> {
        let paused = self.suspension().map(|suspended| match suspended {
            true => Note::normal("Suspended", "Job suspended"),
            false => Note::normal("Resumed", "Job resumed"),
        });
        let ended = self.final_verdict().map(|verdict| match FAILURES.iter().find(|known| **known == verdict.reason) {
            _ if verdict.success => Note::normal("Completed", "Job completed"),
            known => Note::warning(known.unwrap_or(&"Failed"), verdict.message.as_str()),
        });
        paused.into_iter().chain(ended).collect()
    }
}
