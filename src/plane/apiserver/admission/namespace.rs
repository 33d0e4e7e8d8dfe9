//! Nothing is made in a namespace that is missing or going, and the system's own namespaces stay.

use k8s_openapi::api::core::v1::Namespace;
use serde_json::{Value, json};

use super::Request;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::{Facets, Kind, Registry, Target};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::Reader;

const IMMORTAL: [&str; 3] = ["default", "kube-system", "kube-public"];

pub(super) fn lifecycle(request: &mut Request<'_>, object: &mut Value) -> ApiResult<()> {
    // An eviction is a delete.
    if request.subresource == "eviction" {
        return Ok(());
    }
    require_active(request.registry, &request.registry.store, request.target.kind, object)
}

pub(crate) fn require_active(registry: &Registry, reader: &impl Reader, kind: &Kind, object: &Value) -> ApiResult<()> {
    if !kind.namespaced {
        return Ok(());
    }
    let (namespaces, metadata) = (registry.built_in::<Namespace>(), &object["metadata"]);
    let name = metadata.text("namespace");
    let entry = reader.get(&namespaces.key("", name)).ok_or_else(|| ApiError::not_found(namespaces, name))?;
    if Facets::of(&entry, namespaces)?.deletion_timestamp.is_none() {
        return Ok(());
    }
    let refusal = format!("unable to create new content in namespace {name} because it is being terminated");
    let message = format!("namespace {name} is being terminated");
    let cause = json!({"reason": "NamespaceTerminating", "message": message, "field": "metadata.namespace"});
    Err(ApiError::forbidden(kind, metadata.text("name"), refusal).with_cause(cause))
}

pub(super) fn spare_immortal(request: &mut Request<'_>, _: &Value) -> ApiResult<()> {
    let Target { kind, name, .. } = request.target;
    if IMMORTAL.contains(&name) {
        return Err(ApiError::forbidden(kind, name, "this namespace may not be deleted"));
    }
    Ok(())
}
