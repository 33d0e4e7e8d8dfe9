//! A pod's priority comes from its PriorityClass, or from the class that is the global default.

use std::sync::Arc;

use k8s_openapi::api::scheduling::v1::PriorityClass;
use serde_json::{Value, json};

use super::Request;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::stored;
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::Reader;

fn global_default(request: &Request<'_>) -> ApiResult<Option<Arc<PriorityClass>>> {
    let entries = request.registry.store.list(&request.registry.built_in::<PriorityClass>().prefix(""));
    let classes = entries.iter().map(|entry| stored::typed::<PriorityClass>(entry)).collect::<ApiResult<Vec<_>>>()?;
    Ok(classes.into_iter().filter(|class| class.global_default == Some(true)).min_by_key(|class| class.value))
}

pub(super) fn resolve(request: &mut Request<'_>, pod: &mut Value) -> ApiResult<()> {
    let (registry, kind) = (request.registry, request.target.kind);
    let refuse = |cause: String| ApiError::forbidden(kind, pod["metadata"].text("name"), cause);
    let class = match pod["spec"].text("priorityClassName") {
        "" => global_default(request)?,
        name => {
            let entry = registry.store.get(&registry.built_in::<PriorityClass>().key("", name));
            let entry = entry.ok_or_else(|| refuse(format!("no PriorityClass with name {name} was found")))?;
            Some(stored::typed(&entry)?)
        }
    };
    let class = class.unwrap_or_default();
    let policy = class.preemption_policy.as_deref().unwrap_or("PreemptLowerPriority");
    let computed = [
        ("priority", "integer value of priority", json!(class.value)),
        ("preemptionPolicy", "string value of PreemptionPolicy", json!(policy)),
    ];
    for (field, what, value) in &computed {
        if let Some(given) = pod["spec"].get(field).filter(|given| *given != value) {
            return Err(refuse(format!(
                "the {what} ({given}) must not be provided in pod spec: its class gives {value}"
            )));
        }
    }
    computed.into_iter().for_each(|(field, _, value)| pod["spec"].set(field, value));
    pod["spec"].set("priorityClassName", class.metadata.name.as_deref());
    Ok(())
}
