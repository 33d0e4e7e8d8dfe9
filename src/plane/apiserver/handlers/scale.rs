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
use crate::plane::apiserver::filters::Verb;
use crate::plane::apiserver::registry::{Configuration, Part, Written, stored};
use crate::plane::apiserver::{ApiError, ApiResult, reply};

pub(super) async fn get(call: &Call<'_>) -> ApiResult<Response> {
    let object = stored::json(&*call.registry.show(call.kind, &call.registry.get(call.target())?).await?)?;
    let path = call.kind.replicas_path();
    if stored::at(&object, path).is_null() && call.kind.custom.is_some() {
        let cause = format!("the spec replicas field \".{path}\" does not exist");
        return Err(ApiError::internal(&cause).with_cause(json!({"message": cause})));
    }
    Ok(reply::json(&call.kind.scale_of(&object)))
}

pub(super) async fn update(call: &Call<'_>, verb: Verb, body: Body) -> ApiResult<Response> {
    let mut write = call.write_options(verb)?;
    let answer = |written: Written| Ok(reply::json(&call.kind.scale_of(&serde_json::from_slice(&written.bytes)?)));
    let only = |replicas: Value| call.kind.only_replicas(replicas);
    if call.is_apply(verb) {
        let scale = body::yaml_object(&body::bytes(body).await?)?;
        let mut fields = scale["spec"].get("replicas").cloned().map_or(json!({}), only);
        fields.set("metadata", json!({"name": call.name}));
        fields["metadata"].set("resourceVersion", scale["metadata"]["resourceVersion"].clone());
        let configuration = Configuration::of_parts(fields, call.query.flag("force"));
        return answer(call.registry.apply_to_existing(call.target(), Part::Scale, &configuration, &mut write).await?);
    }
    let patch = Patch::read(call, verb, body, &mut write).await?;
    let mut change = |object: &mut Value| {
        let mut scale = call.kind.scale_of(object);
        // A Scale has no list that a strategic patch would merge, so any type will do.
        patch.apply(&mut scale, call.kind.schema)?;
        let scale = Scale::deserialize(&scale).map_err(ApiError::bad_request)?;
        let ObjectMeta { name, uid, resource_version, .. } = scale.metadata;
        object["metadata"].set("name", name);
        for (field, value) in [("uid", uid), ("resourceVersion", resource_version)] {
            value.filter(|value| !value.is_empty()).into_iter().for_each(|value| object["metadata"].set(field, value));
        }
        json_patch::merge(object, &only(scale.spec.and_then(|spec| spec.replicas).unwrap_or(0).into()));
        Ok(())
    };
    answer(call.registry.update(call.target(), Part::Scale, &mut write, &mut change).await?)
}
