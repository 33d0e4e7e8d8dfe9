//! Makes a CronJob's Jobs on its schedule, and keeps a few of those that have finished.

mod due;

use std::sync::Arc;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::batch::v1::{CronJob, CronJobSpec, CronJobStatus, Job};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::claim::{self, BY_CONTROLLER};
use super::job::ending;
use super::{Cluster, Collection, Controller, Next, Note, Recorder, Typed, spawn};
use crate::informer::Watched;
use crate::model::cron::{self, Schedule};
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::clock::Clock;

const SCHEDULED: &str = "batch.kubernetes.io/cronjob-scheduled-timestamp";
const TOO_MANY_MISSED: i64 = 100;

struct CronJobs {
    cron_jobs: Collection<CronJob>,
    jobs: Collection<Job>,
    recorder: Recorder,
    clock: Clock,
}

/// One look at a CronJob, and the status that it leaves.
struct Pass<'a> {
    parts: &'a CronJobs,
    cron_job: &'a CronJob,
    spec: &'a CronJobSpec,
    status: CronJobStatus,
    /// The Jobs that it has started and that have not finished.
    active: Vec<Arc<Job>>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (cron_jobs, jobs) = (Collection::<CronJob>::new(cluster), Collection::<Job>::new(cluster));
    let queue = cron_jobs.queue();
    claim::follow(&cron_jobs.cache, &jobs, &queue, |delta| delta.alters(|job| (ending(job), job.controller())));
    let (recorder, clock) = (Recorder::new(&cluster.registry, CronJobs::NAME), cluster.registry.clock.clone());
    spawn(Arc::new(CronJobs { cron_jobs, jobs, recorder, clock }), queue, cluster, tasks);
}

impl Controller for CronJobs {
    const NAME: &'static str = "cronjob-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let Some(cron_job) = self.cron_jobs.fresh(key)? else { return Ok(None) };
        let (Some(spec), status) = (&cron_job.spec, cron_job.status.clone().unwrap_or_default()) else {
            return Ok(None);
        };
        let mut pass = Pass { parts: self, cron_job: &cron_job, spec, status, active: Vec::new() };
        let jobs = self.jobs.find(BY_CONTROLLER, cron_job.uid());
        pass.review(&jobs).await;
        let outcome = pass.run_what_is_due().await;

        let status = json!(pass.status);
        self.cron_jobs.edit(&cron_job, Part::Status, |object: &mut Value| object.set("status", status.clone())).await?;
        pass.trim(&jobs, "Complete", spec.successful_jobs_history_limit).await?;
        pass.trim(&jobs, "Failed", spec.failed_jobs_history_limit).await?;
        outcome
    }
}

impl Pass<'_> {
    async fn note(&self, note: Note) {
        self.parts.recorder.record(self.cron_job, note).await;
    }

    /// Takes the Jobs that have finished or gone off the active list.
    async fn review(&mut self, jobs: &[Arc<Job>]) {
        for listed in self.status.active.take().unwrap_or_default() {
            let name = listed.name.as_deref().unwrap_or_default();
            match jobs.iter().find(|job| job.metadata.uid == listed.uid).map(|job| (job, ending(job))) {
                None => self.note(Note::normal("MissingJob", format!("Active job went missing: {name}"))).await,
                Some((_, Some(end))) => {
                    let message = format!("Saw completed job: {name}, condition: {}", end.type_);
                    self.note(Note::normal("SawCompletedJob", message)).await;
                }
                Some((job, None)) => {
                    self.active.push(job.clone());
                    self.status.active.get_or_insert_default().push(listed);
                }
            }
        }
        let completions = jobs.iter().filter_map(|job| job.status.as_ref()?.completion_time.clone());
        self.status.last_successful_time = completions.chain(self.status.last_successful_time.take()).max();
    }

    /// Returns the schedule's next time.
    async fn run_what_is_due(&mut self) -> ApiResult<Next> {
        let (spec, now) = (self.spec, self.parts.clock.now());
        if spec.suspend == Some(true) || self.cron_job.is_deleting() {
            return Ok(None);
        }
        let schedule = match Schedule::parse(&spec.schedule, spec.time_zone.as_deref()) {
            Ok(schedule) => schedule,
            Err(cause) => {
                let message = format!("unparseable schedule: {:?} : {cause}", spec.schedule);
                self.note(Note::warning("UnparseableSchedule", message)).await;
                return Ok(None);
            }
        };
        let last = self.status.last_schedule_time.as_ref().map_or(self.cron_job.created(), |time| time.0);
        let patience = spec.starting_deadline_seconds.map(SignedDuration::from_secs);
        let due = due::latest(&schedule, last, now);
        let next = schedule.next_after(due.as_ref().map_or(last, |due| due.time));
        let Some(due) = due.filter(|due| patience.is_none_or(|most| now.duration_since(due.time) <= most)) else {
            return Ok(next);
        };
        if due.passed > TOO_MANY_MISSED && patience.is_none() {
            let message =
                "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew";
            self.note(Note::warning("TooManyMissedTimes", message)).await;
        }
        match spec.concurrency_policy.as_deref() {
            Some("Forbid") if !self.active.is_empty() => {
                let message = "Not starting job because prior execution is running and concurrency policy is Forbid";
                self.note(Note::normal("JobAlreadyActive", message)).await;
                return Ok(next);
            }
            Some("Replace") => {
                for job in &self.active {
                    self.delete(job).await?;
                }
                self.status.active = None;
            }
            _ => {}
        }
        self.start(due.time).await.map(|()| next)
    }

    async fn start(&mut self, time: Timestamp) -> ApiResult<()> {
        let (jobs, name) = (&self.parts.jobs, format!("{}-{}", self.cron_job.name(), time.as_second() / 60));
        let key = self.cron_job.key_beside(&name);
        // It is there already if the status was lost in a crash.
        if jobs.get(&key).is_none() {
            if let Err(failure) = jobs.create(self.cron_job.namespace(), self.new_job(&name, time)).await {
                self.note(Note::warning("FailedCreate", format!("Error creating job: {failure}"))).await;
                return Err(failure);
            }
            self.note(Note::normal("SuccessfulCreate", format!("Created job {name}"))).await;
        }
        let is_ours = |job: &Arc<Job>| job.controller().is_some_and(|owner| owner.uid == self.cron_job.uid());
        if let Some(job) =
            jobs.get(&key).filter(|job| is_ours(job) && self.active.iter().all(|it| it.uid() != job.uid()))
        {
            self.status.active.get_or_insert_default().push(Deserialize::deserialize(job.as_reference())?);
        }
        self.status.last_schedule_time = Some(Time(time));
        Ok(())
    }

    fn new_job(&self, name: &str, time: Timestamp) -> Value {
        let (template, zone) = (&self.spec.job_template, self.spec.time_zone.as_deref());
        let given = template.metadata.clone().unwrap_or_default();
        let mut metadata = json!({"name": name, "labels": given.labels, "annotations": given.annotations,
            "ownerReferences": [self.cron_job.as_controller()]});
        let offset = zone.and_then(|zone| cron::time_zone(zone).ok()).unwrap_or(TimeZone::UTC).to_offset(time);
        let shown = if offset.is_zero() { edit::time(time) } else { time.display_with_offset(offset).to_string() };
        metadata["annotations"].set(SCHEDULED, shown);
        json!({"metadata": metadata, "spec": template.spec})
    }

    /// Deletes the oldest of the Jobs that ended so.
    async fn trim(&self, jobs: &[Arc<Job>], ended: &str, limit: Option<i32>) -> ApiResult<()> {
        let ended_so = |job: &&Arc<Job>| !job.is_deleting() && ending(job).is_some_and(|end| end.type_ == ended);
        let mut finished: Vec<_> = jobs.iter().filter(ended_so).collect();
        finished.sort_by_key(|job| job.status.as_ref().and_then(|status| status.start_time.clone()));
        let kept = limit.and_then(|limit| usize::try_from(limit).ok()).unwrap_or(usize::MAX);
        for job in &finished[..finished.len().saturating_sub(kept)] {
            self.delete(job).await?;
        }
        Ok(())
    }

    async fn delete(&self, job: &Job) -> ApiResult<()> {
        self.parts.jobs.delete(job).await?;
        self.note(Note::normal("SuccessfulDelete", format!("Deleted job {}", job.name()))).await;
        Ok(())
    }
}
