//! Keeps one of a DaemonSet's pods on each node that it suits.

mod plan;

use std::collections::HashMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::apps::v1::DaemonSet;
use k8s_openapi::api::core::v1::Pod;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::task::JoinSet;

use super::history::{History, REVISION_LABEL};
use super::pod_control::{PodControl, from_template};
use super::pods::Availability;
use super::{Cluster, Collection, Controller, Next, Note, Typed, claim, spawn};
use crate::informer::Watched;
use crate::model::kube::daemon;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use plan::Survey;

const FIRST_BACKOFF: SignedDuration = SignedDuration::from_secs(1);
const LONGEST_BACKOFF: SignedDuration = SignedDuration::from_mins(15);

struct DaemonSets {
    cluster: Arc<Cluster>,
    sets: Collection<DaemonSet>,
    control: PodControl,
    history: History,
    /// By set and node: when a failed pod was last replaced, and how long the next must wait.
    backoffs: Mutex<HashMap<(String, String), (Timestamp, SignedDuration)>>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let sets = Collection::<DaemonSet>::new(cluster);
    let (control, queue) = PodControl::following(cluster, &sets.cache, DaemonSets::NAME);
    let history = History::following(cluster, &sets.cache, &queue, REVISION_LABEL);
    let known = sets.cache.clone();
    cluster.nodes.feed(&queue, move |delta| {
        let matters = delta.alters(|node| (&node.metadata.labels, &node.spec));
        (if matters { known.under("") } else { Vec::new() }).into_iter().map(|set| set.key())
    });
    let controller = DaemonSets { cluster: cluster.clone(), sets, control, history, backoffs: Mutex::default() };
    spawn(Arc::new(controller), queue, cluster, tasks);
}

impl Controller for DaemonSets {
    const NAME: &'static str = "daemonset-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let set = self.sets.fresh(key)?.filter(|set| !set.is_deleting());
        let Some((set, spec)) = set.as_deref().and_then(|set| Some((set, set.spec.as_ref()?))) else { return Ok(None) };
        let selector = claim::read_selector(&spec.selector)?;
        let pods = claim::claim(set, &selector, &self.control.pods).await?;
        let collisions = set.status.as_ref().and_then(|status| status.collision_count);
        let Some(revisions) = self.history.record(set, &selector, &spec.template, collisions).await? else {
            return Ok(None);
        };
        let hash = revisions.latest.label(REVISION_LABEL).unwrap_or_default();
        let (template, nodes) = (daemon::tolerant(&spec.template), self.cluster.nodes.under(""));
        let availability = Availability::new(spec.min_ready_seconds, self.cluster.registry.clock.now());
        let survey = Survey::new(spec, &template, hash, &nodes, &pods, availability);

        let (mut plan, mut next) = (survey.plan(), availability.next(&pods));
        for (node, pod) in std::mem::take(&mut plan.failed) {
            match self.backoff(set, node, availability.now) {
                Some(end) => next = next.into_iter().chain([end]).min(),
                None => plan.delete.push(self.report_failure(set, node, pod).await),
            }
        }
        let mut pod = from_template(set, &template);
        let labels = &mut pod["metadata"]["labels"];
        labels.set(REVISION_LABEL, hash);
        labels.set("pod-template-generation", set.annotation("deprecated.daemonset.template.generation"));
        let new_pods: Vec<_> = plan.create.iter().map(|node| daemon::pinned(pod.clone(), node)).collect();
        let outcome =
            self.control.delete(set, &plan.delete).await.and(self.control.create(set, new_pods.into_iter()).await);

        let write = |object: &mut Value| {
            let status = &mut object["status"];
            survey.write_status(status);
            status.set("observedGeneration", set.metadata.generation);
            status.set("collisionCount", (revisions.collisions != 0).then_some(revisions.collisions));
        };
        self.sets.edit(set, Part::Status, write).await?;
        let in_use = pods.iter().filter_map(|pod| pod.label(REVISION_LABEL)).collect();
        self.history.trim(&revisions, spec.revision_history_limit, in_use).await?;
        outcome.map(|()| next)
    }
}

impl DaemonSets {
    /// When a failed pod may be replaced, if not now. Otherwise the replacement is counted.
    fn backoff(&self, set: &DaemonSet, node: &str, now: Timestamp) -> Next {
        let (mut backoffs, key) = (self.backoffs.lock(), (set.uid().to_owned(), node.to_owned()));
        backoffs.retain(|_, (last, _)| now.duration_since(*last) < LONGEST_BACKOFF * 2);
        let wait = match backoffs.get(&key) {
            Some(&(last, wait)) if last + wait > now => return Some(last + wait),
            Some(&(_, wait)) => LONGEST_BACKOFF.min(wait * 2),
            None => FIRST_BACKOFF,
        };
        backoffs.insert(key, (now, wait));
        None
    }

    async fn report_failure(&self, set: &DaemonSet, node: &str, pod: Arc<Pod>) -> Arc<Pod> {
        let message = format!("Found failed daemon pod {} on node {node}, will try to kill it", pod.key());
        self.control.recorder.record(set, Note::warning("FailedDaemonPod", message)).await;
        pod
    }
}
