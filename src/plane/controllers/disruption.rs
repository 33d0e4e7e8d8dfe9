//! Works out how many of a PodDisruptionBudget's pods may be evicted.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use jiff::SignedDuration;
use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::api::policy::v1::{PodDisruptionBudget, PodDisruptionBudgetSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{Cluster, Collection, Controller, Next, Note, Recorder, Typed, pods, spawn};
use crate::informer::Watched;
use crate::model::kube::disruption;
use crate::model::kube::edit::Edit;
use crate::model::kube::selector::Selector;
use crate::model::kube::share::Share;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Part, Subresource, Target, stored};

/// A pod that is still there so long after its eviction was allowed counts as healthy again.
const DELETION_PATIENCE: SignedDuration = SignedDuration::from_mins(2);

struct Budgets {
    cluster: Arc<Cluster>,
    budgets: Collection<PodDisruptionBudget>,
    recorder: Recorder,
}

struct Need {
    expected: i64,
    healthy: i64,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let budgets = Collection::<PodDisruptionBudget>::new(cluster);
    let (queue, known) = (budgets.queue(), budgets.cache.clone());
    cluster.pods.feed(&queue, move |delta| {
        let covers = |budget: &Arc<PodDisruptionBudget>| {
            selector(budget).is_some_and(|it| delta.states().any(|pod| it.matches(pod.metadata.labels.as_ref())))
        };
        let near =
            if pods::counts_differently(delta) { known.under(&delta.object().key_beside("")) } else { Vec::new() };
        near.into_iter().filter(covers).map(|budget| budget.key()).collect::<Vec<_>>()
    });
    let recorder = Recorder::new(&cluster.registry, "controllermanager");
    spawn(Arc::new(Budgets { cluster: cluster.clone(), budgets, recorder }), queue, cluster, tasks);
}

fn selector(budget: &PodDisruptionBudget) -> Option<Selector> {
    Selector::from_spec(budget.spec.as_ref()?.selector.as_ref()?).ok()
}

impl Controller for Budgets {
    const NAME: &'static str = "disruption-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let Some(budget) = self.budgets.fresh(key)? else { return Ok(None) };
        let Some(spec) = &budget.spec else { return Ok(None) };
        let required = spec.selector.as_ref().and_then(|selector| selector.match_labels.as_ref());
        let found = selector(&budget).map(|it| pods::selected(&self.cluster.pods, budget.namespace(), required, &it));
        let (pods, now) = (found.unwrap_or_default(), self.cluster.registry.clock.now());
        if pods.is_empty() {
            self.recorder.record(&*budget, Note::normal("NoPods", "No matching pods found")).await;
        }

        let staying: Vec<_> = pods.iter().filter(|pod| !pod.is_deleting()).collect();
        let listed = budget.status.as_ref().and_then(|status| status.disrupted_pods.as_ref());
        let evicted = staying.iter().filter_map(|pod| listed?.get_key_value(pod.name()));
        let evicted: BTreeMap<_, _> =
            evicted.filter(|(_, time)| now.duration_since(time.0) < DELETION_PATIENCE).collect();
        let is_healthy = |pod: &Pod| pods::is_ready(pod) && evicted.keys().all(|name| *name != pod.name());
        let healthy: i64 = staying.iter().map(|pod| i64::from(is_healthy(pod))).sum();
        let need = self.need(spec, &pods);

        let write = |object: &mut Value| {
            let status = &mut object["status"];
            if let Ok(need) = &need {
                status.set("observedGeneration", budget.metadata.generation);
                status.set("currentHealthy", healthy);
                status.set("desiredHealthy", need.healthy);
                status.set("expectedPods", need.expected);
                status.set("disruptedPods", json!(evicted));
            }
            let allowed = need.as_ref().map(|need| if need.expected > 0 { healthy - need.healthy } else { 0 });
            disruption::allow(status, allowed.map_err(String::as_str), now);
        };
        // An eviction that came between must not be written over.
        self.budgets.edit_seen(&budget, Part::Status, write).await?;
        if let Err(cause) = &need {
            let message = format!("Failed to calculate the number of expected pods: {cause}");
            self.recorder.record(&*budget, Note::warning("CalculateExpectedPodCountFailed", message)).await;
        }
        Ok(evicted.values().filter_map(|time| time.0.checked_add(DELETION_PATIENCE).ok()).min())
    }
}

impl Budgets {
    fn need(&self, spec: &PodDisruptionBudgetSpec, pods: &[Arc<Pod>]) -> Result<Need, String> {
        let [least, most] = [&spec.min_available, &spec.max_unavailable].map(|it| it.as_ref().and_then(Share::of));
        let expected = match (least, most) {
            (None, None) => 0,
            (Some(Share::Count(_)), None) => pods.iter().map(|_| 1).sum(),
            _ => self.total_scale(pods)?,
        };
        let from_most = most.map(|most| (expected - most.rounded_up(expected)).max(0));
        Ok(Need { expected, healthy: from_most.or(least.map(|least| least.rounded_up(expected))).unwrap_or(0) })
    }

    /// How many pods their controllers want. A pod with no controller adds nothing.
    fn total_scale(&self, pods: &[Arc<Pod>]) -> Result<i64, String> {
        let owners: HashMap<_, _> = pods.iter().filter_map(|pod| Some((&pod.controller()?.uid, pod))).collect();
        let mut scales = HashMap::new();
        for pod in owners.into_values() {
            let found = pod.controller().and_then(|owner| self.scale(pod.namespace(), owner));
            scales.extend([found.ok_or_else(|| format!("found no controllers for pod {:?}", pod.name()))?]);
        }
        Ok(scales.into_values().sum::<i64>().min(i32::MAX.into()))
    }

    /// The uid and the replicas of an owner that can be scaled, or of the Deployment above it.
    fn scale(&self, namespace: &str, owner: &OwnerReference) -> Option<(String, i64)> {
        let registry = &self.cluster.registry;
        let kind = registry.kind_named(&owner.api_version, &owner.kind).filter(|kind| kind.has(Subresource::Scale))?;
        let object = stored::json(&*registry.get(Target { kind: &kind, namespace, name: &owner.name }).ok()?).ok()?;
        let metadata = Some(&object["metadata"]).filter(|metadata| metadata["uid"] == owner.uid)?;
        let above =
            metadata.items("ownerReferences").iter().find(|it| it["controller"] == true && it["kind"] == "Deployment");
        match above.filter(|_| owner.kind == "ReplicaSet") {
            Some(deployment) => self.scale(namespace, &OwnerReference::deserialize(deployment).ok()?),
            None => Some((owner.uid.clone(), object["spec"]["replicas"].as_i64()?.clamp(0, i32::MAX.into()))),
        }
    }
}
