//! Delete, of one object or of a selection.

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use serde::Deserialize;
use serde_json::json;

use super::selection::Selection;
use super::view::View;
use super::{Call, body};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::{Deletion, Facets, Target, Write};
use crate::plane::apiserver::status::{Why, details};
use crate::plane::apiserver::{ApiError, ApiResult, reply};

pub(super) async fn one(call: &Call<'_>, body: Body) -> ApiResult<Response> {
    let mut write = Write { user: Some(call.user.clone()), ..Write::default() };
    let deletion = call.registry.delete(call.target(), &options(call, body).await?, &mut write).await;
    Ok(reply::with_warnings(deletion.and_then(|deletion| report(call, deletion)).into_response(), &write.warnings))
}

fn report(call: &Call<'_>, deletion: Deletion) -> ApiResult<Response> {
    if !deletion.gone || call.kind.returns_deleted {
        return Ok(reply::json_bytes(deletion.object.bytes));
    }
    let mut details = details(&call.kind.group, &call.kind.plural, call.name);
    details.set("uid", deletion.object.metadata("uid")?);
    Ok(reply::json(
        &json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success", "details": details}),
    ))
}

pub(super) async fn collection(call: &Call<'_>, body: Body) -> ApiResult<Response> {
    let (selection, mut view, options) = (Selection::of(call)?, View::of(call)?, options(call, body).await?);
    let (entries, revision) = call.registry.store.list_at(&call.kind.prefix(call.namespace), None)?;
    let (mut selected, mut write) = (Vec::new(), Write { user: Some(call.user.clone()), ..Write::default() });
    for entry in call.registry.show_all(call.kind, entries).await? {
        if selection.matches(&entry)? {
            let name = &Facets::of(&entry, call.kind)?.name;
            match call.registry.delete(Target { name, ..call.target() }, &options, &mut write).await {
                Err(failure) if failure.why != Why::NotFound => return Err(failure),
                _ => selected.push(entry),
            }
        }
    }
    Ok(reply::json_bytes(view.list(&selected, &json!({"resourceVersion": revision.to_string()}))?))
}

/// From the body, or from the query when there is none.
async fn options(call: &Call<'_>, body: Body) -> ApiResult<DeleteOptions> {
    let (bytes, query) = (body::bytes(body).await?, call.query);
    let mut options = if bytes.is_empty() {
        DeleteOptions {
            grace_period_seconds: query.parsed("gracePeriodSeconds")?,
            propagation_policy: query.parsed("propagationPolicy")?,
            orphan_dependents: query.parsed("orphanDependents")?,
            ..DeleteOptions::default()
        }
    } else {
        DeleteOptions::deserialize(body::object(call.headers, &bytes)?).map_err(ApiError::bad_request)?
    };
    // Wherever it is asked for, a dry run must not delete.
    options.dry_run =
        options.dry_run.filter(|words| !words.is_empty()).or(query.parsed("dryRun")?.map(|word| vec![word]));
    Ok(options)
}
