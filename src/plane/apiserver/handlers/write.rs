//! Create, update, patch, bind and review.

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use serde_json::{Value, json};

use super::patch::Patch;
use super::{Call, body};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::filters::{User, Verb};
use crate::plane::apiserver::registry::{Part, Path, Problems, UnknownFields, Write, accept};
use crate::plane::apiserver::{ApiError, ApiResult, reply};

pub(super) async fn create(call: &Call<'_>, body: Body) -> ApiResult<Response> {
    let (mut write, object) = (options(call, "CreateOptions")?, body::object(call.headers, &body::bytes(body).await?)?);
    let written = call.registry.create(call.kind, call.namespace, object, &mut write).await;
    let response = written.map(|written| (StatusCode::CREATED, reply::json_bytes(written.bytes)));
    Ok(reply::with_warnings(response.into_response(), &write.warnings))
}

pub(super) async fn update(call: &Call<'_>, verb: Verb, part: Part, body: Body) -> ApiResult<Response> {
    let (mut write, patch) = (options(call, "UpdateOptions")?, Patch::read(call, verb, body).await?);
    let mut change = |object: &mut Value| patch.apply(object, call.kind.schema);
    let written = call.registry.update(call.target(), part, &mut write, &mut change).await;
    Ok(reply::with_warnings(written.map(|written| reply::json_bytes(written.bytes)).into_response(), &write.warnings))
}

pub(super) async fn bind(call: &Call<'_>, body: Body) -> ApiResult<Response> {
    let (mut write, binding) =
        (options(call, "CreateOptions")?, body::object(call.headers, &body::bytes(body).await?)?);
    let node = binding["target"].text("name");
    if node.is_empty() {
        let mut problems = Problems::default();
        problems.required(Path::Root("target.name"), "");
        return Err(ApiError::invalid("", "Binding", call.name, &problems));
    }
    let uid = binding["metadata"]["uid"].as_str().filter(|uid| !uid.is_empty());
    call.registry.bind(call.target(), uid, node, &mut write).await?;
    let success = json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success", "code": 201});
    Ok((StatusCode::CREATED, reply::json(&success)).into_response())
}

pub(super) async fn review(call: &Call<'_>, answer: fn(&User, &mut Value), body: Body) -> ApiResult<Response> {
    let mut object = body::object(call.headers, &body::bytes(body).await?)?;
    accept(call.kind, call.namespace, &mut object, &mut options(call, "CreateOptions")?)?;
    answer(call.user, &mut object);
    Ok((StatusCode::CREATED, reply::json(&object)).into_response())
}

pub(super) fn options(call: &Call<'_>, name: &str) -> ApiResult<Write> {
    let (dry_run, validation, mut problems) =
        (call.query.get("dryRun"), call.query.get("fieldValidation"), Problems::default());
    problems.one_of(Path::Root("dryRun"), dry_run, &["All"]);
    problems.one_of(Path::Root("fieldValidation"), validation, &["Ignore", "Strict", "Warn"]);
    if !problems.is_empty() {
        return Err(ApiError::invalid("meta.k8s.io", name, "", &problems));
    }
    let unknown_fields = match validation {
        Some("Ignore") => UnknownFields::Ignore,
        Some("Strict") => UnknownFields::Refuse,
        _ => UnknownFields::Warn,
    };
    Ok(Write { user: Some(call.user.clone()), dry_run: dry_run.is_some(), unknown_fields, warnings: Vec::new() })
}
