//! Create, update, patch and bind.

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use k8s_openapi::api::core::v1::Pod;
use serde_json::{Value, json};

use super::patch::Patch;
use super::{Call, body, metrics};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::access::Attributes;
use crate::plane::apiserver::filters::Verb;
use crate::plane::apiserver::registry::{Configuration, Part, Path, Problems, Target, Write};
use crate::plane::apiserver::{ApiError, ApiResult, reply};

pub(super) async fn create(call: &Call<'_>, body: Body) -> ApiResult<Response> {
    let mut write = call.write_options(Verb::Create)?;
    let mut object = body::validated(call.headers, &body::bytes(body).await?, &mut write)?;
    let written = match metrics::displaced_by(call, &object) {
        None => call.registry.create(call.kind, call.namespace, object, &mut write).await,
        Some(own) => {
            object["metadata"].set("resourceVersion", own.revision.to_string());
            let (target, patch) = (Target { name: metrics::API_SERVICE, ..call.target() }, Patch::Replace(object));
            let mut replace = |object: &mut Value| patch.apply(object, call.kind.schema);
            Box::pin(call.registry.update(target, Part::Main, &mut write, &mut replace)).await
        }
    };
    let response = written.map(|written| (StatusCode::CREATED, reply::json_bytes(written.bytes)));
    Ok(reply::with_warnings(response.into_response(), &write.warnings))
}

pub(super) async fn update(call: &Call<'_>, verb: Verb, part: Part, body: Body) -> ApiResult<Response> {
    let mut write = call.write_options(verb)?;
    if call.is_apply(verb) {
        let response = apply(call, part, body::yaml_object(&body::bytes(body).await?)?, &mut write).await;
        return Ok(reply::with_warnings(response.into_response(), &write.warnings));
    }
    let patch = Patch::read(call, verb, body, &mut write).await?;
    if let Patch::Replace(object) = &patch
        && part == Part::Main
        && call.kind.made_by_put
        && call.registry.get(call.target()).is_err()
    {
        may_create(call)?;
        let written = call.registry.put_new(call.target(), object.clone(), &mut write).await;
        let response = written.map(|written| (StatusCode::CREATED, reply::json_bytes(written.bytes)));
        return Ok(reply::with_warnings(response.into_response(), &write.warnings));
    }
    let mut change = |object: &mut Value| patch.apply(object, call.kind.schema);
    let written = call.registry.update(call.target(), part, &mut write, &mut change).await;
    Ok(reply::with_warnings(written.map(|written| reply::json_bytes(written.bytes)).into_response(), &write.warnings))
}

async fn apply(call: &Call<'_>, part: Part, fields: Value, write: &mut Write) -> ApiResult<Response> {
    let (registry, target) = (call.registry, call.target());
    let configuration = Configuration::new(target, fields, call.query.flag("force"))?;
    loop {
        let is_new = part == Part::Main && registry.get(target).is_err();
        is_new.then(|| may_create(call)).transpose()?;
        let (code, outcome) = match is_new {
            true => (StatusCode::CREATED, registry.apply_to_nothing(target, &configuration, write).await),
            false => (StatusCode::OK, registry.apply_to_existing(target, part, &configuration, write).await),
        };
        // Another writer may have made or removed it since.
        if outcome.is_ok() || part != Part::Main || registry.get(target).is_err() == is_new {
            return outcome.map(|written| (code, reply::json_bytes(written.bytes)).into_response());
        }
    }
}

/// The filters only saw an update or a patch.
fn may_create(Call { registry, user, kind, namespace, name, .. }: &Call<'_>) -> ApiResult<()> {
    let (group, resource) = (kind.group.as_str(), kind.plural.as_str());
    registry.require(user, &Attributes { verb: "create", group, resource, namespace, name, ..Attributes::default() })
}

pub(super) async fn bind(call: &Call<'_>, body: Body) -> ApiResult<Response> {
    let (mut write, binding) =
        (call.write_options(Verb::Create)?, body::object(call.headers, &body::bytes(body).await?)?);
    let (name, mut problems) = (binding["metadata"].text("name"), Problems::default());
    if !call.name.is_empty() && name != call.name {
        return Err(ApiError::bad_request("name in URL does not match name in Binding object"));
    }
    problems.one_of(Path::Root("target.kind"), binding["target"]["kind"].as_str(), &["Node", ""]);
    let node = binding["target"].text("name");
    if node.is_empty() {
        problems.required(Path::Root("target.name"), "");
    }
    if !problems.is_empty() {
        return Err(ApiError::invalid("", "Binding", name, &problems));
    }
    let uid = binding["metadata"]["uid"].as_str().filter(|uid| !uid.is_empty());
    let pod = Target { kind: call.registry.built_in::<Pod>(), namespace: call.namespace, name };
    call.registry.bind(pod, uid, node, &mut write).await?;
    let success = json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success", "code": 201});
    Ok((StatusCode::CREATED, reply::json(&success)).into_response())
}
