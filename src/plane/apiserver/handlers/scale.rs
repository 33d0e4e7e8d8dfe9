//! The `scale` subresource: a small view of a workload, through which only its replicas change.

use axum::body::Body;
use axum::response::Response;
use k8s_openapi::api::autoscaling::v1::Scale;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::Deserialize;
use serde_json::{Value, json};

use super::patch::Patch;
use super::{Call, body};
use crate::model::kube::edit::Edit;
use crate::model::kube::selector;
use crate::plane::apiserver::filters::Verb;
use crate::plane::apiserver::registry::{Configuration, Part, stored};
use crate::plane::apiserver::{ApiError, ApiResult, reply};

pub(super) fn get(call: &Call<'_>) -> ApiResult<Response> {
    Ok(reply::json(&scale_of(&stored::json(&*call.registry.get(call.target())?)?)?))
}

pub(super) async fn update(call: &Call<'_>, verb: Verb, body: Body) -> ApiResult<Response> {
    let mut write = call.write_options(verb)?;
    if call.is_apply(verb) {
        let scale = body::yaml_object(&body::bytes(body).await?)?;
        let mut fields = json!({"metadata": {"name": call.name}});
        fields["metadata"].set("resourceVersion", scale["metadata"]["resourceVersion"].clone());
        fields.set("spec", scale["spec"].get("replicas").map(|replicas| json!({"replicas": replicas})));
        let configuration = Configuration::of_parts(fields, call.query.flag("force"));
        let written = call.registry.apply_to_existing(call.target(), Part::Scale, &configuration, &mut write).await?;
        return Ok(reply::json(&scale_of(&serde_json::from_slice(&written.bytes)?)?));
    }
    let patch = Patch::read(call, verb, body).await?;
    let mut change = |object: &mut Value| {
        let mut scale = scale_of(object)?;
        // A Scale has no list that a strategic patch would merge, so any type will do.
        patch.apply(&mut scale, call.kind.schema)?;
        let scale = Scale::deserialize(&scale).map_err(ApiError::bad_request)?;
        let ObjectMeta { name, uid, resource_version, .. } = scale.metadata;
        for (field, value) in [("name", name), ("uid", uid), ("resourceVersion", resource_version)] {
            object["metadata"].set(field, value);
        }
        object["spec"].set("replicas", scale.spec.and_then(|spec| spec.replicas).unwrap_or(0));
        Ok(())
    };
    let written = call.registry.update(call.target(), Part::Scale, &mut write, &mut change).await?;
    Ok(reply::json(&scale_of(&serde_json::from_slice(&written.bytes)?)?))
}

fn scale_of(object: &Value) -> ApiResult<Value> {
    let selector = selector::of_pods(object).unwrap_or_default();
    let mut scale = json!({"kind": "Scale", "apiVersion": "autoscaling/v1", "spec": {},
        "status": {"replicas": object["status"]["replicas"].as_i64().unwrap_or(0), "selector": selector}});
    for field in ["name", "namespace", "uid", "resourceVersion", "creationTimestamp"] {
        scale["metadata"].set(field, object["metadata"][field].clone());
    }
    scale["spec"].set("replicas", object["spec"]["replicas"].as_i64().filter(|replicas| *replicas != 0));
    Ok(scale)
}
