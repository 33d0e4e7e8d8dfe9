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
use crate::plane::apiserver::registry::{Configuration, Kind, Part, Written, stored};
use crate::plane::apiserver::{ApiError, ApiResult, reply};

pub(super) async fn get(call: &Call<'_>) -> ApiResult<Response> {
    let object = stored::json(&*call.registry.show(call.kind, &call.registry.get(call.target())?).await?)?;
    let path = Paths::of(call.kind).wanted;
    if stored::at(&object, path).is_null() && call.kind.custom.is_some() {
        return Err(ApiError::internal(format_args!("the spec replicas field \".{path}\" does not exist")));
    }
    Ok(reply::json(&scale_of(call.kind, &object)))
}

pub(super) async fn update(call: &Call<'_>, verb: Verb, body: Body) -> ApiResult<Response> {
    let (mut write, path) = (call.write_options(verb)?, Paths::of(call.kind).wanted);
    let answer = |written: Written| Ok(reply::json(&scale_of(call.kind, &serde_json::from_slice(&written.bytes)?)));
    let only = |replicas: Value| path.rsplit('.').fold(replicas, |inner, name| json!({name: inner}));
    if call.is_apply(verb) {
        let scale = body::yaml_object(&body::bytes(body).await?)?;
        let mut fields = scale["spec"].get("replicas").cloned().map_or(json!({}), only);
        fields.set("metadata", json!({"name": call.name}));
        fields["metadata"].set("resourceVersion", scale["metadata"]["resourceVersion"].clone());
        let configuration = Configuration::of_parts(fields, call.query.flag("force"));
        return answer(call.registry.apply_to_existing(call.target(), Part::Scale, &configuration, &mut write).await?);
    }
    let patch = Patch::read(call, verb, body).await?;
    let mut change = |object: &mut Value| {
        let mut scale = scale_of(call.kind, object);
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

/// Where an object keeps what its Scale shows.
struct Paths<'a> {
    wanted: &'a str,
    present: &'a str,
    /// Of a custom kind, whose selector is already text.
    selector: Option<&'a str>,
}

impl<'a> Paths<'a> {
    fn of(kind: &'a Kind) -> Self {
        let Some(custom) = &kind.custom else {
            return Self { wanted: "spec.replicas", present: "status.replicas", selector: None };
        };
        let path = |field| custom.scale().text(field).trim_start_matches('.');
        Self {
            wanted: path("specReplicasPath"),
            present: path("statusReplicasPath"),
            selector: Some(path("labelSelectorPath")),
        }
    }
}

fn scale_of(kind: &Kind, object: &Value) -> Value {
    let (paths, count) = (Paths::of(kind), |path| stored::at(object, path).as_i64().unwrap_or(0));
    let selector = match paths.selector {
        Some(path) => stored::at(object, path).as_str().map(str::to_owned),
        None => selector::of_pods(object),
    };
    let mut scale = json!({"kind": "Scale", "apiVersion": "autoscaling/v1", "spec": {}, "status": {"replicas": count(paths.present)}});
    for field in ["name", "namespace", "uid", "resourceVersion", "creationTimestamp"] {
        scale["metadata"].set(field, object["metadata"][field].clone());
    }
    scale["spec"].set("replicas", Some(count(paths.wanted)).filter(|replicas| *replicas != 0));
    scale["status"].set("selector", selector.filter(|selector| !selector.is_empty()));
    scale
}
