//! Keeps the number of a ReplicaSet's or a ReplicationController's pods.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::{Pod, PodTemplateSpec, ReplicationController};
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::pod_control::{PodControl, from_template};
use super::pods::{self, Availability};
use super::{Cluster, Collection, Controller, Next, Typed, claim, spawn};
use crate::model::kube::edit::{self, Edit};
use crate::model::kube::pod::{node_name, phase};
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::registry::Part;
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::clock::Clock;

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

/// What both kinds ask for.
pub(super) struct Wish<'a> {
    replicas: Option<i32>,
    min_ready_seconds: Option<i32>,
    selector: Selector,
    template: &'a PodTemplateSpec,
}

pub(super) trait Replicated: Typed {
    const COMPONENT: &'static str;

    fn wish(&self) -> Option<Wish<'_>>;
}

impl Replicated for ReplicaSet {
    const COMPONENT: &'static str = "replicaset-controller";

    fn wish(&self) -> Option<Wish<'_>> {
        let spec = self.spec.as_ref()?;
        let (selector, template) = (Selector::from_spec(&spec.selector).ok()?, spec.template.as_ref()?);
        Some(Wish { replicas: spec.replicas, min_ready_seconds: spec.min_ready_seconds, selector, template })
    }
}

impl Replicated for ReplicationController {
    const COMPONENT: &'static str = "replication-controller";

    fn wish(&self) -> Option<Wish<'_>> {
        let spec = self.spec.as_ref()?;
        let (selector, template) = (Selector::from_labels(spec.selector.as_ref()?), spec.template.as_ref()?);
        Some(Wish { replicas: spec.replicas, min_ready_seconds: spec.min_ready_seconds, selector, template })
    }
}

struct Replicator<T> {
    sets: Collection<T>,
    control: PodControl,
    clock: Clock,
}

pub(super) fn start<T: Replicated>(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let sets = Collection::<T>::new(cluster);
    let (control, queue) = PodControl::following(cluster, &sets.cache, T::COMPONENT);
    spawn(Arc::new(Replicator { sets, control, clock: cluster.registry.clock.clone() }), queue, cluster, tasks);
}

impl<T: Replicated> Controller for Replicator<T> {
    const NAME: &'static str = T::COMPONENT;

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let set = self.sets.fresh(key)?;
        let Some((set, wish)) = set.as_deref().and_then(|set| Some((set, set.wish()?))) else { return Ok(None) };
        let mut pods = claim::claim(set, &wish.selector, &self.control.pods).await?;
        pods.retain(|pod| pods::is_active(pod));

        let wanted = usize::try_from(wish.replicas.unwrap_or(1)).unwrap_or(0);
        let (outcome, reason) = if set.is_deleting() || wanted == pods.len() {
            (Ok(()), "")
        } else if let Some(missing) = wanted.checked_sub(pods.len()) {
            let copies = std::iter::repeat_n(from_template(set, wish.template), missing);
            (self.control.create(set, copies).await, "FailedCreate")
        } else {
            sort_for_deletion(&mut pods);
            (self.control.delete(set, &pods[..pods.len() - wanted]).await, "FailedDelete")
        };

        let availability = Availability::new(wish.min_ready_seconds, self.clock.now());
        let failure = outcome.as_ref().err().filter(|failure| !failure.is_stale()).map(|failure| (reason, failure));
        let write = |object: &mut Value| {
            object["status"].set("observedGeneration", set.metadata().generation);
            write_status(&mut object["status"], &wish, &pods, availability, failure);
        };
        self.sets.edit(set, Part::Status, write).await?;
        outcome.map(|()| availability.next(&pods))
    }
}

/// The pods that have come least far go first, then the cheap, those on crowded nodes, and the young.
pub(super) fn sort_for_deletion(pods: &mut [Arc<Pod>]) {
    let mut crowds = HashMap::<String, usize>::new();
    pods.iter().filter_map(|pod| node_name(pod)).for_each(|node| *crowds.entry(node.to_owned()).or_default() += 1);
    pods.sort_by_cached_key(|pod| {
        let stage = ["Unknown", "Running"].iter().position(|later| *later == phase(pod));
        let cost = pod.annotation(DELETION_COST).and_then(|cost| cost.parse().ok()).unwrap_or(0_i32);
        let crowd = node_name(pod).map(|node| crowds[node]);
        let youth = Reverse((pods::ready_since(pod), pods::restarts(pod), pod.created()));
        (crowd.is_some(), stage, pods::is_ready(pod), cost, Reverse(crowd), youth)
    });
}

fn write_status(
    status: &mut Value,
    wish: &Wish<'_>,
    pods: &[Arc<Pod>],
    availability: Availability,
    failure: Option<(&str, &ApiError)>,
) {
    let labels = wish.template.metadata.as_ref().and_then(|metadata| metadata.labels.as_ref());
    let labelled = labels.map(Selector::from_labels).unwrap_or_default();
    let count = |test: &dyn Fn(&Pod) -> bool| pods.iter().filter(|pod| test(pod)).count();
    status.set("replicas", pods.len());
    status.set("fullyLabeledReplicas", count(&|pod| labelled.matches(pod.metadata.labels.as_ref())));
    status.set("readyReplicas", count(&pods::is_ready));
    status.set("availableReplicas", count(&|pod| availability.holds(pod)));
    match failure {
        None => status.keep("conditions", |condition| condition["type"] != "ReplicaFailure"),
        // Each attempt names another pod, and a changed message would bring the next attempt at once.
        Some(_) if status.items("conditions").iter().any(|condition| condition["type"] == "ReplicaFailure") => {}
        Some((reason, failure)) => {
            let message = failure.to_string();
            let condition = json!({"type": "ReplicaFailure", "status": "True", "reason": reason, "message": message});
            edit::set_condition(status, condition, availability.now);
        }
    }
}
