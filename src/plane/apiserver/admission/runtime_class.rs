//! What a pod gets from its RuntimeClass.

use k8s_openapi::api::node::v1::RuntimeClass;
use serde_json::Value;

use super::Request;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;

pub(super) fn apply(request: &mut Request<'_>, pod: &mut Value) -> ApiResult<()> {
    let class = class_of(request, pod)?;
    if let Some(defined) = class.get("overhead").filter(|_| overhead(&pod["spec"]["overhead"]).is_none()) {
        pod["spec"].set("overhead", defined["podFixed"].clone());
    }
    let Some(scheduling) = class.get("scheduling") else { return Ok(()) };
    for (key, value) in scheduling["nodeSelector"].as_object().into_iter().flatten() {
        if let Some(own) = pod["spec"].get("nodeSelector").and_then(|own| own.get(key)).filter(|own| *own != value) {
            let [value, own] = [value, own].map(|text| text.as_str().unwrap_or_default());
            let (class_has, pod_has) =
                (format!("nodeSelector[{key}] = {value}"), format!("nodeSelector[{key}] = {own}"));
            return Err(
                request.refuse(pod, format_args!("conflict: runtimeClass.scheduling.{class_has}; pod.spec.{pod_has}"))
            );
        }
        pod["spec"]["nodeSelector"].set(key, value.clone());
    }
    let tolerations = merged(&[pod["spec"].items("tolerations"), scheduling.items("tolerations")].concat());
    pod["spec"].set("tolerations", (!tolerations.is_empty()).then_some(tolerations));
    Ok(())
}

/// After the webhooks, which could otherwise hide an overhead from quotas and the scheduler.
pub(super) fn check_overhead(request: &mut Request<'_>, pod: &Value) -> ApiResult<()> {
    let class = class_of(request, pod)?;
    let cause = match (class.get("overhead"), overhead(&pod["spec"]["overhead"])) {
        (Some(defined), given) if overhead(&defined["podFixed"]) != given => {
            "Pod's Overhead doesn't match RuntimeClass's defined Overhead"
        }
        (None, Some(_)) => "Pod Overhead set without corresponding RuntimeClass defined Overhead",
        _ => return Ok(()),
    };
    Err(request.refuse(pod, format_args!("pod rejected: {cause}")))
}

/// Null for a pod that names none.
fn class_of(request: &Request<'_>, pod: &Value) -> ApiResult<Value> {
    match pod["spec"].text("runtimeClassName") {
        "" => Ok(Value::Null),
        name => request
            .find::<RuntimeClass>("", name)?
            .ok_or_else(|| request.refuse(pod, format_args!("pod rejected: RuntimeClass {name:?} not found"))),
    }
}

fn overhead(amounts: &Value) -> Option<&Value> {
    amounts.as_object().is_some_and(|amounts| !amounts.is_empty()).then_some(amounts)
}

/// Without those that another makes needless. Of equal ones the first stays.
fn merged(all: &[Value]) -> Vec<Value> {
    let mut kept = Vec::<Value>::new();
    for (index, each) in all.iter().enumerate() {
        let later = all[index + 1..].iter().filter(|other| *other != each);
        if !kept.iter().chain(later).any(|other| covers(other, each)) {
            kept.push(each.clone());
        }
    }
    kept
}

fn covers(wide: &Value, narrow: &Value) -> bool {
    let same = |field| wide.text(field) == narrow.text(field);
    let any_value = wide["operator"] == "Exists";
    let outlasts = |seconds| narrow["tolerationSeconds"].as_i64().is_some_and(|own| own <= seconds);
    wide == narrow
        || ((same("key") || (wide.text("key").is_empty() && any_value))
            && (same("effect") || wide.text("effect").is_empty())
            && wide["tolerationSeconds"].as_i64().is_none_or(outlasts)
            && (any_value || (narrow["operator"] == "Equal" && same("value"))))
}
