//! `pods/eviction`: a delete that the pod's disruption budget must allow.

use std::sync::Arc;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::api::policy::v1::{Eviction, PodDisruptionBudget};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Preconditions;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, body};
use crate::informer::Watched;
use crate::model::kube::disruption;
use crate::model::kube::edit::{self, Edit};
use crate::model::kube::pod::{has_finished, phase, true_condition};
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::admission::{self, Operation, Request};
use crate::plane::apiserver::filters::Verb;
use crate::plane::apiserver::registry::{Api, Part, Write, stored};
use crate::plane::apiserver::status::Why;
use crate::plane::apiserver::{ApiError, ApiResult, reply};
use crate::plane::store::Reader;

pub(super) async fn create(call: &Call<'_>, body: Body) -> ApiResult<Response> {
    let (registry, target, mut write) = (call.registry, call.target(), call.write_options(Verb::Create)?);
    let mut sent = body::object(call.headers, &body::bytes(body).await?)?;
    if sent["apiVersion"] == "policy/v1beta1" {
        sent.set("apiVersion", "policy/v1");
    }
    let eviction = Eviction::deserialize(&sent).map_err(ApiError::bad_request)?;
    if eviction.metadata.name.as_deref() != Some(call.name) {
        return Err(ApiError::bad_request("name in URL does not match name in Eviction object"));
    }
    let (operation, subresource) = (Operation::Create, "eviction");
    let mut request = Request { registry, target, operation, subresource, old: None, write: &mut write };
    sent["metadata"].set("namespace", call.namespace);
    admission::mutate(&mut request, &mut sent).await?;
    admission::validate(&mut request, &sent).await?;

    let pod = stored::typed::<Pod>(&*registry.get(target)?)?;
    let mut options = eviction.delete_options.unwrap_or_default();
    let asked = options.dry_run.take().filter(|words| !words.is_empty());
    options.dry_run = asked.or_else(|| write.dry_run.then(|| vec!["All".to_owned()]));
    // Tried first, so that a delete that is refused spends nothing of the budget.
    let mut trial = options.clone();
    trial.dry_run.get_or_insert_with(|| vec!["All".to_owned()]);
    registry.delete(target, &trial, &mut Write::default()).await?;

    let dry_run = options.dry_run.is_some();
    if !has_finished(&pod) && phase(&pod) != "Pending" && pod.metadata.deletion_timestamp.is_none() {
        spend_budget(call, &pod, dry_run).await?;
    }
    if !dry_run {
        let now = registry.clock.now();
        let mut mark =
            |pod: &mut Value| disruption::mark_pod(pod, "EvictionByEvictionAPI", "Eviction API: evicting", now);
        registry.edit(target, pod.uid(), Part::Status, &mut mark).await?;
        options.preconditions = Some(Preconditions { uid: pod.metadata.uid.clone(), resource_version: None });
        registry.delete(target, &options, &mut Write::default()).await?;
    }
    let success = json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success", "code": 201});
    Ok(reply::with_warnings((StatusCode::CREATED, reply::json(&success)).into_response(), &write.warnings))
}

fn budget_of(call: &Call<'_>, pod: &Pod) -> ApiResult<Option<Arc<PodDisruptionBudget>>> {
    let mut found = None;
    for entry in call.registry.store.list(&call.registry.built_in::<PodDisruptionBudget>().prefix(call.namespace)) {
        let budget = stored::typed::<PodDisruptionBudget>(&entry)?;
        let selector = budget.spec.as_ref().and_then(|spec| Selector::from_spec(spec.selector.as_ref()?).ok());
        if selector.is_some_and(|it| it.matches(pod.metadata.labels.as_ref())) && found.replace(budget).is_some() {
            let cause =
                "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.";
            return Err(ApiError::new(Why::InternalError, cause));
        }
    }
    Ok(found)
}

/// The pod is listed in the budget's status until the controller sees it go, so no two evictions spend the same.
async fn spend_budget(call: &Call<'_>, pod: &Pod, dry_run: bool) -> ApiResult<()> {
    let Some(budget) = budget_of(call, pod)? else { return Ok(()) };
    let (now, name) = (call.registry.clock.now(), budget.metadata.name.as_deref().unwrap_or_default());
    let mut spend = |latest: &mut Value| {
        let [healthy, needed, allowed] = ["currentHealthy", "desiredHealthy", "disruptionsAllowed"]
            .map(|it| latest["status"][it].as_i64().unwrap_or(0));
        let unready_may_go =
            latest["spec"]["unhealthyPodEvictionPolicy"] == "AlwaysAllow" || (healthy >= needed && needed > 0);
        if unready_may_go && true_condition(pod, "Ready").is_none() {
            return Ok(());
        }
        let failed = latest["status"].items("conditions").iter().find(|condition| condition["reason"] == "SyncFailed");
        let objection = match failed {
            Some(failed) => {
                format!("does not allow evicting pods currently because it failed sync: {}", failed.text("message"))
            }
            None if latest["status"]["observedGeneration"].as_i64() < latest["metadata"]["generation"].as_i64() => {
                "is still being processed by the server.".to_owned()
            }
            None if allowed <= 0 => format!("needs {needed} healthy pods and has {healthy} currently"),
            None => {
                disruption::allow(&mut latest["status"], Ok(allowed - 1), now);
                latest["status"]["disruptedPods"].set(call.name, edit::time(now));
                return Ok(());
            }
        };
        let cause =
            json!({"reason": "DisruptionBudget", "message": format!("The disruption budget {name} {objection}")});
        let message = "Cannot evict pod as it would violate the pod's disruption budget.";
        Err(ApiError::new(Why::TooManyRequests, message).with_cause(cause))
    };
    let (budgets, mut write) = (Api::new(call.registry), Write { dry_run, ..Write::default() });
    call.registry.update(budgets.target(&*budget), Part::Status, &mut write, &mut spend).await.map(drop)
}
