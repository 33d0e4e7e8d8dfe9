//! Takes the tracking finalizer off pods that no Job will ever count.

use std::sync::Arc;

use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::Pod;
use tokio::task::JoinSet;

use super::{TRACKING, ending, is_ours};
use crate::informer::Watched;
use crate::plane::apiserver::ApiResult;
use crate::plane::controllers::claim::BY_CONTROLLER;
use crate::plane::controllers::{Cluster, Collection, Controller, Next, Typed, spawn};

struct Orphans {
    jobs: Collection<Job>,
    pods: Collection<Pod>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (jobs, queue, pods) = (Collection::<Job>::new(cluster), Arc::default(), cluster.pods.clone());
    let tracked = |pod: &Arc<Pod>| pod.has_finalizer(TRACKING).then(|| pod.key());
    pods.feed(&queue, move |delta| tracked(delta.object()).filter(|_| delta.alters(Typed::controller)));
    jobs.feed(&queue, move |delta| {
        let is_over = delta.is_gone() || ending(delta.object()).is_some();
        let left = if is_over { pods.find(BY_CONTROLLER, delta.object().uid()) } else { Vec::new() };
        left.iter().filter_map(tracked).collect::<Vec<_>>()
    });
    spawn(Arc::new(Orphans { jobs, pods: Collection::new(cluster) }), queue, cluster, tasks);
}

impl Controller for Orphans {
    const NAME: &'static str = "job-orphans";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let Some(pod) = self.pods.fresh(key)? else { return Ok(None) };
        let is_awaited = match (pod.controller(), pod.controller_key::<Job>()) {
            (Some(owner), Some(job)) => self
                .jobs
                .fresh(&job)?
                .is_some_and(|job| job.uid() == owner.uid && (!is_ours(&job) || ending(&job).is_none())),
            // Another kind of controller may use the same finalizer.
            (owner, _) => owner.is_some(),
        };
        if !is_awaited {
            self.pods.remove_finalizer(&pod, TRACKING).await?;
        }
        Ok(None)
    }
}
