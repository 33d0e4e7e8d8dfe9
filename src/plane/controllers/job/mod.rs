//! Runs a Job's pods until enough have succeeded or too many have failed.
//!
//! Each pod is counted exactly once, as upstream does it: it bears a finalizer, its uid goes into the Job's status
//! as uncounted, the finalizer comes off, and only then does the uid turn into a count.

mod backoff;
pub(super) mod expiry;
mod new_pods;
mod orphans;
mod outcome;
mod status;
mod tally;
mod verdict;

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::future::join_all;
use k8s_openapi::api::batch::v1::{Job, JobCondition};
use k8s_openapi::api::core::v1::Pod;
use serde_json::Value;
use tokio::task::JoinSet;

use super::pod_control::{BURST, PodControl, first_failure};
use super::replica_set::sort_for_deletion;
use super::{Cluster, Collection, Controller, Next, Typed, claim, spawn};
use crate::informer::Watched;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::clock::Clock;
use backoff::Streaks;
use tally::Tally;

const TRACKING: &str = "batch.kubernetes.io/job-tracking";
const OUR_NAME: &str = "kubernetes.io/job-controller";

struct Jobs {
    jobs: Collection<Job>,
    control: PodControl,
    streaks: Streaks,
    clock: Clock,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let jobs = Collection::<Job>::new(cluster);
    let (control, queue) = PodControl::following(cluster, &jobs.cache, Jobs::NAME);
    let controller = Jobs { jobs, control, streaks: Streaks::default(), clock: cluster.registry.clock.clone() };
    spawn(Arc::new(controller), queue, cluster, tasks);
    orphans::start(cluster, tasks);
}

fn true_condition<'a>(job: &'a Job, name: &str) -> Option<&'a JobCondition> {
    let conditions = job.status.as_ref()?.conditions.as_ref()?;
    conditions.iter().find(|condition| condition.type_ == name && condition.status == "True")
}

/// The condition `Complete` or `Failed`, once the Job has one.
pub(super) fn ending(job: &Job) -> Option<&JobCondition> {
    true_condition(job, "Complete").or_else(|| true_condition(job, "Failed"))
}

fn is_ours(job: &Job) -> bool {
    job.spec.as_ref().and_then(|spec| spec.managed_by.as_deref()).is_none_or(|manager| manager == OUR_NAME)
}

impl Controller for Jobs {
    const NAME: &'static str = "job-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let job = self.jobs.fresh(key)?.filter(|job| is_ours(job) && ending(job).is_none());
        let Some((job, spec)) = job.as_deref().and_then(|job| Some((job, job.spec.as_ref()?))) else {
            self.streaks.forget(key);
            return Ok(None);
        };
        let selector = claim::read_selector(&spec.selector.clone().unwrap_or_default())?;
        let pods = claim::claim(job, &selector, &self.control.pods).await?;
        let (tally, now) = (Tally::of(job, spec, &pods), self.clock.now());
        let verdict = verdict::reach(&tally, now);
        let progress = status::Progress::new(&tally, verdict.as_ref(), now);

        // Before any pod is touched, so that a crash cannot lose a count or a verdict.
        self.jobs.edit_seen(job, Part::Status, |object: &mut Value| progress.write(&mut object["status"])).await?;
        self.streaks.note(key, job.uid(), &progress.counted, &tally);
        for note in progress.notes() {
            self.control.recorder.record(job, note).await;
        }
        self.release(&progress.counted).await?;

        if verdict.is_some() {
            self.control.delete(job, &tally.active).await?;
            return Ok(None);
        }
        let retry = if job.is_deleting() { None } else { self.manage(key, &tally).await? };
        Ok(retry.into_iter().chain(verdict::deadline(&tally, now)).min())
    }
}

impl Jobs {
    /// Brings the number of running pods to what the Job needs. Returns when a back-off ends.
    async fn manage(&self, key: &str, tally: &Tally<'_>) -> ApiResult<Next> {
        let (mut running, mut surplus) = (tally.active.clone(), Vec::new());
        sort_for_deletion(&mut running);
        if tally.is_indexed() {
            // Of two pods with one index, the one that has come further stays.
            let mut taken = HashSet::new();
            let keeps = |pod: &Arc<Pod>| tally.index(pod).is_some_and(|index| taken.insert(index));
            (running, surplus) = running.into_iter().rev().partition(keeps);
            running.reverse();
        }
        let wanted = tally.wanted();
        surplus.extend(running.drain(..running.len().saturating_sub(wanted)));
        if !surplus.is_empty() {
            // They have not failed, so they must not be counted.
            surplus.truncate(BURST);
            self.release(&surplus).await?;
            return self.control.delete(tally.job, &surplus).await.map(|()| None);
        }

        let leaving = if tally.replaces_terminating() { 0 } else { tally.terminating.len() };
        let (missing, now) = (wanted.saturating_sub(running.len() + leaving).min(BURST), self.clock.now());
        let held_until = self.streaks.end(key).filter(|end| *end > now && tally.spec.backoff_limit_per_index.is_none());
        if missing == 0 || held_until.is_some() {
            return Ok(held_until);
        }
        let (pods, retry) = new_pods::make(tally, missing, now);
        self.control.create(tally.job, pods.into_iter()).await.map(|()| retry)
    }

    async fn release(&self, pods: &[Arc<Pod>]) -> ApiResult<()> {
        let batch: Vec<_> = pods.iter().map(|pod| self.control.pods.remove_finalizer(pod, TRACKING)).collect();
        first_failure(join_all(batch).await)
    }
}
