//! Deletes a finished Job after its `ttlSecondsAfterFinished`.

use std::sync::Arc;

use jiff::SignedDuration;
use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use tokio::task::JoinSet;

use super::ending;
use crate::plane::apiserver::ApiResult;
use crate::plane::clock::Clock;
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Typed, spawn};

struct JobExpiry {
    jobs: Collection<Job>,
    clock: Clock,
}

pub(in crate::plane::controllers) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let jobs = Collection::new(cluster);
    let queue = jobs.queue();
    spawn(Arc::new(JobExpiry { jobs, clock: cluster.registry.clock.clone() }), queue, cluster, tasks);
}

fn expiry(job: &Job) -> Next {
    let lifetime = SignedDuration::from_secs(job.spec.as_ref()?.ttl_seconds_after_finished?.into());
    ending(job)?.last_transition_time.as_ref()?.0.checked_add(lifetime).ok()
}

impl Controller for JobExpiry {
    const NAME: &'static str = "ttl-after-finished";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let Some(job) = self.jobs.fresh(key)?.filter(|job| !job.is_deleting()) else { return Ok(None) };
        match expiry(&job) {
            Some(end) if end <= self.clock.now() => {
                let options = DeleteOptions { propagation_policy: Some("Foreground".into()), ..Default::default() };
                self.jobs.delete_with(&job, options).await.map(|()| None)
            }
            later => Ok(later),
        }
    }
}
