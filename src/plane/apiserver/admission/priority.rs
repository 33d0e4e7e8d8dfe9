//! A pod's priority comes from its PriorityClass, or from the class that is the global default.

use std::sync::Arc;

use k8s_openapi::api::scheduling::v1::PriorityClass;
use serde_json::{Value, json};

use super::Request;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::SYSTEM_CLASSES;

fn global_default(request: &Request<'_>) -> ApiResult<Option<Value>> {
    let classes = request.all::<PriorityClass>("")?.into_iter().filter(|class| class["globalDefault"] == true);
    Ok(classes.min_by_key(|class| class["value"].as_i64()).map(Arc::unwrap_or_clone))
}

pub(super) fn resolve(request: &mut Request<'_>, pod: &mut Value) -> ApiResult<()> {
    if let Some(old) = request.old {
        ["priority", "preemptionPolicy"]
            .into_iter()
            .for_each(|field| pod["spec"].default_to(field, old["spec"][field].clone()));
        return Ok(());
    }
    let class = match pod["spec"].text("priorityClassName") {
        "" => {
            global_default(request)?.unwrap_or_else(|| json!({"value": 0, "preemptionPolicy": "PreemptLowerPriority"}))
        }
        name => request
            .find::<PriorityClass>("", name)?
            .ok_or_else(|| request.refuse(pod, format_args!("no PriorityClass with name {name} was found")))?,
    };
    for (field, source) in [("priority", "value"), ("preemptionPolicy", "preemptionPolicy")] {
        let value = &class[source];
        if let Some(given) = pod["spec"].get(field).filter(|given| *given != value) {
            let cause =
                format!("the value of {field} ({given}) must not be provided in pod spec: its class gives {value}");
            return Err(request.refuse(pod, cause));
        }
        pod["spec"].set(field, value.clone());
    }
    pod["spec"].set("priorityClassName", class["metadata"]["name"].clone());
    Ok(())
}

pub(super) fn one_default(request: &mut Request<'_>, class: &Value) -> ApiResult<()> {
    match global_default(request)?.as_ref().map(|other| other["metadata"].text("name")) {
        Some(other) if class["globalDefault"] == true && other != request.target.name => Err(request.refuse(
            class,
            format_args!("PriorityClass {other} is already marked as default. Only one default can exist"),
        )),
        _ => Ok(()),
    }
}

pub(super) fn spare_system(request: &mut Request<'_>, _: &Value) -> ApiResult<()> {
    match request.old.filter(|_| SYSTEM_CLASSES.iter().any(|(name, _)| *name == request.target.name)) {
        Some(class) => Err(request.refuse(class, "this is a system priority class and cannot be deleted")),
        None => Ok(()),
    }
}
